"""Whole matches over real sockets, on one SQLite server and on three servers sharing a Redis."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.players import throw
from tests.support.processes import Redis, Server


@pytest.fixture(params=["sqlite", "redis"])
def sites(request):
    """Where the host, the guest and a spectator each connect."""
    if request.param == "sqlite":
        return [request.getfixturevalue("server")] * 3
    return request.getfixturevalue("workers")


@pytest.fixture
def seated(sites, connect):
    def seat(**rules):
        code = sites[2].new_room(**rules)
        sam, ana = connect(sites[0], code, "Sam"), connect(sites[1], code, "Ana")
        sam.do("join")
        ana.do("join")
        return sam, ana, connect(sites[2], code)

    return seat


def test_a_best_of_three_is_played_watched_and_rematched(seated):
    sam, ana, fan = seated()
    assert throw((sam, "paper"), (ana, "rock"))["last"]["reason"] == "Paper covers rock"
    assert throw((ana, "rock"), (sam, "rock"))["last"]["winners"] == []
    throw((sam, "rock"), (ana, "paper"))
    throw((sam, "rock"), (ana, "scissors"))

    view = fan.until(lambda room: room["phase"] == "over")
    assert [(seat["name"], seat["score"]) for seat in view["seats"]] == [("Sam", 2), ("Ana", 1)]
    assert view["winner"] == 0
    assert [player.state["you"] for player in (sam, ana, fan)] == [0, 1, None]

    assert ana.do("rematch")["offer"] == {"kind": "rematch", "seat": 1}
    sam.do("rematch")
    view = fan.until(lambda room: room["phase"] == "playing")
    assert [(seat["score"], seat["wins"]) for seat in view["seats"]] == [(0, 1), (0, 0)]


def test_a_sealed_pick_shows_nowhere_until_its_seal_is_opened(seated, sites):
    sam, ana, fan = seated(gestures="five")
    code, seal = sam.room["code"], sam.pick("lizard")["seats"][0]["seal"]
    for other in (ana, fan):
        other.until(lambda room: room["seats"][0]["seal"] == seal)
    sam.ask("pick", gesture="rock")
    paths = ["/api/rooms/{}", "/api/rooms/{}/history", "/r/{}", "/r/{}/watch", "/metrics"]
    told = [sites[1].get(path.format(code)).text for path in paths]
    told += [json.dumps(player.frames) for player in (sam, ana, fan)]
    habits = sites[1].get(f"/api/rooms/{code}/habits").json()

    nonce = ana.pick("spock")["last"]["nonces"][0]

    assert seal == hashlib.sha256(f"{code}:1:0:lizard:{nonce}".encode()).hexdigest()
    assert len(nonce) == 32
    assert habits["seats"][0]["gestures"].get("lizard", 0) == 0
    for text in told + [site.log for site in sites]:
        assert nonce not in text
        assert sam.token not in text
        assert "lizard" not in text.replace("scissors lizard Spock", "")


def test_picks_at_the_same_instant_both_count_once(seated, sites):
    sam, ana, _ = seated(best_of=None)
    for round in range(1, 41):
        sam.begin("pick", gesture="rock")
        ana.begin("pick", gesture="scissors")
        for player in (sam, ana):
            assert player.answer()["type"] == "state"
            player.until(lambda room, round=round: room["round"] == round + 1)
    rounds = sites[2].get(f"/api/rooms/{sam.room['code']}/history").json()["rounds"]
    assert [each["round"] for each in rounds] == list(range(1, 41))
    assert [seat["score"] for seat in sam.room["seats"]] == [40, 0]


def test_following_a_room_on_another_worker_costs_no_reads(start, connect):
    redis = start(Redis)
    pair = [start(Server, redis=redis.url) for _ in range(2)]
    code = pair[0].new_room(best_of=None)
    players = [connect(worker, code) for worker in pair]
    redis.call("CONFIG", "RESETSTAT")
    for version in range(2, 42):
        mover, other = players[version % 2], players[1 - version % 2]
        mover.pick("rock")
        other.until(lambda room, version=version: room["version"] == version)
    reads = redis.call("INFO", "commandstats").get("cmdstat_lrange", {"calls": 0})["calls"]
    assert reads < 10, "Only the odd race or audit should need one."


def test_two_rematches_at_the_same_instant_mean_yes(seated):
    sam, ana, _ = seated(best_of=1)
    throw((sam, "rock"), (ana, "paper"))
    sam.begin("rematch")
    ana.begin("rematch")
    assert sam.answer()["type"] == ana.answer()["type"] == "state"
    assert sam.until(lambda room: room["phase"] == "playing")["series"]["number"] == 2


def test_a_rush_for_the_seats_seats_two(sites, connect):
    code = sites[0].new_room()
    crowd = [connect(sites[n % 3], code) for n in range(9)]
    for player in crowd:
        player.begin("join")
    answers = [player.answer() for player in crowd]
    assert sorted(each["you"] for each in answers if each["type"] == "state") == [0, 1]
    assert [each["code"] for each in answers if each["type"] == "error"] == ["room_full"] * 7


def test_a_resent_pick_is_harmless_and_a_stale_one_is_refused(seated, sites, connect):
    sam, ana, _ = seated()
    sealed = sam.pick("rock")
    again = connect(sites[1], sealed["code"], token=sam.token)
    assert again.state["you"] == 0
    assert again.pick("rock")["head"] == sealed["head"]
    assert again.ask("pick", gesture="paper")["code"] == "already_picked"
    ana.pick("paper")
    assert again.ask("pick", gesture="rock", round=1)["code"] == "stale_round"
    assert [seat["seal"] for seat in sites[0].view(sealed["code"])["seats"]] == [None, None]


def test_commands_may_follow_hello_without_waiting_and_errors_keep_their_place(sites, connect):
    sam = connect(sites[0], sites[1].new_room(), hello=False)
    sam.send(type="hello", token=sam.token)
    sam.send(type="join", id=1)
    sam.send(type="pick", id=2, round=9, gesture="rock")
    sam.send(type="pick", id=3, round=1, gesture="rock")
    sam.id = 3
    assert sam.answer()["room"]["seats"][0]["seal"]
    assert sam.frames[0]["ack"] == 0
    assert [frame["id"] for frame in sam.frames if frame["type"] == "error"] == [2]


def test_presence_follows_people_across_workers(seated, sites, connect):
    sam, ana, fan = seated()
    second_tab = connect(sites[2], sam.room["code"], token=ana.token)
    sam.until(lambda room: room["spectators"] == 1)
    ana.close()
    fan.close()
    assert sam.until(lambda room: room["spectators"] == 0)["seats"][1]["online"]
    second_tab.close()
    assert not sam.until(lambda room: not room["seats"][1]["online"])["seats"][1]["gone"]


def test_a_reaction_reaches_everyone_and_is_not_stored(seated):
    sam, ana, fan = seated()
    head = fan.room["head"]
    assert fan.do("react", reaction="clap")["head"] == head
    assert sam.next("reaction") == ana.next("reaction") == {"type": "reaction", "reaction": "clap"}


def test_a_lone_spectator_follows_two_who_share_a_phone(sites, connect):
    code = sites[0].new_room(mode="local")
    both, fan = connect(sites[0], code), connect(sites[0], code)
    both.pick("rock", seat=0)
    fan.until(lambda room: room["seats"] and room["seats"][0]["seal"])
    both.pick("paper", seat=1)
    assert fan.until(lambda room: room["last"])["last"]["winners"] == [1]


def test_a_pong_names_the_head(seated):
    sam, _, _ = seated()
    head = sam.pick("rock")["head"]
    sam.send(type="ping")
    pong = sam.next("pong")
    assert (pong["head"], pong["available"]) == (head, True)


def test_eight_pick_at_once_in_secret_and_reconnect(sites, connect):
    code = sites[0].new_room(mode="group", gestures="five")
    players = [connect(sites[n % 3], code) for n in range(8)]
    for player in players:
        player.do("join")
    assert connect(sites[0], code).ask("join")["code"] == "room_full"
    players[0].do("start")

    with ThreadPoolExecutor(7) as pool:
        list(pool.map(lambda player: player.pick("rock"), players[:7]))
    players[3].close()
    players[3] = connect(sites[1], code, token=players[3].token)
    assert players[3].state["you"] == 3
    assert [bool(seat["seal"]) for seat in players[3].room["seats"]] == [True] * 7 + [False]
    assert "rock" not in json.dumps([player.frames for player in players])

    players[7].pick("spock")
    for player in players:
        view = player.until(lambda room: room["phase"] == "over")
        assert (view["winner"], view["last"]["picks"]) == (7, ["rock"] * 7 + ["spock"])


def test_rooms_on_sqlite_survive_kill_9(start, connect):
    server = start(Server)
    code = server.new_room()
    sam = connect(server, code, "Sam")
    sealed = sam.pick("scissors")
    server.kill()
    server.start()
    assert connect(server, code, token=sam.token).room == sealed
    assert connect(server, code).pick("paper")["last"]["reason"] == "Scissors cut paper"


def test_one_server_runs_several_workers(start, redis, connect):
    server = start(Server, "--workers", 2, redis=redis.url)
    code = server.new_room(best_of=1)
    assert throw((connect(server, code), "rock"), (connect(server, code), "paper"))["winner"] == 1
    assert server.terminate() == 0
    assert "Traceback" not in server.log
