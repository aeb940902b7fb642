"""Drawing names in any script, and the limits on drawing."""

import asyncio
import functools
import threading

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roshambo.server.app import make_app
from roshambo.server.languages import languages
from roshambo.server.limits import slow_reads
from roshambo.server.previews.pictures import cache, shaping
from roshambo.server.previews.pictures.content import Caption, Content, Place
from roshambo.server.previews.pictures.drawing import draw
from roshambo.server.previews.pictures.lettering import drawable, fitted
from roshambo.server.previews.pictures.shaping import EM, is_right_to_left, shape
from roshambo.server.routes.assets import Assets
from roshambo.server.settings import Settings
from tests.support.processes import eventually

NAMES = [
    *("Nguyễn", "Александра", "Αλέξανδρος", "محمد (2)", "שָׁלוֹם", "さくらー", "김민준", "王小明"),
    *("น้ำผึ้ง", "क्षत्रिय", "தமிழ்", "မြန်မာကျော်", "ស្រីពេជ្រ", "ნინო", "ሰላም", "🔥Sam👩🏽‍🚀🇧🇷❤️"),
    *("W" * 24, "龍" * 24, "😀" * 24),
]


def content(name="Sam", language="en"):
    places = (Place(0, name, "sealed"), Place(1, None, "free"))
    return Content(language, "duel", places, Caption("wins", 0))


def glyphs(text):
    return [glyph.id for glyph in shape(text, is_right_to_left(text)).glyphs]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_drawn_as_it_is_written(name):
    assert drawable(name, "Player 1") == name
    assert 0 not in glyphs(name)


@pytest.mark.parametrize("name", ["Sam \U000f0000", "ก" + "้" * 30, "﷽" * 24])
def test_a_name_that_cannot_be_drawn_gives_way_to_the_seats(name):
    assert draw(content(name)) == draw(content("Player 1"))


def test_each_language_has_a_picture_of_its_own():
    assert len({draw(content(language=tag)) for tag in languages()}) == len(languages())


def test_emoji_are_drawn():
    assert draw(content("🔥")) != draw(content("😀"))


@pytest.fixture
def no_fonts(monkeypatch, tmp_path):
    (tmp_path / "empty.ttf").touch()
    (tmp_path / "damaged.otf").write_text("not a font")
    (tmp_path / "gone.ttf").symlink_to(tmp_path / "nowhere")
    monkeypatch.setattr(shaping, "FONT_FOLDERS", [tmp_path, tmp_path / "missing"])
    monkeypatch.setattr(shaping, "_fonts", functools.cache(shaping._fonts.__wrapped__))
    monkeypatch.setattr(shaping, "_font_for", shaping._font_for.__wrapped__)


def test_without_the_machines_fonts_a_picture_is_in_english_if_it_must_be(no_fonts):
    english = draw(content("Player 1"))
    for tag in ("ar", "ja", "ko", "zh-Hans"):
        assert draw(content("さくら", tag)) == english
    assert draw(content("さくら", "ru")) == draw(content("Игрок 1", "ru"))


def test_a_decorated_name_is_drawn_plain_if_it_must_be(no_fonts):
    assert drawable("𝓢𝓪𝓶", "Player 1") == "Sam"
    assert drawable("Sam" + "\u0308\u0316" * 40, "Player 1") == "Sam"


def test_letters_join_and_run_in_their_own_direction():
    assert set(glyphs("ععع")).isdisjoint(glyphs("ع"))
    assert glyphs("אב") == glyphs("ב") + glyphs("א")
    assert glyphs("אב (12)") == glyphs("(12) ") + glyphs("אב")
    assert glyphs("אב Sam") == glyphs("Sam ") + glyphs("אב")
    assert glyphs("Sam אב 12") == glyphs("Sam 12 ") + glyphs("אב")


@settings(max_examples=3 * settings.default.max_examples)
@given(st.text(min_size=1, max_size=24) | st.text("".join(NAMES), min_size=1, max_size=24))
def test_any_name_fits_its_space_without_an_empty_box(name):
    lines, size = fitted(drawable(name, "Player 1"), 400, 72)
    assert size >= 12
    for line in lines:
        assert line.width * size / EM < 401
        assert all(glyph.id for glyph in line.glyphs)


class Artist:
    """Stands in for drawing, and finishes only while `may_finish` is set."""

    def __init__(self):
        self.started = []
        self.may_finish = threading.Event()

    def __call__(self, content):
        self.started.append(name := content.places[0].name)
        assert self.may_finish.wait(30)
        assert name != "broken"
        return name.encode()


@pytest.fixture
def artist(monkeypatch):
    monkeypatch.setattr(cache, "_draw", artist := Artist())
    monkeypatch.setattr(cache, "PATIENCE", 30)
    yield artist
    artist.may_finish.set()


async def test_requests_share_one_drawing_even_if_the_first_gives_up(artist):
    pictures = cache.Pictures()
    first, *others = [asyncio.create_task(pictures.get(content())) for _ in range(50)]
    await eventually(lambda: artist.started, "the drawing to start")
    first.cancel()
    artist.may_finish.set()
    assert set(await asyncio.gather(*others)) == {b"Sam"}
    assert artist.started == ["Sam"]


async def test_one_is_drawn_at_a_time_and_a_full_queue_turns_more_away(artist):
    pictures = cache.Pictures()
    queued = asyncio.gather(*(pictures.get(content(str(each))) for each in range(cache.QUEUE)))
    await eventually(lambda: artist.started, "the drawing to start")
    assert await pictures.get(content()) is None
    assert artist.started == ["0"]
    artist.may_finish.set()
    assert all(await queued)
    assert await pictures.get(content()) == b"Sam"


async def test_a_late_drawing_is_kept_for_the_next_request(artist, monkeypatch):
    monkeypatch.setattr(cache, "PATIENCE", 0)
    pictures = cache.Pictures()
    assert await pictures.get(content()) is None
    artist.may_finish.set()
    await eventually(lambda: pictures.get(content()), "the picture")
    assert artist.started == ["Sam"]


async def test_the_least_recently_used_go_when_the_bytes_run_out(artist, monkeypatch):
    monkeypatch.setattr(slow_reads, "CAPACITY", 6 + 2 * slow_reads._OVERHEAD)
    artist.may_finish.set()
    pictures = cache.Pictures()
    for name in ("Sam", "Ana", "Sam", "Mei", "Sam", "Ana"):
        await pictures.get(content(name))
    assert artist.started == ["Sam", "Ana", "Mei", "Ana"]


async def test_without_a_drawing_the_games_own_picture_is_served_and_not_kept(artist, tmp_path):
    artist.may_finish.set()
    app = make_app(Settings(data=tmp_path))
    async with app.router.lifespan_context(app) as state:
        transport = httpx.ASGITransport(lambda scope, *io: app(scope | {"state": state}, *io))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            code = (await client.post("/api/rooms", json={})).json()["code"]
            join = {"type": "join", "id": 1, "round": 1, "name": "broken"}
            body = {"token": "0" * 32, "command": join}
            (await client.post(f"/api/rooms/{code}/commands", json=body)).raise_for_status()
            version = (await client.get(f"/r/{code}")).text.partition("picture.png?v=")[2][:16]
            reply = await client.get(f"/r/{code}/picture.png?v={version}")
    assert artist.started == ["broken"]
    assert reply.content == Assets().files["art/preview.png"]
    assert reply.headers["cache-control"] == "no-store"
