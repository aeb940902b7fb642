"""web/built/ is served only while it matches its sources."""

import re
import shutil
from importlib.resources import files

import pytest
from starlette.requests import Request

from roshambo.server.routes import assets
from scripts.build_pages import build


@pytest.fixture
def web(tmp_path, monkeypatch):
    copy = shutil.copytree(files("roshambo.web"), tmp_path / "web")
    monkeypatch.setattr(assets, "files", lambda _: copy)
    return copy


def edit(file):
    file.write_text(f"{file.read_text()}\n")


@pytest.mark.slow
def test_the_bundles_are_served_until_any_kind_of_source_is_edited(web):
    build(web)
    served = assets.Assets()
    assert "js/pages/room.js" not in served.files
    for page in served.templates.values():
        named = re.findall(r"\$\{(?:assets|scripts)\}/((?:built|art)/[^\"#]+|js/floor.js)", page)
        assert set(named) <= set(served.files)
    assert "built/room/page.js" in served.templates["room.html"]

    for source in ("js/net/clock.js", "css/base.css", "art/scenes.css", "head.html"):
        before = (web / source).read_bytes()
        edit(web / source)
        served = assets.Assets()
        assert "js/pages/room.js" in served.templates["room.html"], source
        assert not [path for path in served.files if path.startswith("built/")]
        (web / source).write_bytes(before)


@pytest.mark.parametrize(
    ("host", "peer", "asks", "is_read"),
    [
        ("localhost:8000", "127.0.0.1", "max-age=0", True),
        ("[::1]:8000", "::1", "no-cache", True),
        ("localhost:8000", "127.0.0.1", "", False),
        ("game.example", "127.0.0.1", "max-age=0", False),
        ("localhost:8000", "203.0.113.7", "max-age=0", False),
    ],
)
def test_an_edit_is_read_at_a_reload_on_this_machine(web, host, peer, asks, is_read):
    served = assets.Assets()
    before = served.version
    edit(web / "css/base.css")
    headers = [(b"host", host.encode()), (b"cache-control", asks.encode())]
    served.follow_edits(
        Request({"type": "http", "path": "/", "headers": headers, "client": (peer, 1)})
    )
    assert (served.version != before) == is_read
