import os
import stat

import pytest

from roshambo.client.terminal.seats import MOST, Seats, new_seat

ROOM = "https://example.org/r/K7M2QX"


@pytest.fixture
def seats(tmp_path):
    return Seats(tmp_path / "seats")


def keep(seats, name, link=ROOM):
    with seats.sit_in(seat := new_seat((link,), name)) as kept:
        assert kept
    return seat


def test_a_seat_is_found_by_its_room_and_name_and_no_other_server_gets_it(seats):
    sam, _ = keep(seats, "Sam"), keep(seats, "Ana")
    assert seats.named(ROOM, "SAM") == sam
    assert seats.named(ROOM, "Bo") is None
    assert seats.named("https://example.com/r/K7M2QX", "Sam") is None


def test_a_seat_that_an_earlier_release_saved_is_found(seats):
    seats.folder.mkdir()
    saved = f'{{"links":["{ROOM}"],"name":"Sam","token":"{"9c1f" * 8}"}}'
    (seats.folder / "0123456789abcdef.json").write_text(saved)
    assert seats.named(ROOM, "Sam").token == "9c1f" * 8


def test_only_its_owner_can_read_a_seat(seats):
    keep(seats, "Sam")
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (seats.folder, *seats.folder.iterdir())]
    assert modes == [0o700, 0o600]


def test_a_seat_is_not_idle_while_a_terminal_sits_in_it(seats):
    sam = keep(seats, "Sam")
    with seats.sit_in(sam):
        assert seats.idle(ROOM) == []
    assert seats.idle(ROOM) == [sam]


def test_the_oldest_seats_make_way(seats):
    keep(seats, "Oldest")
    os.utime(next(seats.folder.iterdir()), (0, 0))
    for number in range(MOST):
        keep(seats, str(number))
    assert {seat.name for seat in seats.idle(ROOM)} == {str(number) for number in range(MOST)}


@pytest.mark.parametrize(
    "content", [b"", b'{"links": [', b"[]", b'{"links": ["\xff"]}', b'{"token": "short"}']
)
def test_a_corrupt_file_costs_no_other_seat(seats, content):
    sam = keep(seats, "Sam")
    (seats.folder / "corrupt.json").write_bytes(content)
    assert seats.idle(ROOM) == [sam]


def test_a_folder_that_cannot_be_written_is_reported_and_not_raised(seats):
    seats.folder.write_text("A file is in the way.")
    with seats.sit_in(new_seat((ROOM,), "Sam")) as kept:
        assert not kept
    assert seats.idle(ROOM) == []
