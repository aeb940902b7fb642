"""What Roshambo is held to. A target is judged only if the runs that it needs were made."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from statistics import median

from .workloads import SOCKET_STEPS


@dataclass(frozen=True)
class Target:
    what: str
    workload: str
    measure: Callable
    """Takes a series for each of `servers`."""
    form: str
    servers: tuple[str, ...] = ("roshambo",)
    least: float = -inf
    most: float = inf

    @property
    def goal(self):
        bounds = ("at least", self.least), ("at most", self.most)
        return ", ".join(f"{word} {bound:g}" for word, bound in bounds if abs(bound) < inf)


def _median(what, workload, figure, form, server="roshambo", **bounds):
    return Target(what, workload, lambda series: series[figure], form, (server,), **bounds)


def _ratio(what, figure, *servers, **bounds):
    def turn_by_turn(one, other):
        return median(a[figure] / b[figure] for a, b in zip(one.runs, other.runs, strict=True))

    return Target(what, "busy", turn_by_turn, "{:.2f}x", servers, **bounds)


def _off_the_line(series):
    """How far the memory that any one step added is from the average step's, in per cent."""
    sizes = [0, *(series[f"mb_at_{size}"] for size in SOCKET_STEPS)]
    average = sizes[-1] / len(SOCKET_STEPS)
    return max(abs((after - before) / average - 1) for before, after in pairwise(sizes)) * 100


def _ageing(series):
    return abs(series["old_us"] / series["young_us"] - 1) * 100


_MS, _RATE = "{:.1f} ms", "{:,.0f} rounds/s"
_SPLIT = "roshambo-split"
TARGETS = [
    _ratio("Rounds a second, against lean Socket.IO", "rate", "roshambo", "lean-socketio", least=1),
    _ratio("Rounds a second, against lean Colyseus", "rate", "roshambo", "lean-colyseus"),
    _ratio("Rounds a second, against Socket.IO", "rate", "roshambo", "socketio", least=1),
    _ratio("Rounds a second, against boardgame.io", "rate", "roshambo", "boardgame", least=2.5),
    _ratio("Rounds a second, against Colyseus", "rate", "roshambo", "colyseus"),
    _ratio("Rounds a second, against bare Starlette", "rate", "roshambo", "ceiling"),
    _ratio("Rounds a second, against stock uvicorn", "rate", "roshambo", "roshambo-stock"),
    _ratio("CPU a round, two workers against one", "cpu_us", _SPLIT, "roshambo", most=1.5),
    _ratio("CPU a round, a replica against none", "cpu_us", "roshambo-replica", "roshambo"),
    _median("2,000 rooms: p99", "paced", "p99", _MS, most=25),
    _median("2,000 rooms: memory a socket", "paced", "socket_kb", "{:.1f} KB", most=28),
    Target("16,000 sockets: errors", "sockets", lambda series: len(series.errors), "{}", most=0),
    Target("16,000 sockets: memory off a line by", "sockets", _off_the_line, "{:.0f}%", most=20),
    _median("5,000 spectators: the players' p99", "crowd", "p99", _MS, most=25),
    _median("5,000 spectators: the last to see", "crowd", "last_spectator", _MS, most=250),
    _median(
        "10,000, on two workers that share a core", "crowd", "last_spectator", _MS, _SPLIT, most=250
    ),
    Target("Round 9,000: cost differs from round 10 by", "long", _ageing, "{:.0f}%", most=20),
    _median("Loading it cold: others' longest wait", "long", "worst", _MS, most=20),
    _median("SQLite", "busy", "rate", _RATE, "roshambo-sqlite"),
    _median("Redis with fsync", "busy", "rate", _RATE, "roshambo-fsync"),
    _ratio("Redis with fsync, against Socket.IO", "rate", "roshambo-fsync", "socketio-fsync"),
]


def judge(results):
    verdicts = []
    for target in TARGETS:
        series = [results.get(target.workload, {}).get(server) for server in target.servers]
        if None in series:
            continue
        if any(each.errors for each in series):
            measured, verdict = "a run failed", "missed"
        else:
            value = target.measure(*series)
            measured = target.form.format(value)
            met = target.least <= value <= target.most
            verdict = ("met" if met else "missed") if target.goal else "stated"
        verdicts.append(
            {
                "what": target.what,
                "measured": measured,
                "goal": target.goal,
                "verdict": verdict,
                "doubtful": any(each.doubts for each in series),
            }
        )
    return verdicts
