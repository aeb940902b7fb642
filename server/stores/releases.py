"""Each running release's files, shared so that any worker can serve any release's page."""

import asyncio
import secrets
from collections.abc import Mapping
from typing import NoReturn

from .store import SITE, Map, Store, Unavailable

_LIFE = 24 * 3600
_RENEWAL, _RETRY = 3600, 5
_MARK = "shared"


class Releases:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def share(self, version: str, files: Mapping[str, bytes]) -> NoReturn:
        map, is_shared = _map(version), False
        while True:
            try:
                # This renews them all, and shows whether the store has lost them meanwhile.
                mark = secrets.token_bytes(8)
                if await self._store.put(map, _MARK, mark, _LIFE, replace=False) == mark:
                    is_shared = False
                if not is_shared:
                    await asyncio.gather(*(self._store.put(map, *f, _LIFE) for f in files.items()))
                    is_shared = True
            except Unavailable:
                await asyncio.sleep(_RETRY)
            else:
                await asyncio.sleep(_RENEWAL)

    async def find(self, version: str, path: str) -> bytes | None:
        return await self._store.get(_map(version), path)


def _map(version: str) -> Map:
    return Map(SITE, f"assets:{version}")
