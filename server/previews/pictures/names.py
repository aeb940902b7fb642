"""Which names can be drawn, and how they fit their space."""

import unicodedata

import regex

from .shaping import CHARACTER, EM, Line, is_right_to_left, shape

# Room for 24 emoji, and for Vietnamese and Burmese marks but not for a tower of accents.
_WIDEST, _HIGHEST, _LOWEST = 32 * EM, 1.3 * EM, -0.65 * EM
_ACCENTS = regex.compile(r"\p{InCombiningDiacriticalMarks}")


def drawable(name: str, stand_in: str) -> str:
    """The name; or else its plain letters, if it is only decorated; or else the stand-in."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKC", name))
    return next((each for each in (name, plain) if _can_draw(each)), stand_in)


def fitted(name: str, width: int, size: int) -> tuple[list[Line], float]:
    """One line or two, and the size up to `size` at which they fit within `width` pixels."""
    backwards = is_right_to_left(name)
    whole = shape(name, backwards)
    in_one = min(size, width * EM / max(whole.width, 1))
    if in_one >= size * 0.62 or not (halves := _halves(name)):
        return [whole], in_one
    lines = [shape(half, backwards) for half in halves]
    in_two = min(size * 0.62, width * EM / max(1, *(line.width for line in lines)))
    return (lines, in_two) if in_two > in_one * 1.25 else ([whole], in_one)


def _halves(name: str) -> tuple[str, str] | None:
    """Broken at a space, if there is one near the middle."""
    characters = CHARACTER.findall(name)
    count = len(characters)
    spaces = [at for at in range(count // 4, count - count // 4) if characters[at].isspace()]
    at = min(spaces, key=lambda at: abs(at - count / 2), default=count // 2)
    return ("".join(characters[:at]).strip(), "".join(characters[at:]).strip()) if at else None


def _can_draw(text: str) -> bool:
    line = shape(text, is_right_to_left(text))
    if not 0 < line.width <= _WIDEST or not all(glyph.id for glyph in line.glyphs):
        return False
    boxes = [(glyph.y, glyph.font.get_glyph_extents(glyph.id)) for glyph in line.glyphs]
    ink = [(y + box.y_bearing, y + box.y_bearing + box.height) for y, box in boxes if box.width]
    return bool(ink) and all(top <= _HIGHEST and bottom >= _LOWEST for top, bottom in ink)
