"""Settle it: five hands from each, played out when the last is in."""

import itertools
import json
import random
from collections import Counter
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roshambo.core.refusals import Refusal
from roshambo.core.room.messages import read_rules
from roshambo.core.room.turns import news_of
from roshambo.core.rules import GESTURES
from roshambo.core.summary import summary_for
from tests.support.games import ROOM, Game
from tests.support.walks import SEEDS

LETTERS = {"r": "rock", "p": "paper", "s": "scissors", "l": "lizard"}


def hands(letters):
    return [LETTERS[letter] for letter in letters]


def settle(players=None, finds="loser", **lists):
    game = Game(mode="settle", players=players or len(lists), finds=finds)
    for player, letters in lists.items():
        game.do(player, "picks", gestures=hands(letters))
    return game


def at_random(size, seed, **rules):
    chance, game = random.Random(seed), Game(mode="settle", players=size, **rules)
    game.entropy = random.Random(seed + 1)
    for player in range(size):
        gestures = chance.choices(GESTURES[game.room.rules.gestures], k=5)
        game.do(f"p{player}", "picks", gestures=gestures)
    return game


def test_it_waits_for_the_last_and_then_splits_those_who_are_level():
    game = settle(3, sam="rrrrr", ana="rpppp")
    assert (game.view["phase"], game.view["settled"]) == ("playing", None)
    game.do("ben", "picks", gestures=hands("pssss"))
    assert (game.view["phase"], game.view["settled"]["order"]) == ("over", [2, 1, 0])
    assert game.view["result"]["show"] == {
        "steps": [
            {"beat": [[], [], [0, 1]], "scores": [-1, -1, 2], "levels": [[2], [0, 1]]},
            {"beat": [[], [0], []], "scores": [-1, 1, None], "levels": [[2], [1], [0]]},
        ],
        "answer": [0],
        "by_lot": False,
    }


@pytest.mark.parametrize(
    ("finds", "throws", "answered", "by_lot"),
    [("winner", 1, 1, False), ("loser", 5, 1, True), ("order", 5, 3, True)],
)
def test_the_show_stops_once_the_question_is_answered(finds, throws, answered, by_lot):
    view = settle(finds=finds, sam="rrrrr", ana="rrrrr", ben="prrrr").view
    show = view["result"]["show"]
    assert (len(show["steps"]), len(show["answer"]), show["by_lot"]) == (throws, answered, by_lot)
    assert (view["settled"]["order"][0], view["settled"]["by_lot"]) == (2, [[0, 1]])


@given(st.integers(2, 8), SEEDS, st.sampled_from(["classic", "five"]))
def test_the_order_is_whole_and_anyone_can_check_it(size, seed, gestures):
    view = at_random(size, seed, gestures=gestures).view
    settled, beats = view["settled"], {}
    for seat, (picks, nonce) in enumerate(zip(settled["picks"], settled["nonces"], strict=True)):
        text = f"K7M2QX:{settled['round']}:{seat}:{','.join(picks)}:{nonce}"
        assert view["seats"][seat]["seal"] == sha256(text.encode()).hexdigest()
    ring = ["rock", "spock", "paper", "lizard", "scissors"]
    for one, other in itertools.product(range(5), repeat=2):
        beats[ring[one], ring[other]] = [0, 1, 1, -1, -1][(one - other) % 5]
    scores = dict.fromkeys(range(size), ())
    for throw in zip(*settled["picks"], strict=True):
        scores = {
            seat: (*own, -sum(beats[throw[seat], throw[n]] for n in scores if scores[n] == own))
            for seat, own in scores.items()
        }
    lot = {n: sha256(f"{':'.join(settled['nonces'])}:{n}".encode()).hexdigest() for n in scores}
    assert settled["order"] == sorted(scores, key=lambda seat: (scores[seat], lot[seat]))
    level = {n for n in scores if list(scores.values()).count(scores[n]) > 1}
    assert {seat for seats in settled["by_lot"] for seat in seats} == level


@given(st.lists(st.text("rps", min_size=5, max_size=5), min_size=2, max_size=8), st.randoms())
def test_the_seats_that_people_take_change_nothing_but_the_lot(lists, chance):
    people = [(f"p{n}", letters) for n, letters in enumerate(lists)]

    def levels(people):
        show = settle(finds="order", **dict(people)).view["result"]["show"]
        return [{people[seat][0] for seat in level} for level in show["steps"][-1]["levels"]]

    assert levels(people) == levels(chance.sample(people, len(people)))


def test_the_lot_favours_no_seat():
    losers = Counter()
    for seed in range(600):
        game = Game(mode="settle", players=3)
        game.entropy = random.Random(seed)
        for player in "abc":
            game.do(player, "picks", gestures=hands("rrrrr"))
        losers[game.room.series.settled.order[-1]] += 1
    assert all(160 < losers[seat] < 240 for seat in range(3))


@given(st.lists(st.text("rps", min_size=5, max_size=5), min_size=6, max_size=6))
def test_nothing_that_is_sent_depends_on_a_sealed_hand(lists):
    def sent(sam, ana, ben):
        game = settle(4, sam=sam, ana=ana)
        before = game.room
        game.do("ben", "picks", gestures=hands(ben))
        view = game.view
        for seat in filter(None, view["seats"]):
            assert seat.pop("seal")
        own = [(game.standing(each), summary_for(game.room, each)) for each in ("sam", "nobody")]
        return view, own, game.history, news_of(before, game.room, "ben")

    assert sent(*lists[:3]) == sent(*lists[3:])


