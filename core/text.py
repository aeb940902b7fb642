"""Names, stakes and titles: the only text that players write."""

import regex

from .refusals import Refusal

REMOVED = "Removed"
"""What stands for a name that was taken out."""
_BREAKS = regex.compile(r"[\t\n\r\u2028\u2029]+")
# Joiners and tag characters are not here: emoji and several scripts need them.
_CONTROLS = regex.compile(r"[\p{Control}\p{Bidi_Control}\p{Surrogate}]")
# After the properties come the symbols that are drawn as nothing: braille's blank, the object
# placeholder, the null notehead and the hieroglyphic blanks.
_BLANK = regex.compile(
    r"[\s\p{Default_Ignorable_Code_Point}\p{Format}\u2800\ufffc\U0001d159\U00013441\U00013442]"
)
_CHARACTER = regex.compile(r"\X")


def clean_name(text: str | None) -> str | None:
    return _clean(text, "A name", characters=24, size=400)


def required_name(text: str) -> str:
    if not (name := clean_name(text)):
        raise Refusal("bad_message", "A name needs at least one visible character.", "blank_name")
    return name


def clean_stake(text: str | None) -> str | None:
    return _clean(text, "A stake", characters=80, size=800)


def clean_title(text: str | None) -> str | None:
    return _clean(text, "A title", characters=48, size=400)


def visible_part(text: str) -> str:
    return _BLANK.sub("", text)


def _clean(text: str | None, what: str, characters: int, size: int) -> str | None:
    """The text as typed, less its control characters; None if nothing is left to see."""
    if text is None:
        return None
    text = _CONTROLS.sub("", _BREAKS.sub(" ", text)).strip()
    if len(_CHARACTER.findall(text)) > characters or len(text.encode()) > size:
        message = f"{what} is limited to {characters} characters ({size} bytes)."
        raise Refusal("bad_message", message, "too_long")
    return text if visible_part(text) else None
