"""Turns text in any script into glyphs, with Nunito and then the machine's own fonts.

Pillow's own text needs a system library for Arabic or Hindi, and takes one font at a time.
"""

import os
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path

import regex
import uharfbuzz as hb
from msgspec import Struct

EM = 1000
"""Every length here is in thousandths of the type's size."""
CHARACTER = regex.compile(r"\X")
FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/System/Library/Fonts",
    "$WINDIR/Fonts",
)

_WEIGHT = 900
_L, _R, _DIGIT = r"\p{bc=L}", r"\p{bc=R}\p{bc=AL}", r"\p{bc=EN}\p{bc=AN}"
_MARKS = r"[\p{bc=NSM}\p{bc=BN}]*"
# Brackets follow the name's own direction, so that both of a pair face the same way.
_BRACKET = r"\p{Ps}\p{Pe}"
_RIGHT_TO_LEFT = regex.compile(rf"([{_R}](?:[^{_L}{_BRACKET}]*[{_R}{_DIGIT}])?{_MARKS})")
_LEFT_TO_RIGHT = regex.compile(
    rf"({_L}(?:[^{_R}{_BRACKET}]*[{_L}{_DIGIT}])?{_MARKS}"
    rf"|[{_DIGIT}](?:[\p{{bc=CS}}\p{{bc=ES}}]?[{_DIGIT}])*{_MARKS})"
)
_STARTS_RIGHT_TO_LEFT = regex.compile(rf"[^{_L}]*[{_R}]")


class Glyph(Struct, frozen=True):
    font: hb.Font
    id: int
    x: int
    y: int


class Line(Struct, frozen=True):
    glyphs: tuple[Glyph, ...]
    width: int

    @property
    def is_whole(self) -> bool:
        """A character that no font has becomes glyph 0, the empty box."""
        return all(glyph.id for glyph in self.glyphs)


def is_right_to_left(text: str) -> bool:
    return bool(_STARTS_RIGHT_TO_LEFT.match(text))


def shape(text: str, right_to_left: bool) -> Line:
    glyphs, x = [], 0
    for part, backwards in _by_direction(text, right_to_left):
        runs = list(_by_font(part))
        for font, start, end in reversed(runs) if backwards else runs:
            buffer = _shaped(font, part, start, end, backwards)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
                glyphs.append(Glyph(font, info.codepoint, x + at.x_offset, at.y_offset))
                x += at.x_advance
    return Line(tuple(glyphs), x)


def _by_direction(text: str, right_to_left: bool) -> list[tuple[str, bool]]:
    """The parts as they stand from left to right. A name holds no directional controls."""
    if right_to_left:
        parts = enumerate(_LEFT_TO_RIGHT.split(text))
        return [(part, index % 2 == 0) for index, part in parts if part][::-1]
    return [
        each
        for index, part in enumerate(_RIGHT_TO_LEFT.split(text))
        for each in (_by_direction(part, True) if index % 2 else [(part, False)])
    ]


def _by_font(text: str) -> Iterator[tuple[hb.Font, int, int]]:
    """Each run's font, start and end. Letters of one script share a font, so that they match."""
    start = 0
    for _, characters in groupby(CHARACTER.findall(text), _kind):
        run = "".join(characters)
        yield _font_for(run), start, start + len(run)
        start += len(run)


def _kind(character: str) -> object:
    """Its script or, for a digit or a symbol, which has none, its font."""
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    return buffer.script or _font_for(character)


@lru_cache(maxsize=1024)
def _font_for(run: str) -> hb.Font:
    for font in _fonts():
        if all(info.codepoint for info in _shaped(font, run, 0, len(run), False).glyph_infos):
            return font
    return _fonts()[0]


def _shaped(font: hb.Font, text: str, start: int, end: int, backwards: bool) -> hb.Buffer:
    buffer = hb.Buffer()
    # The text around the run decides how Arabic letters at its ends join.
    buffer.add_codepoints([ord(each) for each in text], start, end - start)
    buffer.direction = "rtl" if backwards else "ltr"
    # Otherwise it is taken from the system's locale.
    buffer.language = "und"
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return buffer


@cache
def _fonts() -> list[hb.Font]:
    """In order of preference. The files are mapped, so only the glyphs in use are read."""
    found = (
        path
        for folder in FONT_FOLDERS
        for path in Path(os.path.expandvars(folder)).rglob("*.[ot]t[fc]")
        if os.access(path, os.R_OK) and path.stem != "LastResort"  # It has a box for everything.
    )
    nunito = _open(files("fontpkg_nunito") / "files" / "Nunito[wght].ttf")
    fonts = {path: _open(path) for path in found}

    def unlikeness(path: Path) -> tuple[object, ...]:
        """Emoji in colour come first, and then upright, bold letters without serifs."""
        font, name = fonts[path], path.stem
        is_slanted = font.get_style_value(hb.StyleTag.SLANT_ANGLE) != 0
        family = not name.startswith("NotoSans"), "Sans" not in name
        weight = font.get_style_value(hb.StyleTag.WEIGHT)
        return not font.face.has_color_png, is_slanted, family, -weight, name

    ranked = (fonts[path] for path in sorted(fonts, key=unlikeness))
    # A glyph that is made of layers of colour has no outline of its own.
    return [nunito, *(font for font in ranked if not font.face.has_color_paint)]


def _open(path: object) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(path))))
    font.scale = (EM, EM)
    font.set_variations({"wght": _WEIGHT})
    return font
