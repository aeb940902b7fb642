"""Each level against scripted habits. A habit maps the ring and the history to the next pick."""

import pickle
from collections import Counter
from random import Random
from statistics import fmean

import pytest

from roshambo.core.bots import make_bot
from roshambo.core.bots._expert import Expert
from roshambo.core.bots._simple import payoff
from roshambo.core.rules import GESTURES, RING, Gesture, beats

pytestmark = pytest.mark.parametrize("gestures", GESTURES)


def up(ring, gesture, steps=1):
    return ring[(ring.index(gesture) + steps) % len(ring)]


def favours_rock(ring, history, rng):
    return Gesture.ROCK if rng.random() < 0.6 else rng.choice(ring)


def wins_stays_loses_shifts(ring, history, rng):
    own, other = history[-1]
    return own if beats(own, other) else up(ring, own, -1 if own == other else 1)


def beats_the_last_pick(ring, history, rng):
    return up(ring, history[-1][1])


def copies_the_pick_before_last(ring, history, rng):
    return history[-2][1]


def repeats_a_tune(ring, history, rng):
    tune = (0, 0, 1, 2, 2, 1, 0, 2, 1, 1, 2)
    return ring[tune[len(history) % len(tune)]]


def never_repeats(ring, history, rng):
    return up(ring, history[-1][0], rng.randrange(1, len(ring)))


def play(level, gestures, *habits, throws):
    """The bot's wins minus losses per throw, over the second half of the last habit's throws."""
    ring, rng = RING[gestures], Random(1)
    bot = make_bot(level, gestures, Random(2))
    history = []
    for habit in habits:
        for _ in range(throws):
            pick = bot.pick()
            thrown = habit(ring, history, rng) if len(history) >= 2 else rng.choice(ring)
            bot.observe(pick, thrown)
            history.append((thrown, pick))
    return fmean(beats(b, a) - beats(a, b) for a, b in history[-throws // 2 :])


def shares(bot, gestures):
    counts = Counter(bot.pick() for _ in range(3000))
    return [counts[gesture] / 3000 for gesture in GESTURES[gestures]]


def evenly(gestures):
    size = len(GESTURES[gestures])
    return pytest.approx([1 / size] * size, abs=0.03)


def test_places_on_the_ring_win_as_the_rules_say(gestures):
    ring = RING[gestures]
    for own, one in enumerate(ring):
        for other, another in enumerate(ring):
            assert payoff(own, other, len(ring)) == beats(one, another) - beats(another, one)


def test_easy_is_uniform_whatever_it_has_seen(gestures):
    bot = make_bot("easy", gestures, Random(1))
    for _ in range(100):
        bot.observe("paper", "rock")
    assert shares(bot, gestures) == evenly(gestures)


@pytest.mark.parametrize("seen", ["rock rock rock rock", "rock paper rock scissors paper rock"])
def test_medium_is_uniform_until_a_favourite_is_clear(gestures, seen):
    bot = make_bot("medium", gestures, Random(1))
    for thrown in seen.split():
        bot.observe("paper", thrown)
    assert shares(bot, gestures) == evenly(gestures)


def test_medium_plays_every_counter_to_a_clear_favourite_and_nothing_else(gestures):
    for favourite in GESTURES[gestures]:
        bot = make_bot("medium", gestures, Random(1))
        for _ in range(5):
            bot.observe("paper", favourite)
        counters = {gesture for gesture in GESTURES[gestures] if beats(gesture, favourite)}
        assert {bot.pick() for _ in range(50)} == counters


def test_medium_beats_a_player_with_a_favourite(gestures):
    assert play("medium", gestures, favours_rock, throws=1000) > 0.5


def test_hard_beats_win_stay_lose_shift_and_medium_does_not(gestures):
    assert play("hard", gestures, wins_stays_loses_shifts, throws=60) == 1
    assert play("medium", gestures, wins_stays_loses_shifts, throws=600) < 0.3


def test_hard_follows_a_change_of_habit(gestures):
    def cycles_down(ring, history, rng):
        return up(ring, history[-1][0], -1)

    assert play("hard", gestures, wins_stays_loses_shifts, cycles_down, throws=200) > 0.9


@pytest.mark.parametrize(
    ("habit", "least"),
    [
        (favours_rock, 0.4),
        (wins_stays_loses_shifts, 0.9),
        (beats_the_last_pick, 0.9),
        (copies_the_pick_before_last, 0.9),
        (repeats_a_tune, 0.9),
    ],
)
def test_expert_finds_a_habit(gestures, habit, least):
    assert play("expert", gestures, habit, throws=160) > least


def test_expert_finds_a_player_who_avoids_a_gesture(gestures):
    # The best possible is a half among three gestures, and a quarter among five.
    best = 1 / (len(RING[gestures]) - 1)
    assert play("expert", gestures, never_repeats, throws=800) > 0.4 * best


def test_expert_follows_a_change_of_habit(gestures):
    assert play("expert", gestures, repeats_a_tune, copies_the_pick_before_last, throws=150) > 0.9


def test_expert_retreats_to_chance_from_a_player_who_knows_its_mind(gestures):
    size = len(RING[gestures])
    expert, rng, places = Expert(size), Random(1), range(size)
    for _ in range(100):  # A long winning run must not make it slow to give up.
        expert.observe(1, 0)
    lost = 0
    for _ in range(300):
        chances = expert.chances()
        gains = [sum(chances[own] * payoff(it, own, size) for own in places) for it in places]
        lost += max(gains)
        expert.observe(rng.choices(places, chances)[0], gains.index(max(gains)))
    assert 10 < lost < 25


def test_expert_is_the_same_however_often_it_was_asked_for_a_pick(gestures):
    size, rng = len(RING[gestures]), Random(1)
    live, rebuilt = Expert(size), Expert(size)
    for throws in (1, 7, 32, 45, 100):
        for _ in range(throws):
            own, other = rng.choices(range(size), live.chances())[0], rng.choice((0, 0, 1, 2))
            live.observe(own, other)
            rebuilt.observe(own, other)
        assert live.chances() == rebuilt.chances()


def test_expert_stays_small_and_sharp_in_a_long_match(gestures):
    bot = make_bot("expert", gestures, Random(1))
    for _ in range(1100):  # Past the window that it searches for repeats.
        bot.observe("paper", "rock")
    assert sum(beats(bot.pick(), Gesture.ROCK) for _ in range(100)) >= 98
    assert len(pickle.dumps(bot)) < 170_000
