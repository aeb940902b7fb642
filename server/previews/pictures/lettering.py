"""Fits names to their space, and paints text on a picture."""

import io
import math
import unicodedata
from collections.abc import Sequence

import regex
import uharfbuzz as hb
from PIL import Image, ImageFilter

from .shaping import CHARACTER, EM, Line, is_right_to_left, shape

_HALF_A_CAPITAL = 0.36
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
    if not 0 < line.width <= _WIDEST or not line.is_whole:
        return False
    boxes = [(glyph.y, glyph.font.get_glyph_extents(glyph.id)) for glyph in line.glyphs]
    ink = [(y + box.y_bearing, y + box.y_bearing + box.height) for y, box in boxes if box.width]
    return bool(ink) and all(top <= _HIGHEST and bottom >= _LOWEST for top, bottom in ink)


def write(
    picture: Image.Image,
    pieces: Sequence[tuple[Line, str]],
    centre: tuple[float, float],
    size: float,
    outline: str | None = None,
) -> None:
    """The pieces side by side, each in its own colour."""
    scale = size / EM
    x = centre[0] - sum(line.width for line, _ in pieces) * scale / 2
    baseline = centre[1] + size * _HALF_A_CAPITAL
    masks = []
    for line, colour in pieces:
        masks.append((colour, (round(x - size), round(baseline - 2 * size)), _mask(line, size)))
        _paste_emoji(picture, line, x, baseline, scale)
        x += line.width * scale
    if outline:
        for _, corner, mask in masks:
            picture.paste(outline, corner, _thickened(mask, size))
    for colour, corner, mask in masks:
        picture.paste(colour, corner, mask)


def _paste_emoji(picture: Image.Image, line: Line, x: float, baseline: float, scale: float) -> None:
    """A font has them as images, and not as outlines."""
    for glyph in line.glyphs:
        if png := glyph.font.get_glyph_color_png(glyph.id).data:
            box = glyph.font.get_glyph_extents(glyph.id)
            size = math.ceil(box.width * scale), math.ceil(-box.height * scale)
            emoji = Image.open(io.BytesIO(png)).convert("RGBA").resize(size)
            left, top = (glyph.x + box.x_bearing) * scale, (glyph.y + box.y_bearing) * scale
            picture.paste(emoji, (round(x + left), round(baseline - top)), emoji)


def _mask(line: Line, size: float) -> Image.Image:
    """With margins for marks and the outline: twice `size` above the baseline, and once around."""
    scale = size / EM
    width, height = math.ceil(line.width * scale + 2 * size), math.ceil(3 * size)
    raster = hb.RasterDraw()
    raster.extents = hb.RasterExtents(0, 0, width, height, width)
    for glyph in line.glyphs:
        # Upside down, since HarfBuzz stores the bottom row first.
        raster.transform = (scale, 0, 0, -scale, size + glyph.x * scale, 2 * size - glyph.y * scale)
        raster.draw_glyph(glyph.font, glyph.id)
    return Image.frombytes("L", (width, height), raster.render().buffer)


def _thickened(mask: Image.Image, size: float) -> Image.Image:
    """A blur, cut off near its edge, gives an outline with round corners."""
    blurred = mask.filter(ImageFilter.GaussianBlur(min(size / 14, 6)))
    return blurred.point(lambda level: (level - 10) * 26)
