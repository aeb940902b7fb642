"""A seal commits to a pick without showing it."""

from hashlib import sha256

__all__ = ["seal"]


def seal(code: str, round: int, seat: int, gesture: str, nonce: str) -> str:
    """The hash that the view shows until the reveal, when anyone can work it out again.

    For several gestures, give them with commas between.
    """
    return sha256(f"{code}:{round}:{seat}:{gesture}:{nonce}".encode()).hexdigest()
