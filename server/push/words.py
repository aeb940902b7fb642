"""What a notification says, in the form that web/sw.js shows."""

from msgspec.json import encode

from ...core.room.turns import News
from ..languages import language_for


def payload(code: str, news: News, tag: str | None) -> bytes:
    language, (own, theirs) = language_for([tag]), news.score or (0, 0)
    name = news.name or ""
    title, body = (
        language.say(f"notifications.{news.kind}.{part}", name=name, own=own, theirs=theirs)
        for part in ("title", "body")
    )
    shown = {"title": title, "body": body, "lang": language.tag, "dir": language.direction}
    return encode(shown | {"tag": code, "url": f"r/{code}"})
