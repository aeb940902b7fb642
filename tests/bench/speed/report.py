"""The results, as Markdown tables that also line up in a terminal."""

from .workloads import SOCKET_STEPS

_COLUMNS = {
    "rate": ("Rounds/s", ",.0f"),
    "cpu_us": ("CPU a round, µs", ",.0f"),
    "redis_us": ("Redis's part", ",.0f"),
    "primary_us": ("The busiest primary's CPU a round, µs", ",.0f"),
    "primary_commands": ("Its commands a round", ".1f"),
    "p50": ("p50, ms", ".1f"),
    "p99": ("p99, ms", ".1f"),
    "worst": ("Longest wait, ms", ".1f"),
    "frame_bytes": ("Frame, B", ",.0f"),
    "socket_kb": ("KB a socket", ".1f"),
    "last_spectator": ("Last spectator, ms", ".0f"),
    "slowest_reveal": ("In the slowest round", ".0f"),
    "young_us": ("Round 10, µs", ",.0f"),
    "old_us": ("Round 9,000, µs", ",.0f"),
    "cold_load": ("Cold load, ms", ".0f"),
    "calm_worst": ("The same when calm", ".1f"),
    "server_share": ("Server", ".0%"),
    "load_share": ("Load", ".0%"),
} | {f"mb_at_{size}": (f"MB at {size:,}", ".0f") for size in SOCKET_STEPS}

_WAITS, _SHARES = ["p50", "p99"], ["server_share", "load_share"]
_TABLES = {
    "busy": ("200 busy rooms", ["rate", "cpu_us", "redis_us", *_WAITS, "frame_bytes", *_SHARES]),
    "paced": (
        "2,000 rooms at 500 rounds a second",
        ["rate", "cpu_us", *_WAITS, "worst", "socket_kb", *_SHARES],
    ),
    "shared": (
        "The same on a cluster",
        ["rate", "primary_commands", "primary_us", "redis_us", *_WAITS, *_SHARES],
    ),
    "sockets": (
        "16,000 sockets at a human pace",
        ["rate", *_WAITS, *(f"mb_at_{size}" for size in SOCKET_STEPS), "socket_kb", *_SHARES],
    ),
    "crowd": (
        "One room with 5,000 spectators a worker",
        [*_WAITS, "last_spectator", "slowest_reveal", *_SHARES],
    ),
    "long": ("A long room", ["young_us", "old_us", "cold_load", "worst", "calm_worst"]),
}
_WITHOUT_SPREAD = {"redis_us", "frame_bytes", *_SHARES}


def progress(run):
    """One run, in a line."""
    if "error" in run:
        return f"failed: {run['error']}"
    figures = (
        f"{run['rate']:,.0f} rounds/s, {run['cpu_us']:,.0f} µs a round, p99 {run['p99']:.1f} ms"
    )
    return "; ".join([figures, *run["doubts"]])


def report(results, verdicts, hardware, versions):
    parts = [_workload(name, servers.values()) for name, servers in results.items()]
    rows = [
        [each["what"], each["measured"], each["goal"], each["verdict"] + " ?" * each["doubtful"]]
        for each in verdicts
    ]
    if rows:
        parts.append("## Targets\n\n" + _table(["What", "Measured", "Target", "Verdict"], rows))
    parts.append(
        "Figures are medians, with the least and the most in brackets. Server and Load are shares "
        "of a core.\nA ? marks a verdict that rests on a doubtful run."
    )
    parts.append(f"{hardware}\n" + ", ".join(f"{name} {each}" for name, each in versions.items()))
    return "\n\n".join(parts)


def _workload(name, all_series):
    title, figures = _TABLES[name]
    rows = [
        [series.label, str(len(series.runs)), *(_cell(series, figure) for figure in figures)]
        for series in all_series
        if series.runs
    ]
    notes = [
        f"- {series.label}: {note}"
        for series in all_series
        for note in [*series.errors, *sorted(series.doubts)]
    ]
    table = _table(["", "Runs", *(_COLUMNS[figure][0] for figure in figures)], rows)
    return "\n\n".join(filter(None, [f"## {title}", table, "\n".join(notes)]))


def _cell(series, figure):
    form = _COLUMNS[figure][1]
    least, most = (format(value, form) for value in series.spread(figure))
    spread = "" if least == most or figure in _WITHOUT_SPREAD else f" ({least}-{most})"
    return format(series[figure], form) + spread


def _table(heads, rows):
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    return "\n".join(
        "| " + " | ".join(map(str.ljust, row, widths)) + " |"
        for row in [heads, ["-" * width for width in widths], *rows]
    )
