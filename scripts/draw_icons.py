"""Draw the icons and the pieces of link previews from the sprite: `make pictures`."""

import io
import json
import re
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

__all__ = ["main"]

_WEB = Path(__file__).resolve().parent.parent / "web"
_ART = _WEB / "art"
_PIECES = _WEB.parent / "server/previews/pictures/art"
_SKY, _RAY, _INK, _CREAM = "#6536d9", "#7347e3", "#2b1a3d", "#fff4e0"
_GOLD, _PAPER = "#ffd23f", "#fffdf8"
_SEATS = range(8)
_GESTURES = ("rock", "paper", "scissors", "lizard", "spock")
_BOARD = 'x="30" y="40" width="1140" height="454" rx="44"'

# The name is drawn as strokes, so that the picture doesn't depend on the fonts installed.
_NAME = (
    "M0 0v60m0-30q0-30 32-30"
    "M88 0a30 30 0 1 0 .1 0z"
    "M188 6c-14-12-39-7-39 8 0 21 41 10 41 31 0 17-29 20-43 7"
    "M222-32v92m0-34c0-35 50-35 50 0v34"
    "M334 0a30 30 0 1 0 .1 0zm30 0v60"
    "M398 0v60m0-36c0-32 42-32 42 0v36m0-36c0-32 42-32 42 0v36"
    "M516-32v92m30-60a30 30 0 1 0 .1 0z"
    "M636 0a30 30 0 1 0 .1 0z"
)


def _colours(side: int) -> dict[str, str]:
    theme = (_WEB / "css/theme.css").read_text()
    return dict(re.findall(r"--([\w-]+): (#\w+)", _between(theme, f".side-{side} {{", "}")))


def _symbol(name: str, side: int = 0) -> str:
    """With its colours fixed: an icon has no style sheet."""
    sprite, colours = (_ART / "sprite.svg").read_text(), _colours(side)
    drawing = _between(sprite, f'<symbol id="{name}"', "</symbol>").partition(">")[2]
    drawing = drawing.replace('<use href="#cuff"/>', _between(sprite, '<g id="cuff">', "</g>"))
    drawing = re.sub(r"var\(--([\w-]+), (#\w+)\)", lambda m: colours.get(m[1]) or m[2], drawing)
    return re.sub(r"\s*\n\s*", "", drawing)


def _hand(gesture: str, side: int, transform: str) -> str:
    """A hand with its wrist at the origin."""
    return f'<g transform="{transform} translate(-100 -196)">{_symbol(gesture, side)}</g>'


def _between(text: str, start: str, end: str) -> str:
    after = text.index(start) + len(start)
    return text[after : text.index(end, after)]


def _svg(width: int, height: int, *shapes: str) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
            ' stroke-linecap="round" stroke-linejoin="round">',
            "<title>Roshambo</title>",
            "<!-- Drawn by scripts/draw_icons.py. -->",
            *shapes,
            "</svg>\n",
        ]
    )


def _icon() -> str:
    return _svg(
        512,
        512,
        f'<rect width="512" height="512" rx="112" fill="{_SKY}"/>',
        _hand("paper", 1, "translate(236 366) rotate(-26) scale(1.66)"),
        _hand("scissors", 4, "translate(264 366) rotate(27) scale(1.66)"),
        _hand("rock", 0, "translate(260 490) scale(1.72)"),
    )


def _preview() -> str:
    """All three hands, so that an invitation can't be read as giving the pick away."""
    return _svg(
        1200,
        630,
        _sky(),
        _wordmark("translate(314 76) scale(.86)"),
        _arm("rock", 0, "translate(310 590) rotate(-15) scale(2.2)"),
        _arm("paper", 1, "translate(605 596) scale(2.15)"),
        _arm("scissors", 4, "translate(888 600) rotate(15) scale(2.15)"),
    )


def _arm(gesture: str, side: int, transform: str) -> str:
    sleeve = f'<path d="M-32-10H32L38 50H-38z" fill="{_INK}" transform="{transform}"/>'
    return sleeve + _hand(gesture, side, transform)


def _rays(x: int, y: int, colour: str) -> str:
    rays = (f'<path d="M0 0L1000-100v200z" transform="rotate({22.5 * n})"/>' for n in range(16))
    return f'<g transform="translate({x} {y})" fill="{colour}">{"".join(rays)}</g>'


def _sky() -> str:
    return (
        f'<rect width="1200" height="630" fill="{_SKY}"/>'
        f'<circle cx="600" cy="660" r="460" fill="none" stroke="{_RAY}" stroke-width="920"'
        ' stroke-linecap="butt" pathLength="34" stroke-dasharray="1"/>'
    )


def _wordmark(transform: str) -> str:
    name = f'<path d="{_NAME}" fill="none" transform="{transform}"'
    return f'{name} stroke="{_INK}" stroke-width="46"/>{name} stroke="{_CREAM}" stroke-width="21"/>'


