"""The `roshambo` command on a pseudo-terminal or between pipes: in a thread, or as a process."""

import asyncio
import contextlib
import os
import re
import signal
import subprocess
import tempfile
import termios
import threading
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from unittest import mock

import click
import pytest
from prompt_toolkit.application import create_app_session

from roshambo.client import commands
from roshambo.client.terminal import app
from tests.support.processes import ROSHAMBO, clean_environment, wait_until

_OUTPUT = re.compile(r"\x1b\[(\??\d*)[0-?]*[ -/]*([@-~])|([\r\n\b\a])|([^\x1b\r\n\b\a]+)")


def play_back(output):
    """What a terminal shows in the end, and each row as it stood whenever it had been drawn."""
    rows, drawn, x, y, is_fresh = defaultdict(str), [], 0, 0, False
    for number, move, control, text in _OUTPUT.findall(output):
        ends_a_frame = (number, move) == ("?7", "h")
        if is_fresh and (control in ("\n", "\a") or move in ("A", "B", "J") or ends_a_frame):
            drawn.append(rows[y] + "\n")
            is_fresh = False
        steps = int(number) if number.isdigit() else 1
        match move or control:
            case "":
                rows[y] = rows[y][:x].ljust(x) + text + rows[y][x + len(text) :]
                x, is_fresh = x + len(text), True
            case "\a":
                drawn.append("\a")
            case "\r":
                x = 0
            case "\n" | "A" | "B":
                y += -steps if move == "A" else steps
            case "\b" | "C" | "D":
                x += steps if move == "C" else -steps
            case "K":
                rows[y], is_fresh = rows[y][:x], True
            case "J":
                rows[y] = rows[y][:x]
                rows |= {below: "" for below in rows if below > y}
    return "\n".join(rows[row] for row in sorted(rows)), "".join(drawn)


class Terminal:
    """With a `script`, input is a file of those lines. With `tty`, a person is at the keys."""

    def __init__(self, *arguments, script=None, tty=False):
        self.tty = tty
        self._raw = b""
        self._seen = 0
        self.display, output = os.openpty() if tty else os.pipe()
        if tty:
            termios.tcsetwinsize(output, (40, 80))
            keys, self._keyboard = os.dup(output), os.dup(self.display)
        elif script is None:
            keys, self._keyboard = os.pipe()
        else:
            with tempfile.TemporaryFile() as file:
                file.write(script.encode() if isinstance(script, str) else script)
                file.seek(0)
                keys, self._keyboard = os.dup(file.fileno()), os.dup(file.fileno())
        self._reader = threading.Thread(target=self._read)
        self._reader.start()
        stdin, stdout = os.fdopen(keys, encoding="utf-8"), os.fdopen(output, "w", encoding="utf-8")
        self._start(arguments, stdin, stdout)

    @property
    def raw(self):
        return self._raw.decode(errors="replace")

    @property
    def text(self):
        """All that has been shown, in order."""
        return play_back(self.raw)[1] if self.tty else self.raw

    @property
    def screen(self):
        """What has not been erased."""
        return play_back(self.raw)[0]

    @property
    def unread(self):
        """What is left of the script."""
        return os.pread(self._keyboard, 10**6, os.lseek(self._keyboard, 0, os.SEEK_CUR)).decode()

    def sees(self, *texts):
        """Wait for each in turn, after whatever was seen before."""
        for words in texts:
            try:
                wait_until(lambda words=words: words in self.text[self._seen :], words)
            except AssertionError:
                pytest.fail(f"Expected {words!r} after:\n{self.text[self._seen :][-3000:]}")
            self._seen = self.text.index(words, self._seen) + len(words)
        return self

    def types(self, line, end="\n"):
        os.write(self._keyboard, (line + end).encode())
        return self

    def status(self):
        """Wait for the program to end, which it must do without a traceback."""
        self._reader.join(60)
        assert not self._reader.is_alive(), self.text
        assert "Traceback" not in self.text, self.text
        return self._wait()

    def close(self):
        if self._keyboard is not None:
            self._stop()
            self._reader.join()
            os.close(self._keyboard)
            os.close(self.display)
            self._keyboard = None

    def _read(self):
        with contextlib.suppress(OSError):  # That is how a pseudo-terminal ends.
            while data := os.read(self.display, 65536):
                self._raw += data

    def _start(self, arguments, stdin, stdout):
        async def main():
            started.set_result((asyncio.get_running_loop(), asyncio.current_task()))
            await app.run_on(
                stdin, stdout, *run.call_args.args, run.call_args.kwargs.get("bell", True)
            )

        def in_thread():
            # Otherwise prompt_toolkit takes every terminal in this process for the same one.
            with stdin, stdout, create_app_session():
                try:
                    asyncio.run(main())
                except click.ClickException as error:
                    error.show(stdout)
                    return error.exit_code
            return 0

        with mock.patch.object(app, "run") as run:
            getattr(commands, arguments[0]).main(arguments[1:], standalone_mode=False)
        started, threads = Future(), ThreadPoolExecutor(1)
        self._ended = threads.submit(in_thread)
        threads.shutdown(wait=False)
        self._loop, self._task = started.result()

    def _wait(self):
        return self._ended.result()

    def _stop(self):
        with contextlib.suppress(RuntimeError):  # It has ended by itself.
            self._loop.call_soon_threadsafe(self._task.cancel)
        with contextlib.suppress(asyncio.CancelledError):
            self._wait()


class TerminalProcess(Terminal):
    """For a test of signals, encodings, or how the command ends."""

    def _start(self, arguments, stdin, stdout):
        with stdin, stdout:
            self.process = subprocess.Popen(
                [ROSHAMBO, *arguments],
                env=clean_environment(PYTHONUTF8="1"),
                stdin=stdin,
                stdout=stdout,
                stderr=stdout,
                # Tests that a shell runs in the background would pass on its indifference.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    def _wait(self):
        return self.process.wait()

    def _stop(self):
        self.process.kill()
        self.process.wait()
