"""Prometheus metrics, added up over a server's workers."""

import os
from importlib.metadata import version
from pathlib import Path

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

_build = Gauge("roshambo_build_info", "The release.", ["version"], multiprocess_mode="max")
_build.labels(version("roshambo")).set(1)
sockets = Gauge("roshambo_sockets", "Open WebSockets.", multiprocess_mode="livesum")
rooms = Gauge("roshambo_rooms", "Rooms with anyone in them.", multiprocess_mode="livesum")
rooms_made = Counter("roshambo_rooms_made", "Rooms made.")
rounds = Counter("roshambo_rounds", "Reveals, ties included.")
conflicts = Counter("roshambo_conflicts", "Appends that lost a race and were decided again.")
errors = Counter("roshambo_errors", "Refusals sent to clients.", ["code"])
notifications = Counter("roshambo_notifications", "Notifications, by how they ended.", ["outcome"])
pick_to_reveal = Histogram(
    "roshambo_pick_to_reveal_seconds",
    "From a round's last pick to its reveal being stored and sent.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1),
)


def exposition() -> bytes:
    if not (folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR")):
        return generate_latest(REGISTRY)
    # A killed worker can't take its sockets and rooms off the gauges.
    for gauges in Path(folder).glob("gauge_livesum_*.db"):
        if not _is_alive(int(gauges.stem.rpartition("_")[2])):
            gauges.unlink(missing_ok=True)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _is_alive(pid: int) -> bool:
    if os.name == "nt":
        return True  # There, os.kill would end it.
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True
