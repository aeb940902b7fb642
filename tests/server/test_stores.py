"""One contract, kept by SQLite, Redis and Redis Cluster."""

import asyncio
import secrets
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from roshambo.server.settings import Settings
from roshambo.server.stores.redis.store import RedisStore
from roshambo.server.stores.sqlite.store import SqliteStore
from roshambo.server.stores.store import NO_HEAD, Attendance, Entry, Follower, Map
from tests.support.cluster import Cluster
from tests.support.processes import eventually

LIFE = 60


def entry(data=b"{}"):
    return Entry(secrets.token_hex(8), data)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), replicas=0) as running:
        yield running


@pytest.fixture
async def open_store(tmp_path, request):
    prefix, opened = secrets.token_hex(4), []

    async def open_store(kind):
        if kind == "sqlite":
            opened.append(SqliteStore(tmp_path))
        else:
            url = request.getfixturevalue(kind).url
            opened.append(RedisStore(Settings(redis=url, redis_prefix=prefix)))
        await opened[-1].open()
        return opened[-1]

    yield open_store
    for store in opened:
        await store.close()


@pytest.fixture(params=["sqlite", "redis", "cluster"])
async def store(request, open_store):
    return await open_store(request.param)


async def test_a_log_that_was_never_begun_is_empty_and_has_no_head(store):
    assert not await store.append("ROOM", entry().id, entry(), LIFE)
    assert await store.read("ROOM", 0, 10) == []


async def test_entries_come_back_exactly_in_order_and_in_pages(store):
    entries, head = [entry(bytes(range(256)) * n) for n in range(5)], NO_HEAD
    for each in entries:
        assert await store.append("ROOM", head, each, LIFE)
        head = each.id
    pages = [await store.read("ROOM", start, 2) for start in (0, 2, 4, 6)]
    assert pages == [entries[:2], entries[2:4], entries[4:], []]
    assert await store.read("OTHER", 0, 10) == []


async def test_of_many_appends_to_one_head_exactly_one_wins(store):
    first, rivals = entry(), [entry() for _ in range(20)]
    await store.append("ROOM", NO_HEAD, first, LIFE)
    won = await asyncio.gather(*(store.append("ROOM", first.id, each, LIFE) for each in rivals))
    assert won.count(True) == 1
    assert await store.read("ROOM", 0, 10) == [first, rivals[won.index(True)]]
    assert not await store.append("ROOM", NO_HEAD, entry(), LIFE)


async def test_an_append_that_is_sent_again_recognises_itself(store):
    first = entry()
    assert [await store.append("ROOM", NO_HEAD, first, LIFE) for _ in range(2)] == [True, True]
    assert await store.read("ROOM", 0, 10) == [first]


async def test_a_log_expires_unless_renewed_and_its_code_is_then_free(store):
    first, second = entry(), entry()
    await asyncio.gather(
        store.append("KEPT", NO_HEAD, first, 1),
        store.append("KEPT", first.id, second, LIFE),
        store.append("ROOM", NO_HEAD, first, 1),
    )

    async def expired():
        return await store.read("ROOM", 0, 10) == []

    await eventually(expired, "the room to expire")
    assert await store.read("KEPT", 0, 10) == [first, second]
    assert not await store.append("ROOM", first.id, entry(), LIFE)
    assert await store.append("ROOM", NO_HEAD, second, LIFE)
    assert await store.read("ROOM", 0, 10) == [second]


async def test_a_count_rises_and_starts_again_after_its_window(store):
    counts = await asyncio.gather(*(store.count(name, 0.3) for name in "aab"))
    assert [count for count, _ in counts] == [1, 2, 1]
    assert all(0 <= left <= 0.301 for _, left in counts)

    async def restarted():
        return (await store.count("a", 0.3))[0] == 1

    await eventually(restarted, "the count to start again")


async def test_sqlite_deletes_what_has_expired(tmp_path, open_store):
    store = SqliteStore(tmp_path)
    await asyncio.gather(*(store.append(f"R{n}", NO_HEAD, entry(), -1) for n in range(120)))
    await store.close()
    await open_store("sqlite")
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3")) as db:
        left = "SELECT code FROM rooms UNION SELECT code FROM entries"
        await eventually(lambda: db.execute(left).fetchall() == [], "the sweep")


class Ear(Follower):
    """A follower that keeps what it hears."""

    def __init__(self):
        self.entries, self.signals, self.elsewhere, self.first = [], [], [], None

    def heard_entry(self, after, entry):
        self.entries.append((after, entry))

    def heard_attendance(self, elsewhere, first):
        self.elsewhere, self.first = [*elsewhere.values()], first

    def heard_signal(self, worker, data):
        self.signals.append(data)


