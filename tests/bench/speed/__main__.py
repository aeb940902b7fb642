"""Measure Roshambo beside its peers: `make bench`. It needs Linux and two quiet cores."""

import contextlib
import json
import os
import resource
import shutil
import signal
import sys
import time
from pathlib import Path

import click

if sys.platform != "linux":
    sys.exit("The benchmark pins processes to cores and reads their clocks, which needs Linux.")

from . import machine
from .plan import SCENARIOS, heats_of
from .report import progress, report
from .results import doubts_about, gather
from .rig import Rig, RunError
from .servers import SETUPS
from .targets import judge
from .workloads import SOCKET_STEPS, crowd, sockets

BUILD = machine.ROOT / "build"
PICTURE = machine.ROOT / "docs" / "performance.png"


def _read_servers(_context, _option, text):
    return text and [click.Choice(list(SETUPS))(name) for name in text.split(",")]


@click.command()
@click.argument("scenarios", nargs=-1, type=click.Choice(list(SCENARIOS)))
@click.option(
    "--servers",
    metavar="A,B",
    callback=_read_servers,
    help=f"In place of each scenario's own: {', '.join(SETUPS)}.",
)
# Any longer, and a busy room could reach its 10,000 throws.
@click.option("--seconds", type=click.FloatRange(1, 30), help="To measure, after the warm-up.")
@click.option("--repeats", type=click.IntRange(1, 25), help="Fresh starts of each server.")
@click.option("--plot", is_flag=True, help="Draw the busy rooms to docs/performance.png.")
@click.option(
    "--profile",
    type=click.Path(dir_okay=False, resolve_path=True, path_type=Path),
    help="Record Roshambo's last run with py-spy: FILE.svg is a flame graph, FILE.json is for "
    "speedscope, and any other has a stack a line.",
)
def main(scenarios, servers, seconds, repeats, plot, profile):
    """Play real matches on loopback, and judge the targets. With no scenario, run them all.

    It fails if a run does, but not for a missed target.
    """
    heats = heats_of(scenarios or SCENARIOS, servers, seconds, repeats)
    trials = [trial for heat in heats for trial in heat]
    if not trials:
        raise click.UsageError("Only Roshambo can run that scenario.")
    if plot and not any(trial.workload.__name__ == "busy" for trial in trials):
        raise click.UsageError("--plot needs the busy scenario.")
    _prepare(trials, profile)

    began, runs = time.monotonic(), []
    hardware, versions = machine.hardware(), machine.versions()
    for heat in heats:
        for run in _run_heat(heat, profile):
            runs.append(run)
            name = f"{run['workload']}, {run['server']}"
            print(f"{len(runs):3}/{len(trials)} {name:22} {progress(run)}", flush=True)

    results = gather(runs)
    verdicts = judge(results)
    print(f"\n{report(results, verdicts, hardware, versions)}")
    record = BUILD / time.strftime("speed-%Y%m%d-%H%M%S.json")
    facts = {"hardware": hardware, "versions": versions, "targets": verdicts, "runs": runs}
    record.write_text(json.dumps(facts, indent=1))
    print(f"That took {time.monotonic() - began:.0f} s. Each run is in build/{record.name}.")
    if any("error" in run for run in runs):
        raise click.ClickException("A run failed." + " Nothing was drawn." * plot)
    if plot:
        from .plot import draw

        draw(results["busy"], hardware, PICTURE)


def _prepare(trials, profile):
    for program in ["node", "npm", "redis-server", "setpriv", "taskset"] + ["py-spy"] * bool(
        profile
    ):
        if not shutil.which(program):
            raise click.ClickException(f"{program} is not installed, or not on the PATH.")
    if machine.SERVER_CORE == machine.LOAD_CORE:
        raise click.ClickException("The benchmark needs two cores.")
    _, files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    needed = SOCKET_STEPS[-1] + 500
    if files < needed and any(trial.workload in (crowd, sockets) for trial in trials):
        raise click.ClickException(
            f"`sockets` and `crowd` need {needed:,} open files; the limit is {files:,}."
        )

    machine.install_packages()
    BUILD.mkdir(exist_ok=True)
    os.sched_setaffinity(0, {machine.LOAD_CORE})
    for number in signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, signal.default_int_handler)


def _run_heat(heat, profile):
    with contextlib.ExitStack() as stack:
        rigs = {
            server: stack.enter_context(contextlib.closing(Rig(SETUPS[server], profile)))
            for server in {trial.server for trial in heat}
        }
        for trial in heat:
            yield _run(trial, rigs[trial.server], profile)


def _run(trial, rig, profile):
    run = {"workload": trial.workload.__name__, "server": trial.server, "seconds": trial.seconds}
    try:
        rig.start()
        run |= trial.workload(rig, trial.seconds)
        if complaints := rig.complaints():
            raise RunError(f"The server logged: {complaints[0]}")
    # A process that fails to start says so by an assertion, with its log.
    except (RunError, AssertionError, OSError) as error:
        return run | {"error": str(error)}
    del run["dues"]
    return run | {"doubts": doubts_about(run) + ["it was being profiled"] * bool(profile)}


if __name__ == "__main__":
    main(prog_name="python -m tests.bench.speed")
