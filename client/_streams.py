"""Values in order, for any number of readers, each at its own pace."""

import asyncio
from typing import Generic, TypeVar

T = TypeVar("T")


class Node(Generic[T]):
    """One value in a linked list. Each reader holds its own, so none misses a value."""

    def __init__(self, value: T) -> None:
        self.value = value
        self._passed = asyncio.Event()
        self._following: Node[T] | Exception

    def append(self, value: T) -> "Node[T]":
        self._following = following = Node(value)
        self._passed.set()
        return following

    def end(self, error: Exception) -> None:
        self._following = error
        self._passed.set()

    async def next(self) -> "Node[T]":
        await self._passed.wait()
        if isinstance(self._following, Exception):
            raise self._following
        return self._following


class Stream(Generic[T]):
    """Not a generator, so that it starts when it is made and survives a cancelled read."""

    def __init__(self, node: Node[T], skip_first: bool = False) -> None:
        self._node = node
        self._given = skip_first

    def __aiter__(self) -> "Stream[T]":
        return self

    async def __anext__(self) -> T:
        if self._given:
            self._node = await self._node.next()
        self._given = True
        return self._node.value