@pytest.mark.parametrize("kind", ["redis", "cluster"])
async def test_a_worker_hears_of_the_rooms_that_it_follows(open_store, kind):
    here, there, ear = await open_store(kind), await open_store(kind), Ear()
    here.follow("ROOM", ear)
    await here.read("ROOM", 0, 1)
    first, second = entry(b"with spaces in it"), entry()
    await there.append("OTHER", NO_HEAD, entry(), LIFE)
    await there.append("ROOM", NO_HEAD, first, LIFE)
    there.follow("ROOM", Ear())
    await there.append("ROOM", first.id, second, LIFE)
    there.publish("ROOM", b"a signal")
    await eventually(lambda: ear.signals == [b"a signal"], "the signal")
    assert ear.entries == [(NO_HEAD, first), (first.id, second)]


@pytest.mark.parametrize("kind", ["redis", "cluster"])
async def test_attendance_is_shared_and_one_worker_counts_the_room(open_store, kind):
    here, there, early, late = await open_store(kind), await open_store(kind), Ear(), Ear()
    sam, crowd = Attendance(("sam",)), Attendance(("ana",), 40)
    there.follow("ROOM", early)
    there.announce("ROOM", crowd)
    await there.read("ROOM", 0, 1)
    here.follow("ROOM", late)
    here.announce("ROOM", sam)
    await eventually(lambda: (early.elsewhere, late.elsewhere) == ([sam], [crowd]), "attendance")
    assert early.first != late.first

    there.unfollow("ROOM")
    await eventually(lambda: (late.elsewhere, late.first) == ([], True), "the crowd to leave")


async def test_a_map_keeps_its_fields_apart_from_every_other_maps(store):
    absences, other = Map("ROOM", "absences"), Map("HALL", "absences")
    assert await store.put(absences, "sam", b"\xff1", LIFE) == b"\xff1"
    assert await store.put(absences, "sam", b"2", LIFE, replace=False) == b"\xff1"
    await store.put(absences, "ana", b"3", LIFE)
    await store.put(absences, "ana", b"4", LIFE)
    assert await store.get_all(absences) == {"sam": b"\xff1", "ana": b"4"}
    await store.remove(absences, "sam")
    assert [await store.get(absences, "sam"), await store.get(other, "ana")] == [None, None]


async def test_a_map_expires_unless_it_has_no_life(store):
    brief, lasting = Map("ROOM", "brief"), Map("ROOM", "lasting")
    await store.put(lasting, "key", b"1", None)
    await store.put(brief, "key", b"1", 1)

    async def expired():
        return await store.get_all(brief) == {}

    await eventually(expired, "the map to expire")
    assert await store.get(lasting, "key") == b"1"


async def test_callers_who_come_together_are_paired_two_by_two(store):
    codes = await asyncio.gather(*(store.pair(f"c{n}", "", f"R{n}", LIFE) for n in range(20)))
    assert sorted(Counter(codes).values()) == [2] * 10
    assert set(await store.paired(20)) == set(codes)
    assert len(await store.paired(3)) == 3
    assert await store.pair("late", "", "", LIFE) == ""


async def test_a_caller_keeps_its_code_until_it_gives_that_up(store):
    assert await store.pair("sam", "", "ONE", LIFE) == "ONE"
    assert await store.pair("sam", "", "TWO", LIFE) == "ONE"
    assert await store.pair("sam", "ONE", "ONE", LIFE) == "ONE"
    assert await store.paired(5) == []
    assert await store.pair("sam", "ONE", "", LIFE) == ""
    assert await store.pair("ana", "", "", LIFE) == ""


async def test_a_paired_code_is_kept_for_its_two_and_can_wait_again_later(store):
    await store.pair("sam", "", "ONE", LIFE)
    assert await store.pair("ana", "", "", 1) == "ONE"
    await store.offer(["ONE"], [], LIFE)
    assert await store.pair("ben", "", "TWO", LIFE) == "TWO"
    assert await store.pair("sam", "ONE", "ONE", LIFE) == "ONE"
    while await store.pair("ben", "TWO", "TWO", LIFE) != "ONE":
        await asyncio.sleep(0.05)
        await store.offer(["ONE"], [], LIFE)
    await store.offer(["TWO"], [], LIFE)
    assert await store.pair("eve", "", "", LIFE) == ""


async def test_an_offer_lapses_though_others_are_renewed(store):
    await store.offer(["OLD"], [], 0.001)
    await store.offer(["NEW"], ["PLAYING"], LIFE)
    await asyncio.sleep(0.01)
    assert [await store.pair(caller, "", "", LIFE) for caller in ("sam", "ana")] == ["NEW", ""]
    assert set(await store.paired(5)) == {"NEW", "PLAYING"}
