from collections import Counter
from random import Random

import msgspec
import pytest

from roshambo.core.habits import Moves, habits_of, habits_page
from roshambo.core.refusals import Refusal
from roshambo.core.rules import GESTURES, Gesture, beats
from tests.support.games import Game

ROCK, PAPER, SCISSORS, LIZARD, SPOCK = Gesture


def findings(habits):
    return {"favourite": habits.favourite} | {
        outcome: moves.habit for outcome, moves in habits.after.items()
    }


def against_rock(picks):
    return [(pick, ROCK) for pick in picks]


def test_habits_encode_to_the_shape_in_the_protocol():
    throws = [(ROCK, SCISSORS)] * 8 + [(ROCK, PAPER), (PAPER, PAPER), (ROCK, ROCK)]
    assert msgspec.json.decode(msgspec.json.encode(habits_of(throws, "classic"))) == {
        "throws": 11,
        "enough": True,
        "gestures": {"rock": 10, "paper": 1, "scissors": 0},
        "favourite": "rock",
        "after": {
            "win": {"stay": 8, "up": 0, "down": 0, "habit": "stay", "needed": 0},
            "loss": {"stay": 0, "up": 1, "down": 0, "habit": None, "needed": 3},
            "tie": {"stay": 0, "up": 0, "down": 1, "habit": None, "needed": 3},
        },
        "needed": 0,
    }


@pytest.mark.parametrize("count", [0, 1, 9])
def test_too_few_throws_are_counted_but_nothing_is_claimed(count):
    habits = habits_of([(ROCK, SCISSORS)] * count, "five")
    assert (habits.enough, habits.needed) == (False, 10 - count)
    assert habits.gestures == {ROCK: count, PAPER: 0, SCISSORS: 0, LIZARD: 0, SPOCK: 0}
    assert set(findings(habits).values()) == {None}


@pytest.mark.parametrize(("rocks", "favourite"), [(6, None), (7, None), (8, ROCK)])
def test_a_favourite_in_ten_throws_takes_eight(rocks, favourite):
    # Some gesture comes up 7 times in 10 for 5.9% of random players, and 8 times for 1.0%.
    habits = habits_of(against_rock([ROCK] * rocks + [PAPER] * (10 - rocks)), "classic")
    assert habits.enough
    assert habits.favourite == favourite


@pytest.mark.parametrize(("gestures", "fewest"), [("classic", 4), ("five", 5)])
@pytest.mark.parametrize(
    ("outcome", "other"), [("win", SCISSORS), ("loss", PAPER), ("tie", ROCK)], ids=str
)
@pytest.mark.parametrize("following", [ROCK, PAPER, SCISSORS])
def test_a_move_made_every_time_is_a_habit_or_too_few_to_tell(
    gestures, fewest, outcome, other, following
):
    def aside(own):
        """A throw with some other outcome."""
        wins = next(each for each in (ROCK, PAPER, SCISSORS) if beats(own, each))
        return own, wins if outcome == "tie" else own

    for count in range(fewest + 2):
        throws = [aside(ROCK)] * 10 + [(ROCK, other), aside(following)] * count
        moves = habits_of(throws, gestures).after[outcome]
        assert moves.needed == (0 if moves.habit else fewest - count)
        assert moves.habit or moves.needed > 0


def test_two_gestures_used_equally_often_make_no_favourite():
    assert habits_of(against_rock([ROCK, PAPER] * 50), "classic").favourite is None


@pytest.mark.parametrize("gestures", GESTURES)
def test_each_outcome_shows_its_own_habit(gestures):
    rng, allowed = Random(1), GESTURES[gestures]
    throws, own = [], ROCK
    for _ in range(90):
        other = rng.choice(allowed)
        throws.append((own, other))
        if own == other:
            own = rng.choice([pick for pick in allowed if beats(own, pick)])
        elif beats(other, own):
            own = rng.choice([pick for pick in allowed if beats(pick, own)])
    found = findings(habits_of(throws, gestures))
    assert (found["win"], found["loss"], found["tie"]) == ("stay", "up", "down")


def test_among_five_gestures_staying_stands_out_sooner_than_moving():
    ring = [ROCK, SPOCK, PAPER, LIZARD, SCISSORS]
    picks = [ring[(throw // 2) % 5] for throw in range(21)]
    ties = habits_of([(pick, pick) for pick in picks], "five").after["tie"]
    assert ties == Moves(stay=10, up=10, down=0, habit="stay")


@pytest.mark.parametrize("gestures", GESTURES)
def test_a_random_player_is_seldom_told_of_a_habit(gestures):
    rng, allowed = Random(1), GESTURES[gestures]
    alarms = Counter()
    for _ in range(600):
        throws = [(rng.choice(allowed), rng.choice(allowed)) for _ in range(30)]
        alarms.update(name for name, it in findings(habits_of(throws, gestures)).items() if it)
    assert 0 < max(alarms.values()) <= 0.05 * 600


def test_a_very_long_match_names_the_stronger_of_two_certain_leanings():
    throws = against_rock([ROCK] * 4900 + [LIZARD] * 5100)
    assert habits_of(throws, "five").favourite == LIZARD


def test_a_gesture_or_set_that_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="one of rock, paper, scissors, not 'spock'"):
        habits_of([(ROCK, "spock")], "classic")
    with pytest.raises(ValueError, match="one of classic, five, not 'seven'"):
        habits_of([], "seven")


def counts(game, series=None):
    seats = habits_page(game.room, series).seats
    return [each and (each.throws, each.undone, each.late) for each in seats]


def test_a_rooms_habits_say_how_many_rounds_were_undone_and_left_out():
    game = Game("sam", "ana", best_of=None, clock=10).play("AB")
    game.agree("undo")
    game.throw(sam="rock")
    game.wait(10)
    assert counts(game) == [(2, 1, 1)] * 2


def test_a_results_habits_stay_as_they_were_whatever_follows():
    game = Game("sam", "ana", best_of=1).play("TA")
    then = habits_page(game.room, 1)
    game.agree("rematch")
    game.play("T").do("ana", "leave")
    game.do("bo", "join")
    assert habits_page(game.room, 1) == then
    assert (counts(game, 1), counts(game)) == ([(2, 0, 0)] * 2, [(3, 0, 0), (0, 0, 0)])
    with pytest.raises(Refusal, match="Series 2 has no result"):
        habits_page(game.room, 2)


def test_on_one_phone_each_seat_has_its_own_habits():
    game = Game("sam", mode="local")
    game.do("sam", "pick", gesture="rock", seat=0)
    game.do("sam", "pick", gesture="paper", seat=1)
    assert [each.gestures[ROCK] for each in habits_page(game.room).seats] == [1, 0]
