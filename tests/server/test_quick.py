"""Play anyone and Watch live, on two workers."""

import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from roshambo.server.languages import languages
from tests.support.players import throw
from tests.support.processes import AlteredServer, Redis, Server, wait_until

BRISK = {"rooms.quick.LISTED_FOR": 2, "rooms.quick.RENEW_EVERY": 0.2}


@pytest.fixture(scope="module")
def _site(tmp_path_factory):
    folder = tmp_path_factory.mktemp
    with (
        Redis(folder("redis")) as redis,
        AlteredServer(folder("worker"), BRISK, redis=redis.url) as one,
        AlteredServer(folder("worker"), BRISK, redis=redis.url) as other,
    ):
        yield redis, one, other
    assert "Traceback" not in one.log + other.log, one.log + other.log


@pytest.fixture
def site(_site):
    """With nobody left over from another test."""
    redis = _site[0]
    redis.call("DEL", "none", *redis.call("KEYS", "*}:*"))
    return _site


def new_token():
    return secrets.token_hex(16)


def ask(server, token=None, **options):
    reply = server.post("/api/quick", json={"token": token or new_token()}, **options)
    return reply.raise_for_status().json()["code"]


def live(server):
    return server.get("/api/live").raise_for_status().json()["code"]


def listed(redis, name):
    return [code.decode() for code in redis.call("ZRANGE", f"roshambo:{{quick}}:{name}", 0, -1)]


@pytest.fixture
def arrive(connect):
    def arrive(server, token=None, **options):
        token = token or new_token()
        player = connect(server, ask(server, token, **options), token=token)
        player.do("join")
        return player

    return arrive


def code_of(player):
    return player.room["code"]


def test_two_strangers_play_and_can_be_watched_while_both_are_there(server, arrive, connect):
    by_link = server.new_room()
    for _ in range(2):
        connect(server, by_link).do("join")
    sam = arrive(server, params={"lang": "es"})
    assert live(server) is None
    ana = arrive(server)
    assert live(server) == code_of(ana) == code_of(sam)
    view = throw((sam, "rock"), (ana, "paper"))
    assert view["rules"].items() >= {"best_of": 3, "clock": 10, "quick": True}.items()
    words = {word for seat in view["seats"] for word in seat["name"].split()}
    spanish = languages()["es"].find("page.madeUp")
    assert len(words) == 4
    assert words <= {*spanish["moods"], *spanish["animals"]}
    ana.close()
    wait_until(lambda: live(server) is None, "the duel to go")


def test_a_token_has_one_duel_at_a_time_from_any_tab_or_worker(site, arrive):
    redis, one, other = site
    token = new_token()
    with ThreadPoolExecutor() as tabs:
        [code] = set(tabs.map(ask, [one, other] * 3, [token] * 6))
    sam = arrive(one, token)
    assert ask(other, token) == code
    ana = arrive(other)
    assert code_of(ana) == code
    assert ask(one) != code
    assert ask(other, token) == ask(one, ana.token) == code
    for _ in range(2):
        throw((sam, "rock"), (ana, "paper"))
    assert ask(one, token) != code
    assert not any(token.encode() in key for key in redis.call("KEYS", "*"))


def test_a_crowd_becomes_pairs_and_leaves_no_spare_room(site):
    redis, *workers = site
    with ThreadPoolExecutor(8) as people:
        codes = Counter(people.map(ask, workers * 8))
    assert list(codes.values()) == [2] * 8
    assert len(redis.call("KEYS", "*:log")) == 8


@pytest.mark.parametrize("how", ["leaves", "disconnects"])
def test_nobody_is_sent_to_someone_who_has_gone(site, arrive, how):
    _, one, other = site
    sam = arrive(one)
    sam.do("leave") if how == "leaves" else sam.close()
    wait_until(
        lambda: not any(each and each["online"] for each in other.view(code_of(sam))["seats"]),
        "Sam to go",
    )
    assert ask(other) != code_of(sam)


