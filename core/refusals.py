"""The one way to say no."""

from typing import Literal

__all__ = ["Refusal", "RefusalCode"]

RefusalCode = Literal[
    "already_picked",
    "bad_message",
    "barred",
    "limit_reached",
    "not_allowed",
    "not_found",
    "not_seated",
    "rate_limited",
    "room_full",
    "stale_round",
    "unavailable",
]


class Refusal(Exception):
    """A request that was not carried out.

    `code` and the finer `reason` are stable keys for programs, and `message` is for people.
    `counted` is for a pick that was sent again, and whose first try was taken.
    """

    def __init__(
        self, code: RefusalCode, message: str, reason: str | None = None, counted: bool = False
    ) -> None:
        super().__init__(message)
        self.code: RefusalCode = code
        self.message = message
        self.reason = reason or code
        self.counted = counted
