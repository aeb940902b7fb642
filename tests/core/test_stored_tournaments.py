"""A recorded tournament must open for ever. Add recordings; never edit one."""

import json
from functools import reduce
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from roshambo.core.tournament.events import Event
from roshambo.core.tournament.evolve import evolve
from roshambo.core.tournament.reports import table
from roshambo.core.tournament.state import Tournament
from roshambo.server.rooms.games import TOURNAMENT
from tests.core.test_stored_rooms import assert_includes
from tests.support.halls import Knockout

LOGS = sorted(Path(__file__).with_name("stored_tournaments").glob("*.log"))


def recorded(log=LOGS[0]):
    return [event for line in log.read_bytes().splitlines() for event in TOURNAMENT.decode(line)]


def test_a_removal_of_format_4_keeps_its_label_and_takes_the_place():
    left = b'{"type":"left","player":4,"removed":true,"label":"Entfernt (4)"}'
    events = recorded() + TOURNAMENT.decode(
        b'{"kind":"tournament","format":4,"events":[%s]}' % left
    )
    last = table(reduce(evolve, events, Tournament("K7M2QX")))[-1]
    assert (last.label, last.place) == ("Entfernt (4)", None)


def test_a_game_that_was_played_again_comes_back():
    first = table(reduce(evolve, recorded(), Tournament("K7M2QX")), 1)
    assert [(row.place, row.player) for row in first[:3]] == [(1, 3), (2, 2), (3, 6)]


def test_every_event_has_been_recorded():
    assert {type(event) for log in LOGS for event in recorded(log)} == set(get_args(Event))


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_a_recorded_tournament_opens_whole(log):
    hall = Knockout()
    hall.state = reduce(evolve, recorded(log), Tournament("K7M2QX"))
    now = {
        "view": hall.view,
        "matches": hall.matches,
        "standings": [(r.place, r.label, r.points, r.beaten_by) for r in table(hall.state)],
        "me": [hall.me(f"p{number}") for number in range(1, 8)],
    }
    then = json.loads(log.with_suffix(".shown").read_text())
    assert_includes(json.loads(msgspec.json.encode(now)), then)
