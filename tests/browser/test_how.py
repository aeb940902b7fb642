"""The How to play page, and the artwork and palette that every page shares."""

import gzip
import io
import math
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from roshambo.core.rules import GESTURES, beats, reason
from tests.browser.phones import SIDEWAYS, SMALL, TALL, TV

HEADINGS = {"classic": "Classic", "five": "With lizard and Spock"}
BADGES = ["seal", "undecided", "crown", "clap", "laugh", "wow", "fire", "heart"]
SCHEMES = ["light", "dark"]


@pytest.fixture
def reader(phone, server):
    def open_how(suffix="", **options):
        opened = phone(**options).open(f"{server.url}/how{suffix}")
        opened.sees("Spock vaporizes rock")
        return opened

    return open_how


def wheel(page, name):
    return page.get_by_role("group", name=HEADINGS[name])


def arrows(diagram):
    """Each arrow that isn't faded, as the hands nearest to its tail and to its head on screen."""
    ends = diagram.locator(".wheel path").evaluate_all(
        """paths => paths.filter(path => getComputedStyle(path).opacity === "1").map(path =>
            [0, path.getTotalLength()].map(length => {
                const {x, y} = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
                return [x, y];
            }))"""
    )
    centres = {}
    for button in diagram.get_by_role("button").all():
        box = button.bounding_box()
        name = button.get_attribute("aria-label").lower()
        centres[name] = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return sorted(
        tuple(min(centres, key=lambda name: math.dist(centres[name], end)) for end in arrow)
        for arrow in ends
    )


def contrast(*colours):
    def luminance(colour):
        channels = [value / 255 for value in ImageColor.getrgb(colour)]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def picture(page, url):
    return Image.open(io.BytesIO(page.request.get(url).body())).convert("RGB")


@pytest.mark.parametrize("name", GESTURES)
def test_every_win_has_its_reason_and_an_arrow_from_winner_to_loser(reader, name):
    diagram = wheel(reader().page, name)
    wins = [(one, other) for one in GESTURES[name] for other in GESTURES[name] if beats(one, other)]
    assert arrows(diagram) == sorted(wins)
    reasons = diagram.get_by_role("listitem").all_inner_texts()
    assert sorted(reasons) == sorted(reason(*win) for win in wins)


def test_choosing_a_hand_singles_out_its_wins_until_it_is_chosen_again(reader):
    diagram = wheel(reader().page, "five")
    diagram.get_by_role("button", name="Rock").click()
    diagram.get_by_role("button", name="Lizard").press("Enter")
    assert arrows(diagram) == [("lizard", "paper"), ("lizard", "spock")]
    diagram.get_by_role("button", pressed=True).click()
    assert len(arrows(diagram)) == 10


@pytest.mark.sweep
@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(status=503, json={})],
    ids=["dropped", "refused"],
)
def test_diagrams_that_did_not_arrive_can_be_asked_for_again(phone, server, fail):
    unlucky = phone()
    unlucky.page.route("**/api/gestures", fail, times=1)
    unlucky.open(f"{server.url}/how").sees("Check your connection", "Meet the hands")
    unlucky.tap("Try again")
    unlucky.sees("Paper covers rock")
    expect(unlucky.button("Try again")).to_be_hidden()


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("", "/"),
        ("?from=r/K7M2QX", "/r/K7M2QX"),
        ("?from=r/K7M2QX/watch", "/r/K7M2QX/watch"),
        ("?from=r/../healthz", "/"),
    ],
)
def test_the_way_back_leads_to_the_room_that_the_reader_left_or_else_home(
    reader, server, query, path
):
    page = reader(query).page
    for name in ("Back to the game", "s play"):
        expect(page.get_by_role("link", name=name)).to_have_js_property("href", server.url + path)


def test_a_link_to_a_section_lands_on_it_though_the_diagrams_come_later(reader):
    page = reader("#strategy").page
    expect(page.get_by_role("heading", name="How to win more")).to_be_in_viewport()
    for link in page.locator("a[href^='#']").all():
        expect(page.locator(link.get_attribute("href"))).to_have_count(1)


@pytest.mark.sweep
@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_page_is_accessible_and_fits_every_screen(reader, scheme):
    how = reader(color_scheme=scheme)
    how.tap("Lizard")
    for size in (TV, SIDEWAYS, TALL, SMALL):
        how.resize(size)
        assert how.page.evaluate("document.documentElement.scrollWidth") <= size[0]
    for control in how.page.locator(".wheel button, nav a, a.button").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 48
    assert how.violations() == []


@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_text_colour_is_readable_on_every_background(reader, scheme):
    page = reader(color_scheme=scheme).page

    def colour(name, side=0):
        return page.evaluate(
            """([name, side]) => {
                document.body.className = `side-${side}`;
                return getComputedStyle(document.body).getPropertyValue(`--${name}`);
            }""",
            [name, side],
        )

    inks = [colour(name) for name in ("ink", "ink-soft", "accent", "danger", "good")]
    inks += [colour("side-ink", side) for side in range(8)]
    pairs = [(ink, ground) for ground in (colour("bg"), colour("surface")) for ink in inks]
    pairs.append((colour("on-accent"), colour("accent")))
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_the_sprite_is_small_and_has_every_hand_and_badge(reader):
    page = reader().page
    sprite = urljoin(page.url, page.locator("use").first.get_attribute("href")).partition("#")[0]
    body = page.request.get(sprite).body()
    assert len(gzip.compress(body)) <= 6000
    symbols = ElementTree.fromstring(body).findall("{*}symbol")
    assert [symbol.get("id") for symbol in symbols] == [*GESTURES["five"], *BADGES]


def test_the_icons_survive_a_round_mask_and_the_preview_has_its_size(reader, server):
    page = reader().page
    address = f"{server.url}/manifest.webmanifest"
    manifest = page.request.get(address).json()
    assert urljoin(address, manifest["start_url"]) == f"{server.url}/"
    icons = [icon for icon in manifest["icons"] if "maskable" in icon.get("purpose", "")]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    for icon in icons:
        image = picture(page, urljoin(address, icon["src"]))
        assert f"{image.width}x{image.height}" == icon["sizes"]
        masked = {
            image.getpixel((x, y))
            for x in range(image.width)
            for y in range(image.height)
            if math.dist((x / image.width, y / image.height), (0.5, 0.5)) > 0.4
        }
        assert len(masked) == 1
    preview = page.locator("meta[property='og:image']").get_attribute("content")
    assert picture(page, preview).size == (1200, 630)
