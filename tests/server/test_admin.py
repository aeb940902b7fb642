"""`roshambo rooms`, beside running servers on both stores."""

import asyncio
import json
import re
import secrets
import stat
import subprocess

import pytest
from click.testing import CliRunner

from roshambo.core.redaction import redacted
from roshambo.core.room import events
from roshambo.core.rules import Rules
from roshambo.server.cli import main
from roshambo.server.rooms.games import ROOM
from roshambo.server.stores.sqlite.store import SqliteStore
from roshambo.server.stores.store import NO_HEAD, Entry, Map
from tests.support.players import throw
from tests.support.processes import ROSHAMBO, Server, StockRedis, free_port, roshambo

NAME = "Zoë Quux"


def rooms(*arguments, input=None, status=0):
    """In this process, which saves a second a call."""
    result = CliRunner().invoke(main, ["rooms", *map(str, arguments)], input, None, False)
    assert result.exit_code == status, result.output
    return result


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def site(request, redis, tmp_path_factory):
    """A server, and the flags that reach its store. Other tests damage rooms, so it has its own."""
    folder, prefix = tmp_path_factory.mktemp("admin"), secrets.token_hex(4)
    url = redis.url if request.param == "redis" else None
    redis.call("SET", f"{prefix}:{{CCCCCC}}:log", "A key of the wrong type must stop nothing.")
    with Server(folder, "--redis-prefix", prefix, redis=url) as server:
        yield server, ("--redis", url, "--redis-prefix", prefix) if url else ("--data", server.data)


def stored(site, code):
    [line] = [each for each in rooms("export", *site[1]).stdout.splitlines() if code in each]
    return json.loads(line)


@pytest.mark.sweep
def test_list_and_show_print_no_sealed_pick(site, connect):
    server, flags = site
    code, (hall, token) = server.new_room(), server.new_tournament()
    connect(server, code, NAME).pick("scissors")
    host, guest = connect(server, hall, "Ana", token), connect(server, hall, "Bo")
    host.do("join"), guest.do("join"), host.do("start"), host.pick("scissors")

    listed = {row.split()[0]: row for row in rooms("list", *flags).stdout.splitlines()}
    assert (listed[code].split()[1:3], NAME in listed[code]) == (["online", "playing"], True)
    assert listed[hall].split()[1:3] == ["tournament", "playing"]
    room = rooms("show", f"{server.url}/r/{code.lower()}/watch", *flags).stdout
    tournament = rooms("show", hall, *flags).stdout
    assert json.loads(room)["room"]["seats"][0]["seal"]
    assert json.loads(tournament)["names"] == ["Ana", "Bo"]
    assert "scissors" not in room + tournament + listed[code] + listed[hall]


@pytest.mark.sweep
def test_list_and_show_print_the_same_whatever_was_picked(site, connect):
    server, flags = site
    sizes = set()
    for gesture in ("rock", "paper", "scissors"):
        connect(server, code := server.new_room(), NAME).pick(gesture)
        [row] = [each for each in rooms("list", *flags).stdout.splitlines() if code in each]
        sizes.add((row.split()[4], json.loads(rooms("show", code, *flags).stdout)["bytes"]))
    assert len(sizes) == 1


def test_a_redacted_name_is_gone_everywhere_and_the_open_pick_stands(site, connect):
    server, flags = site
    code = server.new_room(stake=f"Tea for {NAME.upper()}!")
    zoe, ana = connect(server, code, NAME), connect(server, code, "Ana")
    throw((zoe, "rock"), (ana, "paper"))
    zoe.pick("scissors")
    assert "lists its names" in rooms("redact", code, "Zo", *flags, status=1).stderr
    rooms("redact", code, " zoe\u0308  quux", *flags)

    room = ana.until(lambda room: room["seats"][0]["name"] == "Removed")
    assert room["rules"]["stake"] == "Tea for Removed!"
    assert ana.pick("rock")["last"]["picks"] == ["scissors", "rock"]
    paths = (
        f"/api/rooms/{code}/history",
        f"/api/rooms/{code}/series",
        f"/r/{code}",
        f"/r/{code}/s/1",
    )
    texts = [server.get(path).raise_for_status().text for path in paths]
    assert "quux" not in f"{texts}{stored(site, code)}".lower()


def test_a_redacted_name_leaves_a_tournament_and_the_files(start, connect):
    server = start(Server)
    code, token = server.new_tournament(title=f"{NAME}'s cup")
    host, other = connect(server, code, NAME, token), connect(server, code, NAME)
    host.do("join"), other.do("join"), host.do("start"), host.pick("rock")
    rooms("redact", code, NAME, "--data", server.data)
    other.until(lambda view: view["title"] == "Removed's cup")
    assert other.me["opponent"]["label"] == "Removed (1)"
    assert other.pick("paper")["champion"]["label"] == "Removed (2)"
    assert not any(b"Quux" in file.read_bytes() for file in server.data.iterdir())


@pytest.mark.parametrize(
    ("stake", "name", "left"),
    [("Same as Sam", "sam", "Same as Removed"), ("田中さんの茶", "田中", "Removedさんの茶")],
)
def test_a_name_goes_from_a_stake_unless_it_is_part_of_a_word(stake, name, left):
    created = events.Created(Rules(stake=stake))
    assert redacted(created, name).rules.stake == left


