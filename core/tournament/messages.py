"""What a tournament's clients send. docs/protocol.md is the reference."""

from collections.abc import Callable
from functools import partial

from msgspec.json import Decoder
from msgspec.structs import replace

from ..messages import Count, Hello, Identified, Join, Look, Move, Ping, React, Rekey, Token, read
from ..rules import Gesture
from ..text import clean_title
from .options import Options


class NewTournament(Options, frozen=True):
    token: Token


class Leave(Identified, frozen=True):
    pass


class Rename(Identified, frozen=True):
    name: str


class Pick(Move, frozen=True):
    gesture: Gesture


class Start(Identified, frozen=True):
    pass


class Pause(Identified, frozen=True):
    pass


class Resume(Identified, frozen=True):
    pass


class Remove(Identified, frozen=True):
    player: Count


class Lock(Identified, frozen=True):
    locked: bool


class Names(Identified, frozen=True):
    made_up: bool


class Rematch(Identified, frozen=True):
    pass


class ShareHost(Identified, frozen=True, tag="share_host"):
    token: Token | None


HostCommand = Start | Pause | Resume | Remove | Lock | Names | Rematch | ShareHost | Rekey
Command = Join | Leave | Rename | Pick | HostCommand
Message = Hello | Ping | Look | React | Command

read_message: Callable[[str | bytes], Message] = partial(read, Decoder(Message))
_NEW = Decoder(NewTournament)


def read_new_tournament(body: bytes) -> NewTournament:
    request = read(_NEW, body)
    return replace(request, title=clean_title(request.title))
