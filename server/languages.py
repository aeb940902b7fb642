"""The catalogues in web/locales, which word the pages, link previews and notifications."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, cached_property, reduce
from importlib.resources import files
from operator import getitem
from typing import Any

import msgspec
from babel import Locale

_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")


class Language:
    def __init__(self, tag: str, catalogue: bytes) -> None:
        self.tag = tag
        self.catalogue: dict[str, Any] = msgspec.json.decode(catalogue)

    @cached_property
    def _locale(self) -> Locale:
        # Brazil's rule makes 0 singular, which reads wrongly in Portugal.
        return Locale.parse("pt-PT" if self.tag == "pt" else self.tag, sep="-")

    @property
    def direction(self) -> str:
        return self._locale.text_direction

    def find(self, key: str) -> Any:
        return reduce(getitem, key.split("."), self.catalogue)

    def say(self, key: str, /, **values: str | int | None) -> str:
        """A `count` chooses the plural form. A placeholder with no value is left as it is."""
        if isinstance(count := values.get("count"), int):
            key = f"{key}_{self._locale.plural_form(count)}"
        return _PLACEHOLDER.sub(
            lambda found: self._value(values.get(found[1])) or found[0], self.find(key)
        )

    def sentence(self, key: str, /, **values: str) -> str:
        """One of the page's own lines, with a full stop."""
        return self.say(key, **values) + self.say("page.between").strip()

    def _value(self, value: str | int | None) -> str | None:
        """What <bdi> does in a page: a name can't reorder the words around it."""
        if not isinstance(value, str):
            return None if value is None else str(value)
        right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in value)
        return f"\u2068{value}\u2069" if right_to_left or self.direction == "rtl" else value


@cache
def languages() -> dict[str, Language]:
    """By tag. A language is added by adding its file."""
    found = {
        each.name.removesuffix(".json"): each
        for each in (files("roshambo.web") / "locales").iterdir()
    }
    return {tag: Language(tag, found[tag].read_bytes()) for tag in sorted(found)}


def language_for(wishes: Iterable[str | None]) -> Language:
    """The first that there is, or else English. `pt-BR` gets `pt`, and `zh` gets `zh-Hans`."""
    for wish in filter(None, wishes):
        parts = re.split("[-_]", wish.strip().lower())
        related = [tag for tag in languages() if tag.lower().split("-")[0] == parts[0]]
        if related:
            exact = (tag for tag in related if tag.lower() == "-".join(parts[:2]))
            return languages()[next(exact, related[0])]
    return languages()["en"]
