"""Rooms recorded in each format must open for ever. Add recordings; never edit one."""

import json
from functools import reduce
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from roshambo.core.game import Presence
from roshambo.core.history import history_page
from roshambo.core.room.events import Event
from roshambo.core.room.evolve import evolve
from roshambo.core.room.state import Room
from roshambo.core.room.view import view_of
from roshambo.server.rooms.games import ROOM

FOLDER = Path(__file__).with_name("stored_rooms")
LOGS = sorted(FOLDER.glob("*.log"))


def events_in(log):
    return [event for line in log.read_bytes().splitlines() for event in ROOM.decode(line)]


def assert_includes(now, then):
    """A later release may add fields."""
    if isinstance(then, dict):
        for key in then:
            assert_includes(now[key], then[key])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_includes(*pair)
    else:
        assert now == then


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_a_recorded_room_opens_whole(log):
    room = reduce(evolve, events_in(log), Room("K7M2QX"))
    now = {"view": view_of(room, Presence(), 0, ""), "history": history_page(room, 0, 500)}
    then = json.loads(log.with_suffix(".shown").read_text())
    assert_includes(json.loads(msgspec.json.encode(now)), then)


def test_every_event_has_been_recorded():
    assert {type(event) for log in LOGS for event in events_in(log)} == set(get_args(Event))


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_an_entry_that_is_written_again_reads_the_same(log):
    for line in log.read_bytes().splitlines():
        assert ROOM.decode(ROOM.encode(ROOM.decode(line))) == ROOM.decode(line)


def test_a_later_format_is_refused_rather_than_misread():
    with pytest.raises(ValueError, match="format"):
        ROOM.decode(b'{"format": 99, "events": []}')
