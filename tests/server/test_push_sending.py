"""The sender and what it rests on, in this process, so that their limits can be cut."""

import asyncio
import logging
import secrets
import subprocess
import sys
import time
from email.utils import formatdate

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from roshambo.core.room.messages import Subscription
from roshambo.server.app import make_store
from roshambo.server.flags import settings_from
from roshambo.server.push import client, sender
from roshambo.server.push.origins import origin_of, read_origins
from roshambo.server.settings import Settings, SetupError
from roshambo.server.stores.store import ATTACHMENTS, NO_HEAD, Entry, Map
from tests.support.processes import eventually
from tests.support.push import CURVE, PushService, decrypt, from_base64

NOW = {"Retry-After": "0"}


def test_the_mock_decrypts_the_example_in_rfc_8291():
    private = int.from_bytes(from_base64("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    body = from_base64(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
    key, secret = ec.derive_private_key(private, CURVE), from_base64("BTBZMqHH6r4Tts7J_aSIgg")
    assert decrypt(body, key, secret) == b"When I grow up, I want to be a watermelon"


@pytest.mark.parametrize(
    ("endpoint", "is_listed"),
    [
        ("https://one.test/a/b:c?d=e%20f", True),
        ("HTTPS://One.Test:443", True),
        ("https://a.b.many.test/x", True),
        ("https://many.test/x", False),
        ("https://toomany.test/x", False),
        ("https://a.one.test/x", False),
        ("https://one.test.other.test/x", False),
        ("http://one.test/x", False),
        ("https://one.test:8443/x", False),
        ("https://one.test@other.test/x", False),
        ("https://other.test\\.many.test/x", False),
        ("https://other.test#.many.test/x", False),
        ("https://*.many.test/x", False),
        ("https://one.test/x\r\ny", False),
        ("https://one.test/x\n", False),
    ],
)
def test_an_endpoint_must_be_plainly_within_a_listed_origin(endpoint, is_listed):
    origin, listed = origin_of(endpoint), read_origins("https://one.test/, https://*.many.test")
    assert bool(origin and any(each.covers(origin) for each in listed)) == is_listed


@pytest.mark.parametrize(
    "text", ["*", "one.test", "https://*", "https://one.test/x", "ftp://a.test"]
)
def test_a_wrong_list_of_origins_stops_the_server(text):
    with pytest.raises(SetupError, match="--push-origins"):
        settings_from({"push_origins": text})


def test_a_worker_loads_no_push_library_until_it_needs_one():
    program = "import sys, roshambo.server.runtime.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"httpx", "http_ece", "py_vapid"} & set(loaded)


@pytest.fixture
async def store(request, tmp_path):
    url = request.getfixturevalue("redis").url if getattr(request, "param", "") == "redis" else None
    store = make_store(Settings(data=tmp_path, redis=url, redis_prefix=secrets.token_hex(4)))
    await store.open()
    yield store
    await store.close()


@pytest.mark.parametrize("store", ["sqlite", "redis"], indirect=True)
async def test_attachments_last_exactly_as_long_as_their_log(store):
    first, second = Entry("a" * 16, b"{}"), Entry("b" * 16, b"{}")
    assert await store.attach("KEPT", "field", b"early") is None
    await asyncio.gather(*(store.append(code, NO_HEAD, first, 60) for code in ("KEPT", "LEFT")))
    for code in ("KEPT", "LEFT"):
        assert await store.attach(code, "field", b"one") == b"one"
        assert await store.attach(code, "field", b"two", replace=False) == b"one"
    await asyncio.gather(
        store.append("KEPT", first.id, second, 1),
        store.append("KEPT", second.id, first, 60),
        store.append("LEFT", first.id, second, 1),
        store.attach("LEFT", "late", b"three"),
    )

    async def expired():
        return await store.get_all(Map("LEFT", ATTACHMENTS)) == {}

    await eventually(expired, "the attachments to expire")
    assert await store.get_all(Map("KEPT", ATTACHMENTS)) == {"field": b"one"}


@pytest.fixture
def services():
    with PushService() as first, PushService() as second:
        yield first, second


@pytest.fixture
async def send(services, store, monkeypatch):
    monkeypatch.setattr(sender, "AT_ONCE", 2)
    monkeypatch.setattr(sender, "BACKLOG", 3)
    pushes = sender.PushSender(",".join(each.origin for each in services), store)

    def send(device, wanted=True):
        async def is_wanted():
            return wanted

        subscription = msgspec.convert(device.subscription, Subscription)
        return pushes.send(subscription, "https://game.test", "ROOM", b"{}", is_wanted)

    yield send
    await pushes.close()


@pytest.mark.parametrize(
    ("replies", "outcome", "requests"),
    [
        ([(429, NOW), (503, {"Retry-After": formatdate(0, usegmt=True)})], "sent", 3),
        ([(429, NOW)] * 5, "failed", 3),
        ([(429, {"Retry-After": "3600"})], "failed", 1),
        ([(429, {"Retry-After": "9" * 400})], "failed", 1),
        ([(500, {"Retry-After": "soon"})], "sent", 2),
        ([(403, NOW)], "failed", 1),
        ([(410, {})], "gone", 1),
    ],
)
async def test_a_refusal_is_tried_again_only_within_bounds(
    replies, outcome, requests, services, send, caplog
):
    caplog.set_level(logging.DEBUG)
    device = services[0].device(*replies)
    assert (await send(device), len(device.pushes)) == (outcome, requests)
    assert "/push/" not in caplog.text


async def test_a_refusals_reason_is_logged_as_plain_text_without_the_endpoint(
    services, send, caplog
):
    device = services[0].device()
    endpoint = device.subscription["endpoint"]
    device.replies.append((403, {}, b'{"reason":"BadJwtToken"}\n\x1b[2J', endpoint.encode() * 99))
    assert await send(device) == "failed"
    [line] = caplog.messages
    assert '(403 {"reason":"BadJwtToken"}' in line
    assert (line.isprintable(), len(line) < 300, endpoint[-32:] in line) == (True, True, False)


async def test_a_token_serves_for_over_an_hour_and_is_renewed_in_time(services, send, monkeypatch):
    device, began = services[0].device(), time.time()
    for hours in (0, 1.1, 11):
        monkeypatch.setattr(time, "time", lambda hours=hours: began + hours * 3600)
        assert await send(device) == "sent"
    first, second, third = (push.headers["Authorization"] for push in device.pushes)
    assert first == second != third


@pytest.mark.parametrize(
    "host",
    ["fcm.googleapis.com", "jmt17.google.com", "web.push.apple.com", "db5.notify.windows.com"],
)
def test_the_browsers_services_are_listed_by_default(host):
    origin = origin_of(f"https://{host}/send/x")
    assert any(each.covers(origin) for each in read_origins(Settings.push_origins))


async def test_what_is_outdated_while_the_libraries_load_is_not_sent(services, send):
    """It would arrive after a newer one from another worker, and take its place."""
    device = services[0].device()
    assert (await send(device, wanted=False), device.pushes) == ("outdated", [])


async def test_a_redirect_is_not_followed(services, send):
    target = services[0].device()
    device = services[0].device((307, {"Location": target.subscription["endpoint"]}))
    assert (await send(device), target.pushes) == ("failed", [])


async def test_a_request_with_no_answer_is_given_up_and_not_repeated(services, send, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 0.2)
    device = services[0].device()
    device.answering.clear()
    assert await send(device) == "failed"
    assert len(device.pushes) <= 1


async def test_a_slow_service_has_a_bounded_backlog_and_holds_up_no_other(services, send):
    slow, other = (each.device() for each in services)
    slow.answering.clear()
    waiting = asyncio.gather(*(send(slow) for _ in range(4)))
    await eventually(lambda: len(slow.pushes) == 2, "two requests")
    assert (await send(other), len(slow.pushes)) == ("sent", 2)
    slow.answering.set()
    assert await waiting == ["sent", "sent", "sent", "dropped"]


async def test_nothing_goes_to_an_origin_that_is_no_longer_listed(send):
    with PushService() as unlisted:
        device = unlisted.device()
        assert (await send(device), device.pushes) == ("dropped", [])