def test_a_deleted_room_sends_its_visitors_away(site, connect):
    server, flags = site
    for code in (server.new_room(), server.new_tournament()[0]):
        sam = connect(server, code)
        sam.do("join")
        rooms("delete", code, *flags)
        assert sam.next("error")["code"] == "not_found"
        assert "has no room" in rooms("delete", code, *flags, status=1).stderr


def test_everything_moves_from_sqlite_to_redis_and_back(start, redis, connect, tmp_path):
    first = start(Server)
    code, (hall, token) = first.new_room(), first.new_tournament()
    key, unused = first.get("/api/push").json(), first.new_room()
    sam, host = connect(first, code, NAME), connect(first, hall, token=token)
    sam.pick("rock"), host.do("join"), (guest := connect(first, hall)).do("join")
    host.do("start"), guest.pick("paper")

    async def add_maps():
        store = SqliteStore(first.data, is_server=False)
        await store.attach(unused, "mark", bytes(range(256)))
        await store.put(Map(unused, "absences"), "someone", b"12", 600)
        await store.close()

    asyncio.run(add_maps())
    export = roshambo("rooms", "export", "--data", first.data).stdout
    there = "--redis", redis.url, "--redis-prefix", secrets.token_hex(4)
    assert (
        roshambo("rooms", "import", *there, input=export.encode()).stdout == "Rooms: 3 imported.\n"
    )
    rooms("import", "--data", tmp_path / "back", input=rooms("export", *there).stdout)
    back = rooms("export", "--data", tmp_path / "back").stdout
    for before, after in zip(
        *(map(json.loads, each.splitlines()) for each in (export, back)), strict=True
    ):
        assert after.pop("expires", 0) == pytest.approx(before.pop("expires", 0), abs=60_000)
        assert after.pop("exported", 0) >= before.pop("exported", 0)
        assert after == before
    assert "someone" in back
    assert "\\u00ff" in back

    # A later export adds what has happened since, and an earlier one takes nothing away.
    connect(first, code).pick("scissors")
    rooms("redact", code, NAME, "--data", first.data)
    later = rooms("export", "--data", first.data).stdout
    assert "1 imported" in rooms("import", *there, input=later).stdout
    assert rooms("import", *there, input=export).stdout == "Rooms: 3 already there.\n"
    second = start(Server, *there[2:], redis=redis.url)
    again = connect(second, code, token=sam.token)
    assert (again.state["you"], again.room["seats"][0]["name"]) == (0, "Removed")
    assert again.room["last"]["picks"] == ["rock", "scissors"]
    assert connect(second, hall, token=token).pick("rock")["champion"]["player"] == 2
    assert second.get("/api/push").json() == key


def aged(export, minutes):
    def earlier(time):
        return f'"exported":{int(time[1]) - minutes * 60_000}'

    return re.sub(r'"exported": ?(\d+)', earlier, export)


def test_a_stale_exports_open_picks_are_dropped_and_the_players_told(start, connect, tmp_path):
    old, new = start(Server), Server(tmp_path / "new")
    duel, offered, idle = old.new_room(), old.new_room(best_of=1), old.new_room()
    hall, token = old.new_tournament()
    sam, ana = connect(old, duel, "Sam"), connect(old, duel, "Ana")
    throw((sam, "rock"), (ana, "scissors"))
    sam.pick("paper")
    cy, di = connect(old, offered, "Cy"), connect(old, offered, "Di")
    throw((cy, "rock"), (di, "paper"))
    cy.do("rematch", gesture="rock")
    host, guest = connect(old, hall, token=token), connect(old, hall)
    host.do("join"), guest.do("join"), host.do("start"), guest.pick("paper")
    export = aged(rooms("export", "--data", old.data).stdout, 11)

    result = rooms("import", "--data", new.data, input=export)
    assert (result.stdout, "dropped in 3 of" in result.stderr) == ("Rooms: 4 imported.\n", True)
    assert rooms("import", "--data", new.data, input=export).output == "Rooms: 4 already there.\n"
    with new:
        sam, ana = (connect(new, duel, token=each.token) for each in (sam, ana))
        assert (sam.room["notice"]["kind"], sam.room["seats"][0]["seal"]) == ("rewound", None)
        throw((ana, "scissors"), (sam, "rock"))
        assert new.view(duel)["winner"] == 0
        assert (new.view(offered)["offer"], new.view(idle)["notice"]) == (None, None)
        guest = connect(new, hall, token=guest.token)
        assert (guest.me["due"], guest.room["rewound"]) == (True, True)


