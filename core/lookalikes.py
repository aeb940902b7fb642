"""Characters that look the same, by Unicode's confusables data (UTS #39)."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data

from .text import visible_part


@lru_cache(maxsize=4096)
def looks_of(label: str) -> frozenset[str]:
    """As it is written and in capitals, since "Ian" can be taken for both "lan" and "ian"."""
    seen = visible_part(label)
    return frozenset((skeleton(seen), skeleton(seen.upper())))


def skeleton(text: str) -> str:
    """Two texts that look alike have the same skeleton. It is for comparing, never for showing."""
    return "".join(map(_prototype, unicodedata.normalize("NFKD", text)))


@lru_cache(maxsize=4096)
def _prototype(character: str) -> str:
    # The library lists each pair both ways, so a prototype is the end with more partners.
    partners = [each["c"] for each in confusables_data.get(character, ())]
    return min(character, *partners, key=_rank) if len(partners) == 1 else character


def _rank(text: str) -> tuple[int, str]:
    return -len(confusables_data.get(text, ())), text
