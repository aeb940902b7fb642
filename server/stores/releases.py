"""Each running release's files, shared so that any worker can serve any release's page."""

import asyncio
from collections.abc import Mapping
from typing import NoReturn

from .store import SITE, Map, Store, Unavailable

_LIFE = 24 * 3600
_RENEWAL, _RETRY = 3600, 5


class Releases:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def share(self, version: str, files: Mapping[str, bytes]) -> NoReturn:
        while True:
            try:
                puts = (self._store.put(_map(version), *each, _LIFE) for each in files.items())
                await asyncio.gather(*puts)
            except Unavailable:
                await asyncio.sleep(_RETRY)
            else:
                await asyncio.sleep(_RENEWAL)

    async def find(self, version: str, path: str) -> bytes | None:
        return await self._store.get(_map(version), path)


def _map(version: str) -> Map:
    return Map(SITE, f"assets:{version}")
