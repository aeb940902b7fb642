"""SQLite's folder on a disk that is full or read-only, and shared with a second process."""

import asyncio
import contextlib
import subprocess

import pytest

from roshambo.server.stores.sqlite import database, files
from roshambo.server.stores.sqlite.store import SqliteStore
from roshambo.server.stores.store import NO_HEAD, Entry, Unavailable
from tests.support.processes import ROSHAMBO, Server, clean_environment

OWN_MOUNTS = "unshare", "--map-root-user", "--mount", "sh", "-c"
FAULTS = {
    "is full": "cat /dev/zero > disk/filler 2> /dev/null",
    "Make it writable": "mount -o remount,ro,bind disk",
}


@pytest.mark.parametrize("stop", [Server.terminate, Server.kill])
@pytest.mark.parametrize("words", FAULTS)
def test_a_full_or_read_only_disk_is_named_and_can_be_exported(start, words, stop):
    if subprocess.run(["sh", "-c", "unshare --map-root-user --mount true"]).returncode:
        pytest.skip("This system lets no test mount a small disk of its own")
    server = start(Server)
    code = server.new_room()
    # This write follows those of start-up. One that was cut short would leave space in the journal.
    server.get("/readyz")
    stop(server)  # A kill leaves the room in the journal.
    script = f"""
        mkdir disk && mount -t tmpfs -o size=16m none disk && cp data/rooms.sqlite3* disk || exit
        {FAULTS[words]}
        "$0" rooms export --data disk && "$0" serve --host 127.0.0.1 --port 0 --data disk
    """
    done = subprocess.run(
        [*OWN_MOUNTS, script, ROSHAMBO],
        cwd=server.folder,
        env=clean_environment(),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert code in done.stdout, done.stderr
    assert (done.returncode, done.stderr.count("\n"), words in done.stderr) == (1, 1, True)


async def test_no_commit_or_checkpoint_meets_another_processs(tmp_path, monkeypatch):
    """That is what SQLite's WAL-reset bug needs. It can't be provoked, so this holds the lock."""
    monkeypatch.setattr(database, "COMMAND_WAIT", 0.05)
    store, entry = SqliteStore(tmp_path, is_server=False), Entry("0" * 16, b"{}")
    journal = tmp_path / files.JOURNAL
    with contextlib.closing(files.WriteLock(tmp_path, 1)) as other, other:
        held = journal.read_bytes()
        tries = store.append("XXXXXX", NO_HEAD, entry, 60), store.purge()
        failures = await asyncio.gather(*tries, return_exceptions=True)
        assert ([*map(type, failures)], journal.read_bytes()) == ([Unavailable] * 2, held)
    assert await store.append("XXXXXX", NO_HEAD, entry, 60)
    await store.purge()
    assert journal.read_bytes() == b""
    await store.close()
