"""The system's secure randomness, for nonces and draws."""

import io
import os
from random import SystemRandom

_BLOCK = 4096


class _ReadAhead(SystemRandom):
    """A system call for each pick slows all the code around it. This is for the event loop only."""

    _unused = io.BytesIO()

    def randbytes(self, n: int) -> bytes:
        if len(taken := self._unused.read(n)) < n:
            self._unused = io.BytesIO(os.urandom(max(n, _BLOCK)))
            return self._unused.read(n)
        return taken


ENTROPY = _ReadAhead()
"""Nothing is read before the first pick, so workers that were forked share no bytes."""
