"""Each running release's files, shared so that any worker can serve any release's page."""

import asyncio
import secrets
from collections.abc import Mapping
from typing import NoReturn

from .store import SITE, Map, Store, Unavailable

_LIFE = 24 * 3600
_RENEWAL, _RETRY = 3600, 5
_MARKER = "shared"


async def share_files(store: Store, version: str, files: Mapping[str, bytes]) -> NoReturn:
    map, is_shared = _map(version), False
    while True:
        try:
            # This renews them all, and shows whether the store has lost them meanwhile.
            marker = secrets.token_bytes(8)
            if await store.put(map, _MARKER, marker, _LIFE, replace=False) == marker:
                is_shared = False
            if not is_shared:
                await asyncio.gather(*(store.put(map, *file, _LIFE) for file in files.items()))
                is_shared = True
        except Unavailable:
            await asyncio.sleep(_RETRY)
        else:
            await asyncio.sleep(_RENEWAL)


async def find_file(store: Store, version: str, path: str) -> bytes | None:
    return await store.get(_map(version), path)


def _map(version: str) -> Map:
    return Map(SITE, f"assets:{version}")
