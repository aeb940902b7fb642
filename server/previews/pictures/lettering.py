"""Paints shaped text on a picture."""

import math
from collections.abc import Sequence

import uharfbuzz as hb
from PIL import Image, ImageFilter

from .shaping import EM, Line

_HALF_A_CAPITAL = 0.36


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
        x += line.width * scale
    if outline:
        for _, corner, mask in masks:
            picture.paste(outline, corner, _thickened(mask, size))
    for colour, corner, mask in masks:
        picture.paste(colour, corner, mask)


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
