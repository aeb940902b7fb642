"""What the server sends, as UTF-8 JSON."""

from msgspec.json import Encoder

from ...core.refusals import Refusal
from .. import metrics

encode = Encoder().encode


def state_format(game: str) -> bytes:
    """For `% (own part, ack, view)`. The view is encoded once for the whole room."""
    return b'{"type":"state",%%s,"ack":%%d,"%s":%%s}' % game.encode()


def error(refusal: Refusal, id: int | None = None) -> bytes:
    metrics.errors.labels(refusal.code).inc()
    about = {"code": refusal.code, "reason": refusal.reason, "message": refusal.message}
    counted = {"counted": True} if refusal.counted else {}
    return encode({"type": "error", "id": id} | about | counted)


def pong(head: str, now: int, available: bool) -> bytes:
    return encode({"type": "pong", "head": head, "now": now, "available": available})


def reaction(name: str) -> bytes:
    return encode({"type": "reaction", "reaction": name})
