"""Three primaries, each with two replicas: slots move, and primaries die or are replaced."""

import itertools
import json
import signal
import time

import pytest

from tests.faults.checker import Breach
from tests.faults.conftest import SOAK
from tests.faults.crowd import PATIENCE
from tests.faults.logs import read_log
from tests.faults.scenes import cut_off, is_ready, is_replicated, seat_two
from tests.support.cluster import Cluster
from tests.support.halls import Hall
from tests.support.players import throw
from tests.support.processes import Server, free_port, roshambo, wait_until


@pytest.fixture(scope="module")
def _site(tmp_path_factory):
    folder = tmp_path_factory.mktemp
    with Cluster(folder("cluster")) as cluster:
        a_replica, all_but_one = cluster.nodes[-1].url, f"{free_port()},127.0.0.1:"
        several = cluster.url.replace("127.0.0.1:", f"127.0.0.1:{all_but_one}")
        with (
            Server(folder("worker"), redis=a_replica) as first,
            Server(folder("worker"), redis=several) as second,
        ):
            yield cluster, [first, second]


@pytest.fixture
def site(_site):
    """One worker is given a replica's address, and the other a dead node's and a primary's."""
    cluster, workers = _site
    mend(cluster, workers)
    yield _site
    for worker in workers:
        assert "Traceback" not in worker.log, worker.log
        assert "Redis refused" not in worker.log, worker.log


def mend(cluster, workers):
    for node in cluster.nodes:
        if not node.is_alive:
            node.start()
    cluster.settle()
    for primary in cluster.primaries():
        is_replicated(primary, *cluster.replicas_of(primary))
    is_ready(*workers)


def other_than(cluster, code):
    return next(node for node in cluster.primaries() if node is not cluster.primary_of(code))


def hears_unasked(sam, ana):
    """Each is told of the other's move by their own worker, with no ping to prompt it."""
    round = sam.room["round"]
    sam.pick("rock")
    while not ana.room["seats"][0]["seal"]:
        ana.receive(PATIENCE)
    ana.pick("paper")
    while sam.room["round"] == round:
        sam.receive(PATIENCE)
    return sam.room["last"]["picks"] == ["rock", "paper"]


def test_rooms_spread_over_the_primaries_and_news_stays_in_each_shard(site, play):
    cluster, workers = site
    codes = [workers[0].new_room() for _ in range(60)]
    assert {cluster.primary_of(code) for code in codes} == set(cluster.primaries())
    play(workers).verify(cluster)
    commands = {name for node in cluster.nodes for name in node.call("INFO", "commandstats")}
    assert commands & {"cmdstat_publish", "cmdstat_spublish"} == {"cmdstat_spublish"}


def test_a_tournament_is_played_to_its_champion_though_its_slot_moves(site, connect):
    cluster, workers = site
    hall = Hall(connect, workers, ["Sam", "Ana", "Kit", "Lee"])
    hall.host.do("start")
    target = other_than(cluster, hall.code)
    source = cluster.begin_move(hall.code, target)
    cluster.move_keys(hall.code, source, target)
    hall.pick_all()
    cluster.end_move(hall.code, source, target)
    assert hall.play_out()["champion"]["label"] == "Sam"


@pytest.mark.slow
def test_the_operators_commands_reach_every_primary(site):
    cluster, workers = site
    codes = {workers[0].new_room() for _ in range(30)}
    exported = roshambo("rooms", "export", "--redis", cluster.url).stdout
    assert codes <= {json.loads(line).get("code") for line in exported.splitlines()}
    assert roshambo("rooms", "delete", code := codes.pop(), "--redis", cluster.url).returncode == 0
    assert workers[1].get(f"/api/rooms/{code}").status_code == 404
    doctor = roshambo("doctor", "--redis", cluster.url)
    assert (doctor.returncode, "Redis" in doctor.stdout) == (0, False), doctor.stdout


@pytest.mark.sweep
@pytest.mark.parametrize("first_to_go", [b":log", b":attendance"])
def test_a_room_plays_at_every_step_of_its_slots_move(site, connect, first_to_go):
    cluster, workers = site
    code, sam, ana = seat_two(connect, *workers)
    target = other_than(cluster, code)
    source = cluster.begin_move(code, target)
    assert hears_unasked(sam, ana)
    cluster.move_keys(code, source, target, first_to_go)
    assert hears_unasked(sam, ana)
    watcher = connect(workers[0], code)
    ana.until(lambda room: room["spectators"] == 1)
    cluster.end_move(code, source, target)
    assert hears_unasked(sam, ana)
    watcher.close()
    ana.until(lambda room: room["spectators"] == 0)
    assert read_log(target, code)[-1].id == ana.room["head"]


