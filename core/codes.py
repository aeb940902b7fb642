"""Room codes, made to be read aloud and typed."""

import unicodedata
from random import Random

import regex

from .lookalikes import skeleton

# No vowels, so no words; and none of 0/O, 1/I/L, 5/S or 8/B.
ALPHABET = "CDFGHJKMNPQRTVWXZ234679"
LENGTH = 6

_BY_SKELETON = {skeleton(letter): letter for letter in ALPHABET}
_GAPS = regex.compile(r"[\s\p{Dash}\p{Default_Ignorable_Code_Point}]")
# A chat can wrap a code in quotes or asterisks, and run any text but more of a code on after it.
_CODE = regex.compile(rf"[\W_]*([{ALPHABET}]{{{LENGTH}}})(?![0-9A-Z])")
_LONGEST = 64


def new_code(entropy: Random) -> str:
    return "".join(entropy.choices(ALPHABET, k=LENGTH))


def read_code(text: str) -> str | None:
    """The code in `text`, as people and messengers leave it, or None if it can't be one."""
    # NFKC turns the full-width letters of East Asian keyboards into plain ones.
    typed = _GAPS.sub("", unicodedata.normalize("NFKC", text[:_LONGEST]))
    found = _CODE.match(typed.upper()) or _CODE.match("".join(map(_meant_by, typed)))
    return found[1] if found else None


def _meant_by(character: str) -> str:
    """The letter of a code that this one from another keyboard looks like, in either case."""
    for form in (character.upper(), character):
        if letter := _BY_SKELETON.get(skeleton(form)):
            return letter
    return character.upper()
