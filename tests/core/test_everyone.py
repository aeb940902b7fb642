"""Everyone plays: nobody is out, and the table agrees with the throws."""

import random
from collections import Counter
from functools import cache, reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roshambo.core.rules import GESTURES, beats
from roshambo.core.tournament.events import Paired
from roshambo.core.tournament.reports import table
from roshambo.core.tournament.state import Tournament
from tests.support.halls import TOURNAMENT, Knockout
from tests.support.walks import SEEDS

from .test_tournament_properties import check_may


def everyone(players, seed=1, **options):
    return Knockout(players, seed, **{"format": "everyone", "throws": 3} | options).start()


def throw(hall, silent=(), **gestures):
    """Everyone else throws rock."""
    round = hall.view.round
    due = [each for pair in hall.pairs for each in pair if hall.me(each).due]
    hall.throw(*((each, gestures.get(each, "rock")) for each in due if each not in silent))
    while hall.view.round == round:
        hall.do("host", "resume") if hall.view.phase == "paused" else hall.wait(10)


def pairings(hall):
    return [event for entry in hall.log for event in entry if isinstance(event, Paired)]


def rows(hall):
    return [(row.label, row.place, row.points) for row in table(hall.state)]


def test_a_win_is_two_a_tie_one_and_a_missing_pick_nothing():
    hall = everyone(6)
    (winner, loser), (one, other), (there, asleep) = hall.pairs
    throw(hall, [asleep], **{winner: "paper"})
    mine = map(hall.me, (winner, loser, one, other, there, asleep))
    assert [(me.points, me.place, me.out) for me in mine] == [
        (2, 1, False), (0, 5, False), (1, 3, False), (1, 3, False), (2, 1, False), (0, 5, False),
    ]  # fmt: skip
    assert [(len(each["throws"]), each["winner"] is None) for each in hall.matches] == [
        (1, False), (1, True), (1, False),
    ]  # fmt: skip
    assert {winner, there} in map(set, hall.pairs)


def test_someone_alone_at_the_top_is_champion_and_equal_scores_share_a_place():
    hall = everyone(4)
    for _ in range(3):
        throw(hall, p3="paper")
    assert (hall.view.phase, hall.view.champion.label, hall.view.has_bracket) == (
        "over",
        "p3",
        False,
    )
    assert rows(hall) == [("p3", 1, 6), ("p1", 2, 2), ("p2", 2, 2), ("p4", 2, 2)]
    assert [hall.me(each).status for each in ("p3", "p1")] == ["champion", "finished"]


def test_those_level_at_the_top_play_for_the_title_while_the_rest_cheer():
    hall = everyone(4)
    for _ in range(3):
        throw(hall, p1="paper", p2="paper")
    assert (hall.view.throws_left, hall.view.has_bracket, hall.view.left) == (0, True, 2)
    assert hall.me("p3").following.player.label in ("p1", "p2")
    throw(hall)
    throw(hall, p2="paper")
    assert rows(hall) == [("p2", 1, 5), ("p1", 2, 5), ("p3", 3, 1), ("p4", 3, 1)]
    assert [each["playoff"] for each in hall.matches] == [False] * 6 + [True]
    assert hall.me("p3").last.settled


def test_a_phone_is_told_how_far_it_has_moved():
    hall = everyone(4, gap=4)
    hall.wait(4)
    (first, second), _ = hall.pairs
    throw(hall, **{first: "paper"})
    hall.wait(4)
    rival = hall.me(second).opponent.label
    throw(hall, **{second: "paper"})
    assert (hall.me(second).place, hall.me(second).moved, hall.me(second).gained) == (2, 2, 2)
    assert (hall.me(rival).place, hall.me(rival).moved, hall.me(rival).gained) == (4, -2, 0)


def test_someone_who_is_late_plays_from_the_next_throw_and_does_not_sit_it_out():
    hall = everyone(4)
    hall.do("late", "join")
    assert (hall.me("late").status, hall.view.latecomers) == ("waiting", 1)
    throw(hall)
    assert (hall.me("late").due, hall.view.latecomers, hall.view.players) == (True, 0, 5)
    throw(hall)
    hall.do("later", "join")
    assert hall.me("later").status == "next"


def test_someone_who_misses_two_throws_is_not_paired_until_they_are_back():
    hall = everyone(4, throws=7)
    throw(hall, ["p1"])
    assert "join" not in hall.may("p1")
    throw(hall, ["p1"])
    assert (hall.me("p1").status, len(hall.pairs), "join" in hall.may("p1")) == ("away", 1, True)
    hall.do("p1", "join")
    assert hall.me("p1").status == "waiting"
    throw(hall)
    assert hall.me("p1").due


def test_someone_left_alone_does_not_use_up_the_throws_at_once():
    hall = everyone(2, throws=7)
    throw(hall, ["p1"])
    throw(hall, ["p1"])
    assert (hall.me("p2").status, hall.view.throws_left) == ("sitting_out", 5)