@pytest.mark.slow
def test_resharding_under_load_refuses_nothing(site, play, form):
    cluster, workers = site
    crowd = play(workers, form.rooms)
    for _ in form.times(10):
        for code in crowd.rooms:
            target = other_than(cluster, code)
            cluster.end_move(code, cluster.begin_move(code, target), target)
        form.seconds["last move to a whole new round"].append(crowd.carries_on())
    form.count(crowd.verify(cluster))
    assert not any("unavailable" in bot.errors for bot in crowd.bots)


@pytest.mark.slow
def test_a_new_primary_takes_rooms_from_workers_that_have_never_heard_of_it(start, connect):
    cluster = start(Cluster, primaries=1, replicas=0)
    workers = [start(Server, redis=cluster.url) for _ in range(2)]
    code, sam, ana = seat_two(connect, *workers)
    target = cluster.add_primary()
    source = cluster.begin_move(code, target)
    cluster.move_keys(code, source, target)
    assert hears_unasked(sam, ana)
    cluster.end_move(code, source, target)
    assert hears_unasked(sam, ana)
    assert "has no replica" in roshambo("doctor", "--redis", cluster.url).stdout


def is_replaced(replicas):
    wait_until(lambda: any(each.call("ROLE")[0] == b"master" for each in replicas), "a promotion")


def kill(primary, replicas):
    primary.kill()


def freeze(primary, replicas):
    primary.signal(signal.SIGSTOP)
    try:
        is_replaced(replicas)
    finally:
        primary.signal(signal.SIGCONT)


def hand_over(primary, replicas):
    replicas[0].call("CLUSTER", "FAILOVER")


def take_over(primary, replicas):
    """FORCE asks for votes, and Redis mishandles a second election within a few seconds."""
    replicas[0].call("CLUSTER", "FAILOVER", "TAKEOVER")


def take_over_from_behind(primary, replicas):
    with cut_off(replicas, primary):
        take_over(primary, replicas)


def fail_over(cluster, crowd, fault, form):
    primary = cluster.primary_of(next(iter(crowd.rooms)))
    replicas = cluster.replicas_of(primary)
    began = time.monotonic()
    fault(primary, replicas)
    is_replaced(replicas)
    crowd.carries_on()
    form.seconds[f"{fault.__name__} to a whole new round"].append(time.monotonic() - began)


@pytest.mark.parametrize(
    ("form", "faults"),
    [
        ("quick", [kill, take_over_from_behind]),
        pytest.param("long", [kill, freeze, hand_over] * 3, marks=SOAK),
        pytest.param("long", [take_over, take_over_from_behind] * 10, marks=SOAK),
    ],
    indirect=["form"],
    ids=["quick", "unforced", "forced"],
)
def test_a_failover_loses_nothing(site, play, form, faults):
    cluster, workers = site
    crowd = play(workers, form.rooms)
    for fault in faults:
        fail_over(cluster, crowd, fault, form)
        mend(cluster, workers)
    form.count(crowd.verify(cluster))


@pytest.mark.parametrize("form", [pytest.param("long", marks=SOAK)], indirect=True)
def test_the_same_failover_loses_picks_if_moves_do_not_wait(site, start, play, form):
    cluster, _ = site
    workers = [start(Server, "--redis-replicas", 0, redis=cluster.url) for _ in range(2)]
    crowd = play(workers, form.rooms)
    primary = cluster.primary_of(next(iter(crowd.rooms)))
    with cut_off(replicas := cluster.replicas_of(primary), primary):
        crowd.carries_on()
        take_over(primary, replicas)
    cluster.settle()
    form.count(crowd.verify(cluster, lossy=True))
    with pytest.raises(Breach):
        crowd.check(cluster)


def test_only_the_rooms_of_a_primary_that_has_lost_its_replicas_are_held_up(site, connect):
    cluster, workers = site
    duels = (seat_two(connect, *workers) for _ in itertools.count())
    code, sam, _ = next(duels)
    primary = cluster.primary_of(code)
    _, *others = next(duel for duel in duels if cluster.primary_of(duel[0]) is not primary)
    with cut_off(cluster.replicas_of(primary), primary):
        assert sam.ask("pick", gesture="rock")["code"] == "unavailable"
        assert throw(*zip(others, ("rock", "paper"), strict=True))["last"]["winners"] == [1]
