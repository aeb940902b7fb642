"""A terminal on which the status, the question and what is being typed stay at the foot."""

import asyncio
import contextlib
import re
import signal
from collections.abc import Sequence
from typing import TextIO, cast

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.filters import Condition, is_searching
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.console import Console, Group
from rich.text import Text

from .screen import LONGEST_LINE, Program, Screen, cleaned


class LiveScreen(Screen):
    redraws = True

    def __init__(self, console: Console, stdin: TextIO, bell: bool) -> None:
        super().__init__(console, stdin, bell)
        self._status: Sequence[Text] = ()
        self._entered: asyncio.Queue[str | None] = asyncio.Queue()
        """Lines not yet read, with None for the end of input."""
        output = Vt100_Output.from_pty(cast(TextIO, console.file), enable_bell=False)
        output.enable_cpr = False  # A terminal that doesn't report its cursor would get a warning.
        self._editor: PromptSession[str] = PromptSession(
            self._foot,
            key_bindings=self._keys(),
            enable_suspend=True,
            erase_when_done=True,
            color_depth=ColorDepth.TRUE_COLOR if console.color_system == "truecolor" else None,
            input=create_input(stdin),
            output=output,
        )
        is_not_asking = Condition(lambda: self._question is None)
        self._editor.layout.current_window.always_hide_cursor = is_not_asking

    async def run(self, program: Program) -> None:
        editing = asyncio.create_task(
            self._editor.prompt_async(handle_sigint=False, set_exception_handler=False)
        )
        editing.add_done_callback(lambda _: self._entered.put_nowait(None))
        try:
            await program(self)
        finally:
            editing.cancel()
            # It has ended already after Ctrl-D, or if the terminal has gone.
            with contextlib.suppress(asyncio.CancelledError, EOFError, OSError):
                await editing

    async def line(self) -> str:
        if (line := await self._entered.get()) is None:
            raise EOFError
        return line

    def say(self, *lines: Text | str, unbroken: bool = False) -> None:
        if lines:
            self._editor.app.renderer.erase()
            self._console.print(Group(*map(cleaned, lines)), soft_wrap=unbroken)
            self._editor.app.invalidate()

    def ask(self, question: str | None, status: Sequence[Text] = ()) -> None:
        if (question, status) != (self._question, self._status):
            self._question, self._status = question, status
            self._editor.app.invalidate()

    def ring(self) -> None:
        if self._entered.empty():  # Otherwise the answer has been typed already.
            super().ring()

    def echo(self, line: str) -> None:
        self.say(Text(f"{self._question or ''} {line}".strip(), "dim"))

    async def flash(self, lines: Sequence[Text], seconds: float) -> None:
        # Whoever has typed ahead is in a hurry.
        if self._entered.empty() and len(lines) < self._console.height:
            self.ask(None, lines)
            await asyncio.sleep(seconds)

    def _foot(self) -> ANSI:
        prompt = Text() if self._question is None else Text(f"{self._question or '>'} ", "bold")
        with self._console.capture() as capture:
            self._console.print(Group(*map(cleaned, self._status)))
            self._console.print(cleaned(prompt), soft_wrap=True, end="")
        return ANSI(capture.get())

    def _keys(self) -> KeyBindings:
        """Enter ends no prompt, so no pick is left in a history for an opponent to find."""

        def type_in(text: str) -> None:
            typed = self._editor.default_buffer
            *lines, rest = re.split(r"\r\n?|\n", text.replace("\t", " "))
            for line in lines:
                self._entered.put_nowait((typed.text + line)[:LONGEST_LINE])
                typed.reset()
            typed.insert_text(rest)

        keys = KeyBindings()
        for key in ("enter", "c-j", "tab", "<bracketed-paste>"):
            keys.add(key, filter=~is_searching)(lambda event: type_in(event.data))
        # A Ctrl-D typed before the terminal left its usual mode arrives as a zero.
        is_empty = Condition(lambda: not self._editor.default_buffer.text)
        keys.add("c-@", filter=is_empty)(lambda _: self._entered.put_nowait(None))
        keys.add("c-c")(lambda _: signal.raise_signal(signal.SIGINT))
        return keys
