"""Which runs each scenario needs, and the order that they are made in."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from . import workloads
from .servers import CLUSTER_SIZES, SETUPS


@dataclass(frozen=True)
class Trial:
    workload: Callable
    server: str
    seconds: float
    repeats: int = 3


TURNS = 4
"""A shared machine's speed can halve for seconds at a time. So the busy servers are all started,
and then take short turns, in which neighbours meet the same machine."""


def _busy(*servers):
    return [Trial(workloads.busy, server, seconds=2) for server in servers]


SCENARIOS = {
    "split": _busy("roshambo-split", "roshambo"),
    "busy": _busy("roshambo", "socketio", "boardgame", "colyseus", "ceiling"),
    "lean": _busy("roshambo", "lean-socketio", "lean-colyseus"),
    "stock": _busy("roshambo", "roshambo-stock"),
    "replica": _busy("roshambo", "roshambo-replica", "roshambo-unconfirmed"),
    "sqlite": _busy("roshambo-sqlite"),
    "fsync": _busy("roshambo-fsync", "socketio-fsync"),
    "paced": [
        Trial(workloads.paced, "roshambo", 8),
        *(
            Trial(workloads.paced, server, 8, repeats=1)
            for server in ("socketio", "colyseus", "ceiling")
        ),
    ],
    "replica-paced": [
        Trial(workloads.paced, server, 8) for server in ("roshambo", "roshambo-replica")
    ],
    "cluster": [
        Trial(workloads.shared, f"roshambo-cluster-{count}", 8, repeats=1)
        for count in CLUSTER_SIZES
    ],
    # Long enough for every socket's keep-alive ping to fall inside it.
    "sockets": [Trial(workloads.sockets, "roshambo", 20, repeats=1)],
    "crowd": [Trial(workloads.crowd, server, 12) for server in ("roshambo-split", "roshambo")],
    "long": [Trial(workloads.long, "roshambo", 1)],
}

_ROSHAMBO_ONLY = workloads.crowd, workloads.long, workloads.shared
"""The peers have no spectators, no history to load, and no cluster."""


def heats_of(scenarios, servers=None, seconds=None, repeats=None):
    """Every run, in order, in heats. A heat's servers are fresh, and stay up until it ends."""
    by_workload = {}
    for trial in (trial for name in scenarios for trial in SCENARIOS[name]):
        trial = replace(trial, seconds=seconds or trial.seconds, repeats=repeats or trial.repeats)
        for server in servers or [trial.server]:
            if not (SETUPS[server].peer and trial.workload in _ROSHAMBO_ONLY):
                trials = by_workload.setdefault(trial.workload, {})
                trials.setdefault(server, replace(trial, server=server))
    heats = []
    for workload, trials in by_workload.items():
        for repeat in range(max(each.repeats for each in trials.values())):
            due = [trial for trial in trials.values() if repeat < trial.repeats]
            heats += [due * TURNS] if workload is workloads.busy else [[trial] for trial in due]
    return heats