def test_asking_again_finds_another_when_the_opponent_walks_off_or_the_seats_are_taken(
    site, arrive, connect
):
    _, one, other = site
    sam, slow = arrive(one), new_token()
    assert ask(other, slow) == code_of(sam)
    (friend := connect(one, code_of(sam))).do("join")
    assert connect(other, code_of(sam), token=slow).ask("join")["code"] == "room_full"
    assert (second := ask(other, slow)) != code_of(sam)
    friend.do("leave")
    assert ask(one, sam.token) == second


@pytest.mark.slow
def test_a_caller_who_never_connects_lapses_and_one_who_waits_does_not(site, arrive):
    redis, one, other = site
    absent = ask(one)
    wait_until(lambda: not listed(redis, "waiting"), "the lapse")
    sam = arrive(other)
    assert code_of(sam) != absent
    key = "roshambo:{quick}:waiting"
    lapses = float(redis.call("ZSCORE", key, code_of(sam)))
    wait_until(lambda: float(redis.call("ZSCORE", key, code_of(sam))) > lapses + 4000, "renewals")
    assert ask(one) == code_of(sam)


def test_two_who_wait_in_two_rooms_are_brought_together(site, arrive):
    _, one, other = site
    sam = arrive(one)
    assert ask(other) == code_of(sam)  # And never turns up.
    ana = arrive(other)
    wait_until(lambda: ask(other, ana.token) == code_of(sam), "the move")
    assert ask(one, sam.token) == code_of(sam)
    assert ask(one) not in (code_of(sam), code_of(ana))


@pytest.mark.slow
def test_any_worker_finds_a_duel_to_watch_long_after_its_pairing(site, arrive):
    redis, one, other = site
    sam, _ = arrive(one), arrive(one)
    redis.call("DEL", "roshambo:{quick}:paired")
    wait_until(lambda: live(other) == code_of(sam), "the listing")
    sam.close()
    wait_until(lambda: live(other) is None, "the duel to go")


@pytest.mark.slow
@pytest.mark.parametrize("comes", [True, False])
def test_a_worker_killed_between_the_pairing_and_the_join_strands_nobody(
    site, start, arrive, comes
):
    redis, one, other = site
    doomed, token = start(AlteredServer, BRISK, redis=redis.url), new_token()
    sam = arrive(one)
    assert ask(doomed, token) == code_of(sam)
    doomed.kill()
    if not comes:
        wait_until(lambda: listed(redis, "waiting"), "a new offer")
    ana = arrive(other, token if comes else None)
    assert throw((sam, "rock"), (ana, "paper"))["last"]["winners"] == [1]


@pytest.mark.slow
def test_someone_who_waited_on_a_killed_worker_is_no_longer_offered(site, start, arrive):
    redis, one, _ = site
    sam = arrive(doomed := start(AlteredServer, BRISK, redis=redis.url))
    doomed.kill()
    wait_until(lambda: not listed(redis, "waiting"), "the lapse")
    assert ask(one) != code_of(sam)


def test_a_bad_token_is_refused(server):
    assert server.post("/api/quick", json={"token": "short"}).status_code == 400


@pytest.mark.slow
def test_asking_has_a_limit_which_the_refusal_names(start):
    with start(Server, "--rate-limits", "on").client() as client:
        body = {"token": new_token()}
        *allowed, refused = (client.post("/api/quick", json=body) for _ in range(121))
    assert all(reply.is_success for reply in allowed)
    assert (refused.status_code, refused.json()["reason"]) == (429, "too_many_pairings")
    assert "120 pairings a minute" in refused.json()["message"]


@pytest.mark.slow
def test_an_operator_can_turn_it_off(start):
    server = start(Server, "--quick-match", "off")
    for reply in server.post("/api/quick", json={"token": new_token()}), server.get("/api/live"):
        assert (reply.status_code, reply.json()["reason"]) == (409, "no_quick_match")
