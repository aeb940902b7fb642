"""Plain lines in and out: for pipes, and for terminals that can do no more."""

import asyncio
import codecs
import os
import sys
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from typing import TextIO

import regex
from rich.console import Console
from rich.text import Text

LONGEST_LINE = 1000
_CONTROLS = regex.compile(r"[\p{Control}\p{Bidi_Control}\p{Surrogate}\u2028\u2029]")


def harmless(text: str) -> str:
    """A server cleans names too, but the terminal needn't trust it. The length is unchanged."""
    return _CONTROLS.sub("?", text)


def cleaned(line: Text | str) -> Text:
    text = Text(line) if isinstance(line, str) else line.copy()
    text.plain = harmless(text.plain)
    return text


class Screen:
    """A narration that scrolls, and at its end the question that is open."""

    redraws = False
    """Whether the question and its status can be changed once they are shown."""

    def __init__(self, console: Console, stdin: TextIO | None, bell: bool) -> None:
        self.scripted = not (stdin and stdin.isatty())
        """Whether the lines were written beforehand, and so must wait their turn."""
        self.attended = console.is_terminal and not self.scripted
        """Whether a person both sees the output and is at the keys."""
        self.blocks = console.encoding.startswith("utf")
        """Whether pictures can be printed at all."""
        self.draws = self.blocks and console.is_terminal and not console.is_dumb_terminal
        self.colour = console.color_system is not None
        self._console = console
        self._input = _LineReader(stdin)
        self._bell = bell
        self._question: str | None = None

    @property
    def width(self) -> int:
        return self._console.width

    async def line(self) -> str:
        """Raises EOFError at the end of input. A cancelled call loses nothing."""
        return await self._input.line()

    def say(self, *lines: Text | str, unbroken: bool = False) -> None:
        """A line that is there to be copied must be `unbroken`."""
        for line in lines:
            self._question = None
            if self._console.is_terminal:
                self._console.print(cleaned(line), soft_wrap=unbroken)
            else:
                print(harmless(str(line)), file=self._console.file, flush=True)

    def ask(self, question: str | None, status: Sequence[Text] = ()) -> None:
        """Put the open question, unless it is the last thing said. None takes it away."""
        if question and question != self._question:
            self.say(Text(question, "bold"))
        self._question = question

    def ring(self) -> None:
        if self._bell and self.attended:
            print(end="\a", file=self._console.file, flush=True)

    def echo(self, line: str) -> None:
        """Keep a line that was typed on the screen, if the terminal hasn't."""
        self._question = None

    async def flash(self, lines: Sequence[Text], seconds: float) -> None:
        """Show one frame of an animation, where there can be any."""


Program = Callable[[Screen], Awaitable[None]]


class _LineReader:
    """Reads a line when asked, and not a byte more: the rest may be for another program."""

    def __init__(self, stdin: TextIO | None) -> None:
        self._stdin = stdin
        self._reading: Future[str | None] | None = None
        self._decoder: codecs.IncrementalDecoder | None = None
        self._after_return = False

    async def line(self) -> str:
        if not self._reading:
            reading: Future[str | None] = Future()
            self._reading = reading
            reading.set_running_or_notify_cancel()
            # Not in an executor, whose threads would hold up Ctrl-C until the next line came.
            threading.Thread(target=lambda: reading.set_result(self._read()), daemon=True).start()
        line = await asyncio.wrap_future(self._reading)
        self._reading = None
        if line is None:
            raise EOFError
        return line

    def _read(self) -> str | None:
        if sys.platform == "win32" and self._stdin and self._stdin.isatty():
            return self._stdin.readline() or None  # Only this reads the console's Unicode.
        line = ""
        while byte := self._read_byte():
            if not self._decoder:
                # PowerShell writes UTF-16, and Notepad a byte order mark.
                encoding = "utf-16" if byte in b"\xff\xfe" else "utf-8-sig"
                self._decoder = codecs.getincrementaldecoder(encoding)("replace")
            try:
                characters = self._decoder.decode(byte)
            except UnicodeError:  # It only began like UTF-16.
                self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
                characters = "\ufffd" + self._decoder.decode(byte)
            for character in characters:
                second_half = self._after_return and character == "\n"
                self._after_return = character == "\r"
                if character not in "\r\n":
                    line = line[:LONGEST_LINE] + character
                elif not second_half:
                    return line
        return line or None

    def _read_byte(self) -> bytes:
        """Empty at the end of input, and if there is no input to read."""
        try:
            return os.read(self._stdin.fileno(), 1) if self._stdin else b""
        except (OSError, ValueError):
            return b""