def _board(lit: tuple[int, int]) -> str:
    """Two seats' halves. Rays mark the winner, or whoever is to move."""
    halves = []
    for side, (edge, x) in enumerate(((0, 235), (1200, 965))):
        shape = f"M{edge} 0H630L570 630H{edge}z"
        colours = _colours(side)
        halves += [
            f'<clipPath id="half-{side}"><path d="{shape}"/></clipPath>',
            f'<g clip-path="url(#half-{side})"><path d="{shape}" fill="{colours["cuff"]}"/>',
            f'<g opacity=".3">{_rays(x, 316, colours["hand"]) * lit[side]}</g></g>',
        ]
    return _svg(1200, 630, f'<rect width="1200" height="630" fill="{_PAPER}"/>', *halves)


def _frame() -> str:
    """Laid over the board, so that the wrists go under its edge."""
    return _svg(
        1200,
        630,
        f'<mask id="around"><rect width="1200" height="630" fill="#fff"/><rect {_BOARD}/></mask>',
        f'<g mask="url(#around)">{_sky()}</g>',
        f'<rect {_BOARD} fill="none" stroke="{_INK}" stroke-width="8"/>',
        _wordmark("translate(487 32) scale(.34)"),
    )


def _figures(side: int) -> dict[str, str]:
    """What can stand for a seat, each in a square of 200. No single hand does before a reveal."""
    colours = _colours(side)
    hand, shade, ink = colours["hand"], colours["hand-shade"], colours["side-ink"]
    disc = f'<circle cx="100" cy="100" r="70" fill="{_PAPER}" stroke="{ink}" stroke-width="5"'
    mark = f'fill="none" stroke="{ink}" stroke-width="14"'
    return {gesture: _hand(gesture, side, "translate(100 196)") for gesture in _GESTURES} | {
        "choosing": _hand("rock", side, "translate(70 158) rotate(-33) scale(.54)")
        + _hand("scissors", side, "translate(126 158) rotate(30) scale(.54)")
        + _hand("paper", side, "translate(99 146) scale(.58)"),
        "sealed": f'<g transform="rotate(-7 100 100)" stroke="{_INK}" stroke-width="4.5">'
        f'<rect x="16" y="42" width="168" height="116" rx="14" fill="{hand}"/>'
        f'<path d="M27 148l56-51m90 51l-56-51" stroke="{shade}"/>'
        f'<path d="M30 42h140q9 0 12 7l-82 64-82-64q3-7 12-7z" fill="{_PAPER}"/>'
        f'<g transform="translate(62 68) scale(1.6)">{_symbol("seal")}</g></g>',
        "free": f'{disc} pathLength="32" stroke-dasharray="1"/>'
        f'<path d="M78 80c0-28 45-28 45-1 0 18-23 16-23 33m0 26v.1" {mark}/>',
        "out": f'<g opacity=".4">{disc}/><path d="M76 76l48 48m0-48l-48 48" {mark}/></g>',
    }


def _save_pieces(page: Page) -> None:
    """What server/previews/pictures/drawing.py puts together."""
    for lit in ((0, 0), (0, 1), (1, 0), (1, 1)):
        _save_piece(page, f"board-{lit[0]}{lit[1]}", _board(lit), (1200, 630))
    _save_piece(page, "frame", _frame(), (1200, 630))
    backdrop = _svg(1200, 630, _sky(), _wordmark("translate(487 36) scale(.34)"))
    _save_piece(page, "backdrop", backdrop, (1200, 630))
    crown = f'<g transform="translate(4 4)">{_symbol("crown")}</g>'
    _save_piece(page, "crown", _svg(56, 56, crown), (240, 240))
    for side in _SEATS:
        figures = [
            f'<g transform="translate(0 {200 * row})">{figure}</g>'
            for row, figure in enumerate(_figures(side).values())
        ]
        # Only the first two seats are ever drawn large.
        width = 350 if side < 2 else 240
        sheet = _svg(200, 200 * len(figures), *figures)
        _save_piece(page, f"seat-{side}", sheet, (width, width * len(figures)))
    sides = [
        {"hand": each["hand"], "cuff": each["cuff"], "ink": each["side-ink"]}
        for each in map(_colours, _SEATS)
    ]
    palette = {"ink": _INK, "cream": _CREAM, "gold": _GOLD, "sides": sides}
    text = json.dumps(palette | {"figures": list(_figures(0))}, indent=2)
    (_PIECES / "palette.json").write_text(text + "\n")


def _save_piece(page: Page, name: str, svg: str, size: tuple[int, int]) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.set_content(f'<body style="display:grid;margin:0">{svg}')
    piece = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
    piece.quantize(method=Image.Quantize.FASTOCTREE).save(_PIECES / f"{name}.png", optimize=True)


def _save(page: Page, name: str, svg: str, size: tuple[int, int], margin: float = 0) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.set_content(f'<body style="display:grid;margin:{margin}vw;background:{_SKY}">{svg}')
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # Flat colours lose nothing to a palette, and the file is much smaller.
    picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(_ART / name, optimize=True)


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        raise SystemExit("Drawing needs chromium on the PATH.")
    icon = _icon()
    (_ART / "icon.svg").write_text(icon)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        _save(page, "icon-180.png", icon, (180, 180), margin=4)
        # Android may mask all but a circle 80% as wide as the icon.
        _save(page, "icon-192.png", icon, (192, 192), margin=11)
        _save(page, "icon-512.png", icon, (512, 512), margin=11)
        _save(page, "preview.png", _preview(), (1200, 630))
        _save_pieces(page)


if __name__ == "__main__":
    main()
