"""A recorded tournament must open for ever. Add recordings; never edit one."""

import json
from functools import reduce
from pathlib import Path
from typing import get_args

import msgspec

from roshambo.core.tournament.events import Event, decode_events
from roshambo.core.tournament.evolve import evolve
from roshambo.core.tournament.reports import table
from roshambo.core.tournament.state import Tournament
from tests.core.test_stored_rooms import assert_includes
from tests.support.halls import Knockout

LOG = Path(__file__).with_name("stored_tournaments") / "format-3.log"


def test_a_game_that_was_played_again_comes_back():
    events = [event for line in LOG.read_bytes().splitlines() for event in decode_events(line)]
    first = table(reduce(evolve, events, Tournament("K7M2QX")), 1)
    assert [(row.place, row.player) for row in first[:3]] == [(1, 3), (2, 2), (3, 6)]


def test_a_recording_with_every_event_opens_whole():
    events = [event for line in LOG.read_bytes().splitlines() for event in decode_events(line)]
    assert set(map(type, events)) == set(get_args(Event))
    hall = Knockout()
    hall.state = reduce(evolve, events, Tournament("K7M2QX"))
    now = {
        "view": hall.view,
        "matches": hall.matches,
        "standings": [(r.place, r.label, r.points, r.beaten_by) for r in table(hall.state)],
        "me": [hall.me(f"p{number}") for number in range(1, 8)],
    }
    then = json.loads(LOG.with_suffix(".shown").read_text())
    assert_includes(json.loads(msgspec.json.encode(now)), then)
