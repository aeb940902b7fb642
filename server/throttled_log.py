"""Log lines about trouble that every command would otherwise repeat."""

import logging
import time

log = logging.getLogger(__name__)

INTERVAL = 60


class ThrottledLog:
    def __init__(self) -> None:
        self._logged: set[str] = set()
        self._forget_at = 0.0

    def error(self, line: str) -> None:
        """Log it, unless that has been done this minute."""
        if (now := time.monotonic()) >= self._forget_at:
            self._logged, self._forget_at = set(), now + INTERVAL
        if line not in self._logged:
            self._logged.add(line)
            log.error("%s", line)
