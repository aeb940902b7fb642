"""The real `roshambo` command, on a pseudo-terminal or between pipes."""

import os
import re
import signal
import subprocess
import tempfile

import pexpect
import pytest

from tests.support.processes import ROSHAMBO, clean_environment, wait_until

_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def environment(home, **extra):
    inherited = {k: v for k, v in clean_environment().items() if "COLOR" not in k}
    state = {"HOME": str(home), "XDG_STATE_HOME": str(home / "state")}
    return inherited | state | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | extra


def _heed_ctrl_c():
    """Tests that a shell runs in the background would otherwise pass on its indifference."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    """With a `script`, input is a file of those lines. With `tty`, a person is at the keys."""

    def __init__(self, home, *arguments, script=None, tty=False, env=None):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._read = 0
        self.tty = self.process = None
        env = environment(home, **(env or {}))
        if tty:
            self.tty = pexpect.spawn(
                ROSHAMBO, list(arguments), env=env, dimensions=(40, 80), preexec_fn=_heed_ctrl_c
            )
            self.tty.logfile_read, self.tty.delaybeforesend = self._log, None
            return
        self._script = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._script.write(script.encode() if isinstance(script, str) else script or b"")
        self._script.seek(0)
        self.process = subprocess.Popen(
            [ROSHAMBO, *arguments],
            env=env,
            stdin=subprocess.PIPE if script is None else self._script,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            bufsize=0,
            preexec_fn=_heed_ctrl_c,
        )

    @property
    def raw(self):
        if self.tty:
            self.tty.expect([pexpect.TIMEOUT, pexpect.EOF], timeout=0.01)
        return os.pread(self._log.fileno(), 10**8, 0).decode(errors="replace")

    @property
    def text(self):
        return _ESCAPES.sub("", self.raw)

    @property
    def unread(self):
        """What is left of the script."""
        return os.pread(self._script.fileno(), 10**6, self._script.tell()).decode()

    def sees(self, *texts):
        """Wait for each in turn, after whatever was seen before."""
        for words in texts:
            try:
                wait_until(lambda words=words: words in self.text[self._read :], words)
            except AssertionError:
                pytest.fail(f"Expected {words!r} after:\n{self.text[self._read :][-3000:]}")
            self._read = self.text.index(words, self._read) + len(words)
        return self

    def types(self, line, end="\n"):
        if self.tty:
            self.tty.send(line + end)
        else:
            self.process.stdin.write((line + end).encode())
        return self

    def status(self):
        """Wait for the program to end, which it must do without a traceback."""
        if self.tty:
            self.tty.expect(pexpect.EOF, timeout=30)
            status = self.tty.wait()
        else:
            status = self.process.wait(60)
        assert "Traceback" not in self.text, self.text
        return status

    def close(self):
        if self.tty:
            self.tty.close(force=True)
        else:
            with self.process:
                self.process.kill()
            self._script.close()
        self._log.close()
