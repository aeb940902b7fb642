"""The command that every move makes. Most of it is the same each time, and is packed once."""

from msgspec import Struct

from .calls import Script, pack
from .keys import Keys

APPEND = Script("append")

_BLANKS = (b"",) * 5
_BLANK_BYTES = len(pack(_BLANKS)) - len(b"*5\r\n")
_REST = b"$%d\r\n%s\r\n" * 3 + b"$1\r\n%d\r\n" * 2
"""For the head, the entry and the life, each after its length, and then two flags."""


class Appender(Struct, gc=False):
    log: str
    channel: str
    start: bytes
    latest: bytes = b""
    """The id of this worker's last entry. Redis sends a worker its own entries too, and taking
    them for news would cost a read."""
    renew_at: float = 0
    """When its attachments are next to be given the log's life."""

    @classmethod
    def of(cls, keys: Keys, code: str) -> "Appender":
        log, channel = keys.log(code), keys.news(code)
        whole = pack(("EVALSHA", APPEND.sha, 1, log, channel, *_BLANKS))
        return cls(log, channel, whole[:-_BLANK_BYTES])

    def pack(self, head: bytes, entry: bytes, life: float, *flags: bool) -> bytes:
        """The flags are append.lua's last two arguments."""
        ms = b"%d" % (life * 1000)
        return self.start + _REST % (len(head), head, len(entry), entry, len(ms), ms, *flags)
