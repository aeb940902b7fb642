"""How a missing room, or a store's trouble, is put to a client."""

from ..core.refusals import Refusal
from .stores.store import StoreError, Unreadable


class NotFound(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", "There is no such room. It may have expired.", "no_such_room")


def refusal_for(error: Refusal | StoreError) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Unreadable):
        return Refusal("unavailable", "This room's stored record can't be read.", "unreadable")
    message = "The server can't reach its storage. Try again shortly."
    return Refusal("unavailable", message, "store_down")
