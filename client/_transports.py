"""What carries frames to a room and back."""

from abc import ABC, abstractmethod
from typing import Self

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from ..core.messages import Hello, Identified, Look, Ping
from ._links import Link

Outgoing = Hello | Ping | Look | Identified


class Closed(Exception):
    """The transport has been lost, and can't be used again."""


class Transport(ABC):
    @classmethod
    @abstractmethod
    async def open(cls, link: Link) -> Self:
        """The first frame sent must be a hello."""

    @abstractmethod
    async def send(self, message: Outgoing) -> None: ...

    @abstractmethod
    async def receive(self) -> str | bytes: ...

    @abstractmethod
    def abort(self) -> None: ...

    async def close(self) -> None:
        self.abort()


class WebSocket(Transport):
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket

    @classmethod
    async def open(cls, link: Link) -> Self:
        socket = await connect(
            link.socket,
            compression=None,
            proxy=None if link.nearby else True,
            ping_interval=None,
            close_timeout=1,
        )
        return cls(socket)

    async def send(self, message: Outgoing) -> None:
        try:
            await self._socket.send(msgspec.json.encode(message), text=True)
        except ConnectionClosed as error:
            raise Closed from error

    async def receive(self) -> str | bytes:
        try:
            return await self._socket.recv()
        except ConnectionClosed as error:
            raise Closed from error

    def abort(self) -> None:
        self._socket.transport.abort()

    async def close(self) -> None:
        await self._socket.close()
