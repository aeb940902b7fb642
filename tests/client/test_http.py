"""Proxies, certificates and strange answers. Every address here is on loopback."""

import asyncio
import contextlib
import datetime
import ipaddress
import os
import ssl

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from roshambo.client import Server, Unreachable, _http, connect
from roshambo.client._links import Link
from tests.support.processes import free_port

KEY = b'HTTP/1.0 200 OK\r\n\r\n{"key": "k"}'


@pytest.fixture
async def answering():
    """Listen, and answer every request with these bytes. Gives the address and the requests."""

    async def listen(reply, **options):
        async def answer(reader, writer):
            with contextlib.closing(writer), contextlib.suppress(ConnectionError):
                asked.append((await reader.read(65536)).split(b"\r\n")[0])
                writer.write(reply)
                await writer.drain()

        asked = []
        listener = await asyncio.start_server(answer, "127.0.0.1", 0, **options)
        await stack.enter_async_context(listener)
        return f"127.0.0.1:{listener.sockets[0].getsockname()[1]}", asked

    async with contextlib.AsyncExitStack() as stack:
        yield listen


@pytest.fixture
def far_away(monkeypatch):
    """Loopback counts as the internet, and the environment names no proxy."""
    monkeypatch.setattr(Link, "nearby", False)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("variables", "is_used"),
    [
        ({"http_proxy": "http://{}"}, True),
        ({"HTTP_PROXY": "{}"}, True),
        ({"http_proxy": "{}", "no_proxy": "127.0.0.1"}, False),
        ({"https_proxy": "{}", "ALL_PROXY": "socks5://{}"}, False),
    ],
)
async def test_a_proxy_is_taken_from_the_environment(
    answering, far_away, monkeypatch, variables, is_used
):
    (site, _), (proxy, passed_on) = await answering(KEY), await answering(KEY)
    for name, value in variables.items():
        monkeypatch.setenv(name, value.format(proxy))
    assert await Server(site).push_key() == "k"
    assert passed_on == [f"GET http://{site}/api/push HTTP/1.1".encode()] * is_used


async def test_no_proxy_applies_on_the_local_network(answering, monkeypatch):
    monkeypatch.setenv("http_proxy", f"127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    assert await Server((await answering(KEY))[0]).push_key() == "k"


@pytest.mark.parametrize("polling", [False, True], ids=["socket", "polling"])
@pytest.mark.parametrize(
    ("scheme", "remedy"),
    [("socks5", "pip install"), ("socks", "proxy variable"), ("http", "your proxy refused")],
)
async def test_a_proxy_that_cannot_be_used_is_named(
    answering, far_away, monkeypatch, scheme, remedy, polling
):
    proxy, _ = await answering(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
    monkeypatch.setenv("https_proxy", f"{scheme}://{proxy}")
    with pytest.raises(Unreachable, match=remedy):
        await connect(f"https://127.0.0.1:{free_port()}/r/K7M2QX", polling=polling).__aenter__()


async def test_a_certificate_is_trusted_once_the_environment_names_it(
    answering, tmp_path, monkeypatch
):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test")
    dates = datetime.datetime(2000, 1, 1), datetime.datetime(2999, 1, 1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
    certificate = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem, file = serialization.Encoding.PEM, tmp_path / "site.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    site = Server(f"https://{(await answering(KEY, ssl=context))[0]}")
    with pytest.raises(Unreachable, match="its certificate isn't trusted"):
        await site.push_key()
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    monkeypatch.setattr(_http, "_certificates", _http._certificates.__wrapped__)
    assert await site.push_key() == "k"


@pytest.mark.parametrize(
    ("scheme", "reply", "why"),
    [
        ("https", KEY, "it doesn't speak https"),
        ("http", b"SSH-2.0\r\n\r\n", "isn't a Roshambo server"),
        ("http", b"HTTP/1.0 502 Bad Gateway\r\n\r\n<html>", r"\(HTTP 502\)"),
        ("http", b"HTTP/1.0 200 OK\r\n\r\n{}", "or is another release"),
        ("http", KEY + b" " * 200, "isn't a Roshambo server"),
    ],
    ids=["plain", "not HTTP", "a gateway", "other JSON", "too long"],
)
async def test_a_strange_answer_is_explained(answering, monkeypatch, scheme, reply, why):
    monkeypatch.setattr(_http, "_LARGEST_REPLY", 100)
    with pytest.raises(Unreachable, match=why):
        await Server(f"{scheme}://{(await answering(reply))[0]}").push_key()
