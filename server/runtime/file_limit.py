"""How many files, and so how many connections, a worker may have open."""

import contextlib
import sys

SPARE_FILES = 128
"""Kept back from sockets and polls, for the store, page loads and health checks."""
_WINDOWS_SELECT = 512


def raise_file_limit(workers: int) -> int:
    """Raise this process's limit as far as it goes, and give it."""
    if sys.platform == "win32":
        # There, uvicorn runs several workers on select().
        return _WINDOWS_SELECT if workers > 1 else sys.maxsize
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS says "unlimited", and then refuses it.
    for soft in (hard, 10_240):
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
            break
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit
