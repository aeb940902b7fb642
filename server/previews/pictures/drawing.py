"""Lays a picture's content out as a PNG. scripts/draw_icons.py draws the pieces in art/."""

import io
from importlib.resources import files

import msgspec
from PIL import Image, ImageDraw

from ....core.rules import Gesture
from ...languages import Language, language_for
from .content import Caption, Content, Place
from .lettering import drawable, fitted, write
from .shaping import EM, is_right_to_left, shape

_ART = files(__package__) / "art"
_MIDDLE = 600


class _Side(msgspec.Struct):
    hand: str
    cuff: str
    ink: str


class _Palette(msgspec.Struct):
    ink: str
    cream: str
    gold: str
    sides: list[_Side]
    figures: list[str]
    """Their order in each seat's sheet."""


_PALETTE = msgspec.json.decode((_ART / "palette.json").read_bytes(), type=_Palette)


def draw(content: Content) -> bytes:
    """In English, if this machine has no font for the picture's own language."""
    for language in (language_for([content.language]), language_for(["en"])):
        sentence = _sentence(language, content.caption)
        names = {place.seat: _name_of(language, place) for place in content.places}
        if all(shape(words, False).is_whole for words in (sentence, *names.values())):
            break
    picture = _duel(content, names) if content.layout == "duel" else _group(content, names)
    _caption(picture, sentence, content.caption.seat, names, language.direction == "rtl")
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _sentence(language: Language, caption: Caption) -> str:
    words = language.say(
        f"{caption.section}.{caption.key}", count=caption.count, total=caption.total
    )
    return " ".join([words, *map(language.sentence, caption.remarks)])


def _name_of(language: Language, place: Place) -> str:
    if place.name is not None:
        return drawable(place.name, language.say("links.player", number=place.seat + 1))
    if place.figure != "free":
        return language.say("page.modes.computer")
    return language.say("links.you" if place.lit else "links.freeSeat")


def _duel(content: Content, names: dict[int, str]) -> Image.Image:
    left, right = content.places
    picture = _open(f"board-{left.lit:d}{right.lit:d}").convert("RGB")
    for place, outwards in ((left, -1), (right, 1)):
        if not isinstance(place.figure, Gesture):
            _paste(picture, _figure(place), (_MIDDLE + outwards * 365, 316))
        else:
            # A hand reaches in from its own side, with the thumb on top.
            turn = Image.Transpose.ROTATE_270 if place is left else Image.Transpose.TRANSPOSE
            hand = _figure(place).transpose(turn)
            _paste(picture, hand, (_MIDDLE + outwards * 398, 316))
        _name(picture, place, names, (_MIDDLE + outwards * 345, 106), width=400, size=72)
        if place.seat == content.winner:
            _paste(picture, _crown(120, -outwards * 12), (_MIDDLE + outwards * 95, 204))
        _score(picture, place, outwards)
    dash = shape("\N{EN DASH}", False)
    write(picture, [(dash, _PALETTE.cream)], (_MIDDLE, 308), 80, _PALETTE.ink)
    _paste(picture, _open("frame").convert("RGBA"), (_MIDDLE, 315))
    return picture


def _score(picture: Image.Image, place: Place, outwards: int) -> None:
    line = shape(str(place.score), False)
    size = min(170, 144 * EM / line.width)
    x = _MIDDLE + outwards * (42 + line.width * size / EM / 2)
    write(picture, [(line, _PALETTE.sides[place.seat].hand)], (x, 316), size, _PALETTE.ink)


def _group(content: Content, names: dict[int, str]) -> Image.Image:
    picture = _open("backdrop").convert("RGB")
    places = content.places
    half = (len(places) + 1) // 2
    rows = [places] if len(places) <= 4 else [places[:half], places[half:]]
    height = 350 if len(rows) == 1 else 196
    for number, row in enumerate(rows):
        y = 300 + (2 * number + 1 - len(rows)) * (height + 14) // 2
        for column, place in enumerate(row):
            x = _MIDDLE + (2 * column + 1 - len(row)) * 143
            _paste(picture, _card(place, 272, height), (x, y))
            side = min(height - 80, 230)
            figure = _figure(place).resize((side, side), Image.Resampling.LANCZOS)
            _paste(picture, figure, (x, y - height // 8 - 1))
            bottom = y + height // 2
            _name(picture, place, names, (x, bottom - height // 10 - 22), 232, 20 + height // 11)
            if place.seat == content.winner:
                _paste(picture, _crown(104, 22), (x - 108, y - height // 2 + 14))
            if place.rank:
                rank = shape(str(place.rank), False), _PALETTE.gold
                write(picture, [rank], (x - 96, y - height // 2 + 44), 64, _PALETTE.ink)
    return picture


def _card(place: Place, width: int, height: int) -> Image.Image:
    # Pillow's shapes have jagged edges, so this is drawn large and reduced.
    card = Image.new("RGBA", (width * 3, height * 3))
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((0, 0, card.width - 1, card.height - 1), 90, _PALETTE.ink)
    inside = (15, 15, card.width - 16, card.height - 16)
    fill = _PALETTE.sides[place.seat].cuff
    pen.rounded_rectangle(inside, 75, fill, _PALETTE.gold, 24 if place.lit else 0)
    return card.reduce(3)


def _name(
    picture: Image.Image,
    place: Place,
    names: dict[int, str],
    centre: tuple[int, int],
    width: int,
    size: int,
) -> None:
    lines, fit = fitted(names[place.seat], width, size)
    for number, line in enumerate(lines):
        y = centre[1] + (number - (len(lines) - 1) / 2) * fit * 1.15
        write(picture, [(line, _PALETTE.sides[place.seat].ink)], (centre[0], y), fit)


def _caption(
    picture: Image.Image, sentence: str, seat: int | None, names: dict[int, str], backwards: bool
) -> None:
    before, _, after = sentence.partition("{{name}}")
    pieces = [(shape(words, backwards), _PALETTE.cream) for words in (before, after)]
    if seat is not None:
        name = names[seat]
        pieces.insert(1, (shape(name, is_right_to_left(name)), _PALETTE.sides[seat].hand))
    size = min(80, 1100 * EM / sum(line.width for line, _ in pieces))
    write(picture, pieces[::-1] if backwards else pieces, (_MIDDLE, 562), size, _PALETTE.ink)


def _figure(place: Place) -> Image.Image:
    sheet = _open(f"seat-{place.seat}")
    top = _PALETTE.figures.index(place.figure) * sheet.width
    return sheet.crop((0, top, sheet.width, top + sheet.width)).convert("RGBA")


def _crown(side: int, degrees: int) -> Image.Image:
    crown = _open("crown").convert("RGBA").rotate(degrees, Image.Resampling.BICUBIC)
    return crown.resize((side, side), Image.Resampling.LANCZOS)


def _paste(picture: Image.Image, piece: Image.Image, centre: tuple[int, int]) -> None:
    picture.paste(piece, (centre[0] - piece.width // 2, centre[1] - piece.height // 2), piece)


def _open(name: str) -> Image.Image:
    """Decoded each time, since keeping them all would take more memory than the cache."""
    return Image.open(io.BytesIO((_ART / f"{name}.png").read_bytes()))
