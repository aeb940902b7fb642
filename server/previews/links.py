"""What an address under `/r/` leads to, as people and messengers leave it."""

import re
from typing import Literal

from msgspec import Struct

from ...core.codes import read_code

PICTURE = "picture.png"

# Nothing is anchored at the end, since a chat can run any text on after a link.
_SERIES = re.compile(r"s/([0-9]{1,9}(?![0-9]))?")


class Link(Struct, frozen=True):
    code: str
    page: Literal["play", "watch", "embed", "result"]
    series: int = 0
    """For a result. No series is numbered 0, so it stands for what is not a number."""
    picture: bool = False

    @property
    def path(self) -> str:
        """As it is properly written, from the site's root."""
        page = {"play": "", "watch": "/watch", "embed": "/embed", "result": f"/s/{self.series}"}[
            self.page
        ]
        return f"r/{self.code}{page}{f'/{PICTURE}' if self.picture else ''}"


def read_link(text: str) -> Link | None:
    """`text` is what follows `/r/`. None if it holds no code."""
    if not (code := read_code(text)):
        return None
    rest = text.partition("/")[2].lower()
    picture = f"/{PICTURE}" in f"/{rest}"
    if series := _SERIES.match(rest):
        return Link(code, "result", int(series[1] or 0), picture)
    if rest.startswith("embed"):
        return Link(code, "embed", picture=picture)
    return Link(code, "watch" if rest.startswith("watch") else "play", picture=picture)