def test_leaving_dodges_no_throw_and_holds_nobody_up():
    hall = everyone(4)
    (sealed, one), (unsealed, other) = hall.pairs
    hall.throw((sealed, "rock"))
    for each in (sealed, unsealed):
        hall.do(each, "leave")
    hall.throw((one, "scissors"), (other, "rock"))
    assert [hall.me(each).points for each in (one, other)] == [0, 2]
    assert hall.pairs == [[other, one]]


def test_a_pause_or_a_lost_throw_changes_no_pairing():
    hall = everyone(7)
    pairs = hall.pairs
    hall.do("host", "pause")
    hall.do("host", "resume")
    hall.state = reduce(TOURNAMENT.evolve, TOURNAMENT.rewind(hall.state, hall.state), hall.state)
    hall.wait(0)
    assert (hall.pairs, hall.view.expected, len(pairings(hall))) == (pairs, 6, 1)


@pytest.mark.parametrize("size", [4, 6, 8, 10, 12, 16, 40])
def test_nobody_meets_again_while_that_can_be_helped(size):
    for seed in range(5):
        chance, hall, met = random.Random(seed), everyone(size, seed, throws=15), set()

        @cache
        def is_possible(players, met):
            first = min(players, default=None)
            others = (each for each in players - {first} if frozenset((first, each)) not in met)
            return not players or any(is_possible(players - {first, each}, met) for each in others)

        for _ in range(min(size, 15)):
            pairs = set(map(frozenset, hall.pairs))
            assert not (pairs & met and is_possible(frozenset().union(*pairs), frozenset(met)))
            met |= pairs
            throw(hall, **{f"p{n + 1}": chance.choice(GESTURES["classic"]) for n in range(size)})


@given(
    size=st.integers(2, 24),
    seed=SEEDS,
    absence=st.sampled_from([0, 0.1, 0.5, 1]),
    trouble=st.sampled_from([0, 0.05, 0.3]),
    options=st.fixed_dictionaries({"throws": st.integers(3, 8), "gap": st.sampled_from([0, 4])}),
)
def test_it_ends_and_the_table_agrees_with_the_throws(size, seed, absence, trouble, options):
    chance, hall = random.Random(seed), everyone(size, seed, **options)
    people = [f"p{n}" for n in range(1, size + 5)]
    for _ in range(200):
        for person in chance.sample(people, len(people)):
            if hall.view.phase == "over":
                break
            if chance.random() < trouble:
                kind = chance.choice(["join", "join", "join", "leave", "pause", "resume", "remove"])
                by = person if kind in ("join", "leave") else "host"
                if kind in hall.may(by):
                    hall.do(by, kind, player=chance.randint(1, size))
            elif hall.me(person).due and chance.random() >= absence:
                hall.do(person, "pick", gesture=chance.choice(GESTURES["classic"]))
        check_may(hall, chance.choice(people))
        if hall.view.phase == "over":
            break
        playing = [person for pair in hall.pairs for person in pair]
        assert len(playing) == len(set(playing))
        if hall.view.deadline:
            assert hall.view.expected - hall.view.picked == sum(
                hall.me(each).due for each in people
            )
        hall.do("host", "resume") if hall.view.phase == "paused" else hall.wait(
            chance.choice([4, 10])
        )
    assert hall.view.phase == "over"
    check_the_table(hall)
    stored = [event for entry in hall.log for event in TOURNAMENT.decode(TOURNAMENT.encode(entry))]
    assert reduce(TOURNAMENT.evolve, stored, Tournament("K7M2QX")) == hall.state


def check_the_table(hall):
    points, sat_out, contenders = Counter(), Counter(), set()
    assert len(pairings(hall)) == hall.view.throws
    for each in pairings(hall):
        if each.sitter:
            assert all(sat_out[each.sitter] <= sat_out[n] for pair in each.pairs for n in pair)
            sat_out[each.sitter] += 1
    for match in hall.matches:
        if match["playoff"]:
            contenders.update(match["players"])
            continue
        [picks] = (each["picks"] for each in match["throws"])
        for player, own, other in zip(match["players"], picks, picks[::-1], strict=True):
            gained = 0 if not own else 1 if own == other else 2 * (not other or beats(own, other))
            assert (match["winner"] == player) == (gained == 2)
            points[player] += gained
    rows = table(hall.state)
    assert {row.player: row.points for row in rows if row.points} == points + sat_out
    placed = [row for row in rows if row.place]
    assert all(row.removed for row in rows if not row.place)
    for row in placed:
        if row.points < placed[0].points and len(placed) == len(rows):
            assert row.player not in contenders
            assert row.place == 1 + sum(other.points > row.points for other in placed)
    if champion := hall.view.champion:
        assert [row.player for row in placed if row.place == 1] == [champion.player]
