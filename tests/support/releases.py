"""The last release, taken from git history, to run beside today's code."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

from tests.support.processes import Server

LAST_RELEASE = "dedde11"
_ROOT = Path(__file__).parents[2]


def unpack_last_release(folder):
    """Give the environment in which Python imports it as `roshambo`."""
    command = [
        "git",
        "archive",
        "--prefix=roshambo/",
        LAST_RELEASE,
        "client",
        "core",
        "server",
        "web",
    ]
    archive = subprocess.run(command, cwd=_ROOT, check=True, stdout=subprocess.PIPE).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return {"PYTHONPATH": str(folder)}


class ReleasedServer(Server):
    def __init__(self, folder, *options, env=None, **named):
        super().__init__(folder, *options, env=unpack_last_release(Path(folder) / "code"), **named)
        self.command[:1] = sys.executable, "-c", "from roshambo.server.cli import main; main()"
