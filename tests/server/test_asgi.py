"""The application under uvicorn's own command, with nothing of `roshambo serve`."""

import secrets
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.players import throw
from tests.support.processes import StockUvicorn, clean_environment


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def stock(request, redis, tmp_path_factory):
    store = redis.url if request.param == "redis" else None
    env = {"ROSHAMBO_PUBLIC_URL": "https://rps.example.org"}
    with StockUvicorn(tmp_path_factory.mktemp("stock"), redis=store, env=env) as running:
        yield running
    assert "Traceback" not in running.log, running.log


def test_two_play_a_series_while_a_third_watches(stock, connect):
    made = stock.post("/api/rooms", json={}).json()
    code = made["code"]
    assert made["url"] == f"https://rps.example.org/r/{code}"
    sam, ana, watcher = (connect(stock, code) for _ in range(3))
    for _ in range(2):
        throw((sam, "paper"), (ana, "rock"))
    assert watcher.until(lambda room: room["phase"] == "over")["winner"] == 0
    ana.close()
    watcher.until(lambda room: not room["seats"][1]["online"])
    polled = stock.post(f"/api/rooms/{code}/poll", json={"token": secrets.token_hex(16)})
    assert polled.json()["frames"][0]["room"]["winner"] == 0
    assert all(stock.get(path).is_success for path in (f"/r/{code}", "/readyz", "/metrics"))


def test_a_socket_is_told_why_it_is_closed(stock, connect):
    lost = connect(stock, "K7M2QX")
    with pytest.raises(ConnectionClosed) as closed:
        lost.receive()
    assert (lost.greeting["reason"], closed.value.rcvd.code) == ("no_such_room", 4404)


def test_a_body_that_uvicorn_drops_is_not_taken_for_default_rules(stock):
    offer = {"Connection": "Upgrade", "Upgrade": "h2c"}
    assert stock.post("/api/rooms", json={"best_of": 5}, headers=offer).status_code == 400


def test_a_wrong_variable_is_named():
    command = [sys.executable, "-c", "import roshambo.server.asgi"]
    env = clean_environment(ROSHAMBO_MAX_SOCKETS="many")
    failed = subprocess.run(command, env=env, capture_output=True, text=True)
    assert "max-sockets" in failed.stderr.splitlines()[-1]
