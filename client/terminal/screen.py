"""The terminal: a narration that scrolls, and under it the question that is open."""

import asyncio
import contextlib
import io
import os
import sys
from collections.abc import Iterator, Sequence

import regex
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from .keyboard import Keys, Lines

_CONTROLS = regex.compile(r"[\p{Control}\p{Bidi_Control}\p{Surrogate}\u2028\u2029]")


def harmless(text: str) -> str:
    """A server cleans names too, but the terminal needn't trust it. The length is unchanged."""
    return _CONTROLS.sub("?", text)


class Screen:
    """Plain lines that are never redrawn: for pipes, and for terminals that can do no more."""

    def __init__(self, console: Console) -> None:
        self.has_bell = True
        self.keyboard: Lines | Keys = Lines()
        self.blocks = console.encoding.startswith("utf")
        """Whether pictures can be printed at all."""
        self.draws = self.blocks and console.is_terminal and not console.is_dumb_terminal
        self.colour = console.color_system is not None
        self._console = console
        self._question: str | None = None

    @property
    def width(self) -> int:
        return self._console.width

    def say(self, *lines: Text | str) -> None:
        for line in lines:
            self._question = None
            if self._console.is_terminal:
                self._console.print(_clean(line))
            else:
                print(harmless(str(line)), flush=True)

    def say_whole(self, line: Text) -> None:
        """Say a line that is there to be copied, and so must not be broken."""
        self._question = None
        self._console.print(_clean(line), soft_wrap=True)

    def ask(self, question: str, status: Sequence[Text] = ()) -> None:
        """Put the open question, unless it is the last thing said."""
        if question and question != self._question:
            self.say(Text(question, "bold"))
        self._question = question

    def ring(self) -> None:
        """Call a person to the keys. A script or a pipe has nobody to call."""
        if self.has_bell and self._console.is_terminal and not self.keyboard.scripted:
            self._console.file.write("\a")
            self._console.file.flush()

    def echo(self, line: str) -> None:
        """Keep a line that was typed on the screen, if the terminal hasn't."""
        self._question = None

    async def flash(self, lines: Sequence[Text], seconds: float) -> None:
        """Show one frame of an animation, where there can be any."""

    def clear(self) -> None:
        """Take away the question or the animation, where that can be done."""


class LiveScreen(Screen):
    """The status, the question and what is being typed stay at the foot, and are redrawn."""

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self.keyboard = self._keys = Keys(self._redraw)
        self._status: Sequence[Text] = ()
        self._prompt: str | None = None
        self._live = Live(console=console, auto_refresh=False, transient=True)

    @contextlib.contextmanager
    def open(self) -> Iterator[Screen]:
        with self._keys.listening(), self._live:
            yield self

    def say(self, *lines: Text | str) -> None:
        if lines:
            self._console.print(Group(*map(_clean, lines)))

    def ask(self, question: str, status: Sequence[Text] = ()) -> None:
        if (question, status) != (self._prompt, self._status):
            self._prompt, self._status = question, status
            self._redraw()

    def ring(self) -> None:
        if not self._keys.waiting:  # Otherwise the answer has been typed already.
            super().ring()

    def echo(self, line: str) -> None:
        self.say(Text(f"{self._prompt} {line}".strip(), "dim"))

    async def flash(self, lines: Sequence[Text], seconds: float) -> None:
        # Whoever has typed ahead is in a hurry.
        if not self._keys.waiting and len(lines) < self._console.height:
            self._prompt, self._status = None, lines
            self._redraw()
            await asyncio.sleep(seconds)

    def clear(self) -> None:
        self._prompt, self._status = None, ()
        self._redraw()

    def _redraw(self) -> None:
        lines = list(self._status)
        if self._prompt is not None:
            lines.append(Text.assemble((self._prompt or ">", "bold"), " ", self._keys.typed))
        self._live.update(Group(*map(_clean, lines)), refresh=True)
        self._console.show_cursor(self._prompt is not None)


def open_screen() -> contextlib.AbstractContextManager[Screen]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    terminal = sys.stdout is not None and sys.stdout.isatty()
    colour = terminal and not os.environ.get("NO_COLOR")
    console = Console(force_terminal=terminal, color_system="auto" if colour else None)
    if terminal and os.isatty(0) and not console.is_dumb_terminal and sys.platform != "win32":
        return LiveScreen(console).open()
    return contextlib.nullcontext(Screen(console))


def _clean(line: Text | str) -> Text:
    text = Text(line) if isinstance(line, str) else line.copy()
    text.plain = harmless(text.plain)
    return text