def test_a_pick_stands_in_a_fresh_export_or_by_request_and_copying_can_go_on(
    site, connect, tmp_path
):
    def seal_after(export, *flags):
        rooms("import", "--data", tmp_path, *flags, input=export)
        return json.loads(rooms("show", code, "--data", tmp_path).stdout)["room"]["seats"][0][
            "seal"
        ]

    sam = connect(site[0], code := site[0].new_room(), "Sam")
    seal, line = sam.pick("rock")["seats"][0]["seal"], json.dumps(stored(site, code))
    assert seal_after(aged(line, 11)) is None
    assert seal_after(aged(line, 11), "--keep-picks") == seal
    rooms("delete", code, "--data", tmp_path)
    assert seal_after(aged(line, 9)) == seal
    rooms("delete", code, "--data", tmp_path)
    assert seal_after(aged(line, 11)) is None
    sam.do("rename", name="Samuel")
    assert seal_after(json.dumps(stored(site, code))) == seal


def test_an_export_that_is_not_whole_fails_and_says_how_much_was_taken(start, tmp_path):
    server = start(Server)
    for _ in range(3):
        server.new_room()
    whole = rooms("export", "--data", server.data).stdout
    first, *held, last = whole.splitlines(keepends=True)
    for lines, words in [
        ([], "The input is empty"),
        ([first], "cut short: 0 of its 3 rooms"),
        ([first, *held[:2]], "cut short: 2 of its 3 rooms"),
        ([first, held[0], held[1][:50]], "cut short: 1 of its 3 rooms"),
        ([first, held[0], whole], "cut short: 1 of its 3 rooms"),
        ([first, *held[1:], last], "lines missing: 2 of its 3 rooms"),
        ([held[2], last], "lines missing: 1 of its 3 rooms"),
    ]:
        assert words in rooms("import", "--data", tmp_path, input="".join(lines), status=1).stderr
    for text in (held[1], whole * 2):
        rooms("import", "--data", tmp_path, input=text)


def test_an_import_writes_to_a_stock_redis_only_if_loss_is_allowed(server, start):
    server.new_room()
    export, stock = rooms("export", "--data", server.data).stdout, start(StockRedis)
    rooms("import", "--redis", stock.url, input=export, status=1)
    assert stock.call("DBSIZE") == 0
    assert (
        "imported"
        in rooms("import", "--redis", stock.url, "--allow-data-loss", input=export).stdout
    )
    assert rooms("export", "--redis", stock.url).stdout.count("\n") == export.count("\n")


@pytest.mark.slow
def test_only_its_owner_can_read_a_database_or_an_export(tmp_path):
    def modes():
        return {stat.S_IMODE(file.stat().st_mode) for file in server.data.iterdir()}

    server = Server(tmp_path)
    server.data.mkdir(0o755)
    for _ in ("made", "left open to all by an earlier release"):
        with server, (server.data / "export").open("w") as export:
            server.new_room()
            subprocess.run([ROSHAMBO, "rooms", "export", "--data", server.data], stdout=export)
            assert modes() == {0o600}
        for file in server.data.iterdir():
            file.chmod(0o644)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_import_names_each_bad_line_and_takes_the_rest(server, tmp_path, encoding):
    line = stored((server, ("--data", server.data)), server.new_room(stake=NAME))
    lines = [
        json.dumps(line),
        "",
        json.dumps(line)[:-9],
        json.dumps(line | {"code": "ZZZZZZ", "entries": [["0" * 16, "{}"]]}),
        json.dumps(line | {"entries": [["0" * 16, line["entries"][0][1]]]}),
        json.dumps(line | {"format": 3}),
        json.dumps(line | {"code": "XXXXXX", "expires": 1}),
    ]
    text = "\r\n".join(lines).encode(encoding)
    result = rooms("import", "--data", tmp_path, input=text, status=1)
    assert result.stdout == "Rooms: 1 imported, 1 expired.\n"
    causes = "3 .*cut short", "4 .*damaged", "5 .*another game", "6 .*format"
    for complaint, cause in zip(result.stderr.splitlines(), causes, strict=True):
        assert re.search(cause, complaint)


def test_stored_text_cannot_command_the_terminal_and_damage_hides_no_other_room(tmp_path):
    async def fill():
        store, created = SqliteStore(tmp_path), events.Created(Rules())
        data = ROOM.encode([created, events.Seated(0, "p", "\x1b[2J\x9b\u202e\n")])
        await store.append("XXXXXX", NO_HEAD, Entry("0" * 16, data), 60)
        await store.append("CCCCCC", NO_HEAD, Entry("0" * 16, b"\xff"), 60)
        await store.close()

    asyncio.run(fill())
    _, damaged, odd = rooms("list", "--data", tmp_path).stdout.splitlines()
    assert ("unreadable" in damaged, odd.isprintable()) == (True, True)
    assert rooms("show", "XXXXXX", "--data", tmp_path).stdout.isascii()
    export = rooms("export", "--data", tmp_path, status=1)
    assert ("CCCCCC is damaged" in export.stderr, "XXXXXX" in export.stdout) == (True, True)
    rooms("delete", "CCCCCC", "--data", tmp_path)


def test_a_wrong_store_gets_one_line_and_is_not_made(tmp_path):
    assert "holds no rooms" in rooms("list", "--data", tmp_path / "typo", status=1).stderr
    assert not (tmp_path / "typo").exists()
    down = f"redis://127.0.0.1:{free_port()}"
    assert "unreachable" in rooms("list", "--redis", down, status=1).stderr
