"""Why a round ended as it did. It follows from the hands, so no event need store it."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from ..rules import Gesture, reason
from ..view import Hands

Why = Literal["beaten", "tie", "all_beaten", "late", "beaten_and_late", "unopposed"]

_SENTENCES = {
    "tie": "Tie",
    "all_beaten": "Every gesture is beaten",
    "late": "Time ran out",
    "unopposed": "Nobody else is left",
}


class Outcome(Struct, frozen=True, gc=False):
    hands: Hands
    late: tuple[int, ...]
    why: Why
    reason: str
    """`why` as an English sentence."""


# Two people have few ways to throw, so a long history repeats the same objects.
@lru_cache(maxsize=1024)
def outcome_of(
    picks: tuple[Gesture | None, ...], winners: tuple[int, ...], late: tuple[int, ...]
) -> Outcome:
    shown = [gesture for gesture in Gesture if gesture in picks]
    best = [gesture for gesture in shown if any(picks[seat] == gesture for seat in winners)]
    sentences = [reason(best[0], beaten) for beaten in shown if best and beaten not in best]
    why: Why
    if sentences:
        why = "beaten_and_late" if late else "beaten"
        sentences += [_SENTENCES["late"]] * bool(late)
    else:
        undecided: Why = "tie" if len(shown) == 1 else "all_beaten"
        why = "late" if late else "unopposed" if winners else undecided
        sentences = [_SENTENCES[why]]
    return Outcome(Hands(picks, winners), late, why, ". ".join(sentences))
