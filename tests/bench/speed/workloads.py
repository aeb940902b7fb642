"""What is played in one run. Each takes a started rig and seconds to measure, and gives figures.

Times are in milliseconds, and a kilobyte is 1,000 bytes.
"""

import time
from statistics import median

BUSY_ROOMS = 200
PACED_ROOMS, PACED_RATE = 2000, 500
SOCKET_STEPS = (4000, 8000, 12_000, 16_000)
HUMAN_PERIOD = 10
"""Seconds from one round of a room to its next."""
SPECTATORS = 5000
"""For each worker."""
OLD_ROUND, YOUNG_ROUND = 9000, 10

_WARM_UP = 3
_THINK = 100
"""From a paced round's first pick to its second."""
_BLOCKS, _BLOCK_ROUNDS = 40, 20
"""The old room ends at round 9,800, inside a room's 10,000 throws."""


def busy(rig, seconds):
    if rig.loads:  # A later turn, which need only get back up to speed.
        return _play(rig, rig.loads[0], seconds, warm_up=2)
    load = rig.load()
    load.ask("open", rooms=BUSY_ROOMS)
    return _play(rig, load, seconds)


def paced(rig, seconds):
    load, empty = rig.load(), rig.memory()
    load.ask("open", rooms=PACED_ROOMS)
    figures = _play(rig, load, seconds, rate=PACED_RATE, think=_THINK)
    return figures | {"socket_kb": (rig.memory() - empty) / (2 * PACED_ROOMS) / 1000}


def shared(rig, seconds):
    """The same load whatever the number of primaries, to show what falls to each."""
    load = rig.load()
    load.ask("open", rooms=PACED_ROOMS)
    return _play(rig, load, seconds, rate=PACED_RATE, think=_THINK)


def sockets(rig, seconds):
    load, empty = rig.load(), rig.memory()
    grown, rooms = {}, 0
    for size in SOCKET_STEPS:
        load.ask("open", rooms=size // 2 - rooms)
        load.ask("rounds", count=1, start=rooms)
        rooms = size // 2
        grown[f"mb_at_{size}"] = (rig.memory() - empty) / 1e6
    figures = _play(rig, load, seconds, rate=rooms / HUMAN_PERIOD, think=_THINK)
    return figures | grown | {"socket_kb": (rig.memory() - empty) / (2 * rooms) / 1000}


def crowd(rig, seconds):
    # The spectators have a process of their own, which gives way to the players'.
    players, spectators = rig.load(), rig.load(niceness=5)
    room = players.ask("open", rooms=1)
    spectators.ask("watch", room=room, spectators=SPECTATORS * rig.setup.workers)
    # The second pick comes while the first is still on its way round the crowd: the hard case.
    figures = _play(rig, players, seconds, rate=1, think=10)
    dues = figures["dues"]
    seen = spectators.ask("seen", round=max(map(int, dues)))
    waits = [seen[round] - due for round, due in dues.items()]
    return figures | {"last_spectator": median(waits), "slowest_reveal": max(waits)}


def long(rig, seconds):
    load = rig.load()
    old_room = load.ask("open", rooms=1)
    load.ask("open", rooms=_BLOCKS)
    load.ask("rounds", count=OLD_ROUND - 1, start=0, stop=1)
    load.ask("rounds", count=YOUNG_ROUND - 1, start=1)
    # Short blocks in turn, so that any drift in the machine falls on both alike.
    old = young = 0
    for block in range(1, _BLOCKS + 1):
        old += _cost_of_block(rig, load, 0) / _BLOCKS
        young += _cost_of_block(rig, load, block) / _BLOCKS

    # A cold load stalls others by no more than the longest that any of their picks then waits.
    rig.restart_workers()
    others = rig.load()
    others.ask("open", rooms=BUSY_ROOMS)
    calm = _play(rig, others, seconds, warm_up=1, rate=PACED_RATE, think=_THINK)
    others.ask("play", rate=PACED_RATE, think=_THINK)
    time.sleep(0.3)
    with rig.window(others) as figures:
        loading = others.ask("watch", room=old_room, spectators=1)
        time.sleep(0.1)
    return figures | {
        "old_us": old,
        "young_us": young,
        "cold_load": loading,
        "calm_worst": calm["worst"],
    }


def _play(rig, load, seconds, warm_up=_WARM_UP, **pace):
    load.ask("play", **pace)
    time.sleep(warm_up)
    with rig.window(load) as figures:
        time.sleep(seconds)
    return figures


def _cost_of_block(rig, load, room):
    """Microseconds of CPU a round."""
    before = rig.cpu_seconds()
    load.ask("rounds", count=_BLOCK_ROUNDS, start=room, stop=room + 1)
    return (rig.cpu_seconds() - before) / _BLOCK_ROUNDS * 1e6
