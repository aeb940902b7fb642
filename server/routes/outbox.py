"""A socket's outgoing frames. A client that reads slowly delays nobody, and costs little."""

import asyncio

from .transport import Transport

SEND_TIMEOUT = 10.0
MAX_REPLIES = 256
POLICY_VIOLATION = 1008


class Outbox:
    __slots__ = ("_replies", "_state", "_timeout", "_transport")

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._replies: list[bytes] = []
        self._state: bytes | None = None
        self._timeout: asyncio.TimerHandle | None = None
        transport.on_drain = self._drain

    def keep_state(self, frame: bytes) -> None:
        """For a socket that is backed up. Only the newest is kept."""
        self._state = frame
        self._start_waiting()

    def send_reply(self, frame: bytes) -> None:
        """Errors and pongs are all kept, and go before the state that is waiting."""
        if not self._transport.backed_up:
            self._transport.write(frame)
        elif len(self._replies) < MAX_REPLIES:
            self._replies.append(frame)
            self._start_waiting()
        else:
            self.close(POLICY_VIOLATION)

    def send_if_idle(self, frame: bytes) -> None:
        if not self._transport.backed_up:
            self._transport.write(frame)

    def close(self, code: int) -> None:
        self._drain()
        self._transport.hang_up(code)

    def _start_waiting(self) -> None:
        if self._timeout is None:
            self._timeout = asyncio.get_running_loop().call_later(
                SEND_TIMEOUT, self.close, POLICY_VIOLATION
            )

    def _drain(self) -> None:
        if self._timeout:
            self._timeout.cancel()
        frames = [*self._replies, self._state] if self._state else self._replies
        self._replies, self._state, self._timeout = [], None, None
        for frame in frames:
            self._transport.write(frame)
