"""The names in Redis. A room's code is its keys' hash tag, so they share a cluster's slot."""

from msgspec import Struct

from ..store import ATTACHMENTS, Map


class Keys(Struct, frozen=True):
    prefix: str

    def log(self, code: str) -> str:
        """A list of entries, each its id and then its data."""
        return f"{self.prefix}:{{{code}}}:log"

    def attendance(self, code: str) -> str:
        """A hash from each worker to who is in the room on it."""
        return f"{self.prefix}:{{{code}}}:attendance"

    def channel(self, code: str) -> str:
        """For new entries and all else that the workers of a room tell each other."""
        return f"{self.prefix}:{{{code}}}:news"

    def map(self, map: Map) -> str:
        """A hash."""
        return f"{self.prefix}:{{{map.owner}}}:{map.name}"

    def attachments(self, code: str) -> str:
        return self.map(Map(code, ATTACHMENTS))

    def roster(self) -> str:
        """A sorted set of the live workers, by their last beat."""
        return f"{self.prefix}:workers"

    def waiting(self) -> str:
        """A sorted set of codes. It shares a slot with the next two, for one script to use all."""
        return f"{self.prefix}:{{quick}}:waiting"

    def paired(self) -> str:
        return f"{self.prefix}:{{quick}}:paired"

    def caller(self, caller: str) -> str:
        """The code that it was last given."""
        return f"{self.prefix}:{{quick}}:caller:{caller}"

    def replicated(self, tag: int) -> str:
        """It exists once its primary has had a replica. The tag puts it in a slot of that one's."""
        return f"{self.prefix}:{{{tag}}}:replicated"

    def count(self, name: str) -> str:
        return f"{self.prefix}:count:{name}"

    def code_of(self, channel: bytes) -> str:
        return channel.rpartition(b"{")[2].partition(b"}")[0].decode()