@pytest.mark.parametrize(
    ("player", "kind", "fields", "reason"),
    [
        ("ben", "picks", {"gestures": hands("rrrr")}, "wrong_length"),
        ("ben", "picks", {"gestures": hands("rrrrrr")}, "wrong_length"),
        ("ben", "picks", {"gestures": []}, "wrong_length"),
        ("ben", "picks", {"gestures": hands("rrrrl")}, "no_such_gesture"),
        ("ben", "picks", {"gestures": hands("rrrrr"), "round": 2}, "round_not_open"),
        ("sam", "picks", {"gestures": hands("ppppp")}, "already_picked"),
        ("ben", "pick", {"gesture": "rock"}, "five_hands"),
        ("sam", "undo", {}, "no_undo"),
        ("sam", "rematch", {}, "not_over"),
        ("ana", "start", {}, "not_host"),
        ("ana", "free", {"seat": 0}, "not_host"),
        ("ana", "release", {"seat": 0}, "no_guests"),
        ("ben", "claim", {"seat": 0}, "nobody_to_ask"),
    ],
)
def test_a_refusal_says_why_even_when_the_host_has_long_gone(player, kind, fields, reason):
    game = settle(3, sam="rrrrr", ana="sssss")
    game.gone = game.long_gone = {"sam"}
    assert game.reason(player, kind, **fields) == reason


def test_one_too_many_is_refused_and_the_same_list_again_is_acknowledged():
    game = settle(sam="rrrrr", ana="sssss")
    assert game.refused("ben", "picks", gestures=hands("rrrrr")) == "room_full"
    assert game.do("ana", "picks", gestures=hands("sssss"), round=1).events == []
    assert game.reason("sam", "free", seat=1) == "already_over"


def test_other_modes_take_one_gesture_at_a_time():
    assert Game().reason("sam", "picks", gestures=hands("rrrrr")) == "one_hand"


@pytest.mark.parametrize(
    "rules",
    [
        {"mode": "settle"},
        {"mode": "settle", "players": 1},
        {"mode": "settle", "players": 9},
        {"mode": "settle", "players": 3, "finds": "cook"},
        {"mode": "settle", "players": 3, "clock": 10},
        {"players": 2},
    ],
)
def test_rules_that_make_no_sense_are_refused(rules):
    with pytest.raises(Refusal, match=r"players|finds|clock"):
        read_rules(json.dumps(rules).encode())


def test_the_host_settles_it_among_those_who_are_in():
    game = settle(4, sam="rrrrr")
    game.do("ana", "join")
    assert (game.reason("sam", "start"), game.view["due"]) == ("too_few_in", [1])
    game.do("ben", "picks", gestures=hands("ppppp"))
    assert "start" in game.standing("sam").may
    game.do("sam", "start")
    settled = game.view["settled"]
    assert settled["order"] == [2, 0]
    assert [each is None for each in settled["picks"]] == [False, True, False, True]
    assert game.reason("ana", "picks", gestures=hands("rrrrr")) == "series_over"
    assert game.refused("eve", "picks", gestures=hands("rrrrr")) == "room_full"


@pytest.mark.parametrize(("player", "kind"), [("sam", "free"), ("ana", "leave")])
def test_someone_who_goes_takes_only_their_own_hands(player, kind):
    game = settle(4, sam="rrrrr", ana="sssss", ben="ppppp")
    sam, _, ben, _ = game.seats("seal")
    game.do(player, kind, seat=1)
    game.do("eve", "join")
    assert game.seats("seal") == [sam, None, ben, None]


def test_a_result_outlasts_its_loser_and_stays_on_show_while_they_go_again():
    game = settle(sam="rrrrr", ana="sssss", ben="ppppr")
    settled = game.view["settled"]
    assert game.reason("ana", "rematch") == "not_host"
    game.do("ana", "leave")
    assert (game.view["settled"], game.view["result"]["seats"][1]["label"]) == (settled, "ana")
    game.do("sam", "rematch")
    assert (game.view["settled"], game.view["result"]["settled"]) == (None, settled)
    assert (game.seats("label"), game.view["due"]) == (["sam", None, "ben"], [0, 2])


def test_everyone_is_told_when_it_is_settled_and_when_it_starts_again():
    game, told = settle(3, sam="rrrrr"), []
    for player, kind in [("ana", "picks"), ("ben", "picks"), ("sam", "rematch"), ("ana", "picks")]:
        before = game.room
        game.do(player, kind, gestures=hands("ppppp"))
        told.append({each.player.id: each.kind for each in news_of(before, game.room, player)})
    assert told == [
        {},
        {"sam": "settled", "ana": "settled"},
        {"ana": "started", "ben": "started"},
        {},
    ]


def test_a_restored_backup_drops_hands_that_were_open_and_keeps_a_result():
    assert ROOM.has_open_picks(settle(3, sam="rrrrr").room)
    assert not ROOM.has_open_picks(settle(sam="rrrrr", ana="sssss").room)
