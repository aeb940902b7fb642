"""Any field, absences and interruptions: it ends, and the bracket agrees with the throws."""

import copy
import random
from collections import Counter
from functools import reduce

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roshambo.core.refusals import Refusal
from roshambo.core.rules import GESTURES, beats
from roshambo.core.seals import seal
from roshambo.core.tournament.board import board_of
from roshambo.core.tournament.evolve import evolve
from roshambo.core.tournament.formats.knockout import slots_for
from roshambo.core.tournament.reports import table
from roshambo.core.tournament.state import Tournament
from roshambo.server.rooms.games import TOURNAMENT
from tests.support.halls import Knockout
from tests.support.walks import SEEDS

COMMANDS = {
    "join": {}, "leave": {}, "rename": {"name": "New"}, "pick": {"gesture": "rock"}, "start": {},
    "pause": {}, "resume": {}, "remove": {"player": 1}, "rematch": {},
}  # fmt: skip


def check_may(hall, person):
    for kind, fields in COMMANDS.items():
        try:
            trial = copy.copy(hall)
            trial.log = []
            has_effect = bool(trial.do(person, kind, **fields))
        except Refusal:
            has_effect = False
            assert kind not in hall.may(person)
        assert has_effect == (kind in hall.may(person)) or kind in ("rename", "remove")


def check_the_open_throw(hall, people, seals):
    playing = [person for pair in hall.pairs for person in pair]
    assert len(playing) == len(set(playing))
    everything = msgspec.json.encode(
        [hall.view, board_of(hall.state, hall.presence), *map(hall.me, people)]
    )
    for player, pick in hall.state.picks.items():
        assert pick.nonce.encode() not in everything
        shown = hall.state.seal_of(player)
        assert seals.setdefault((hall.state.round, player), shown) == shown
    still_in = [me for me in map(hall.me, people) if me.status in ("playing", "waiting")]
    assert len(still_in) == hall.view.left


def check_the_record(hall, size, seals, departed):
    losses, rounds = Counter(), Counter()
    for match in hall.matches:
        players, points, is_void = match["players"], [0, 0], False
        for throw in match["throws"]:
            one, other = throw["picks"]
            is_void = not (one or other)
            if one != other:
                points[0 if one and (not other or beats(one, other)) else 1] += 1
            for player, pick, nonce in zip(players, throw["picks"], throw["nonces"], strict=True):
                rounds[player, throw["round"]] += 1
                if earlier := seals.get((throw["round"], player)):
                    assert seal("K7M2QX", throw["round"], player, pick, nonce) == earlier
        losers = set(players) - {match["winner"]}
        losses.update(losers)
        if (target := hall.view.best_of // 2 + 1) in points:
            assert match["winner"] == players[points.index(target)]
        else:
            assert match["winner"] is None if is_void else losers <= departed
    assert set(losses.values()) <= {1}
    assert set(rounds.values()) <= {1}
    unbeaten = set(range(1, size + 1)) - set(losses) - departed
    assert unbeaten == ({hall.view.champion.player} if hall.view.champion else set())
    places = [row.place for row in table(hall.state)]
    assert (len(places), places.count(1)) == (size, len(unbeaten))


@given(
    size=st.integers(2, 40),
    seed=SEEDS,
    absence=st.sampled_from([0, 0.1, 0.5, 0.9, 1]),
    trouble=st.sampled_from([0, 0.03, 0.2]),
    options=st.fixed_dictionaries(
        {"best_of": st.sampled_from([1, 3]), "gap": st.sampled_from([0, 4])}
    ),
)
def test_it_ends_and_the_record_agrees_with_the_throws(size, seed, absence, trouble, options):
    chance, hall = random.Random(seed), Knockout(size, seed, **options).start()
    people, seals, departed = [f"p{n}" for n in range(1, size + 1)], {}, set()
    absent = {person for person in people if chance.random() < absence}
    for _ in range(500):
        for person in chance.sample(people, size):
            if hall.view.phase == "over":
                break
            if chance.random() < trouble:
                kind, player = (
                    chance.choice(["pause", "resume", "resume", "remove", "leave"]),
                    int(person[1:]),
                )
                hall.do(person if kind == "leave" else "host", kind, player=player)
                departed |= {player} if kind in ("remove", "leave") else set()
            elif hall.me(person).due and person not in absent:
                hall.do(person, "pick", gesture=chance.choice(GESTURES["classic"]))
        check_may(hall, chance.choice([*people, "host", "stranger"]))
        if hall.view.phase == "over":
            break
        check_the_open_throw(hall, people, seals)
        if hall.view.phase == "paused":
            hall.do("host", "resume")
        else:
            hall.wait(chance.choice([4, 10]))
    assert hall.view.phase == "over"
    check_the_record(hall, size, seals, departed)
    stored = [event for entry in hall.log for event in TOURNAMENT.decode(TOURNAMENT.encode(entry))]
    assert reduce(evolve, stored, Tournament("K7M2QX")) == hall.state


@pytest.mark.parametrize("size", [*range(2, 70), 1023, 1025, 5000])
def test_byes_are_in_the_first_stage_and_spread_evenly(size):
    slots = slots_for(range(1, size + 1))
    assert sorted(filter(None, slots)) == list(range(1, size + 1))
    assert size <= len(slots) < 2 * size
    assert all(slots[::2])
    width = len(slots) // 2
    while width > 1:
        byes = [slots[start : start + width].count(0) for start in range(0, len(slots), width)]
        assert max(byes) - min(byes) <= 1
        width //= 2


def test_everyone_is_as_likely_as_anyone_to_get_a_bye():
    byes = Counter()
    for seed in range(600):
        [playing] = Knockout(3, seed).start().pairs
        byes.update({"p1", "p2", "p3"} - set(playing))
    assert all(160 < count < 240 for count in byes.values())
