"""Log lines about trouble that every command would otherwise repeat."""

import logging

from cachetools.func import ttl_cache

log = logging.getLogger(__name__)


class ThrottledLog:
    def __init__(self) -> None:
        self.error = ttl_cache(1000, ttl=60)(lambda line: log.error("%s", line))
        """Log a line, unless that was done in the last minute."""
