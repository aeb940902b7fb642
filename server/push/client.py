"""One request to a push service, encrypted (RFC 8291) and signed (RFC 8292).

Its libraries are slow to load, so import it at need.
"""

import asyncio
import contextlib
import hmac
import re
import time
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import http_ece
import httpx
from cachetools import TTLCache, cached
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urldecode, b64urlencode

from ...core.room.messages import Subscription, SubscriptionKeys
from ..stores.store import Store
from .origins import origin_of
from .subscriptions import KEYS

TIMEOUT = 10.0
TTL = 7 * 24 * 3600

_CURVE = ec.SECP256R1()
_TOKEN_LIFE = 12 * 3600
"""Half of the most that is allowed, which leaves room for a wrong clock."""
_TOKEN_USE = 2 * 3600
"""Apple asks that a token be renewed at most once an hour."""


class Reply(NamedTuple):
    status: int | None
    """None if there was no answer."""
    may_retry: bool = False
    """Only if the message was surely not taken, or a player could get it twice."""
    retry_after: float | None = None
    reason: str = ""
    """The start of the service's own words, fit for a log."""


class Client:
    """On httpx's bare transport: its client would keep cookies, and log each secret endpoint."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._transport = httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=None))
        self.close = self._transport.aclose

    async def public_key(self) -> str:
        key = Vapid.from_pem(await self._private_key()).public_key
        return str(b64urlencode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))

    def can_encrypt_for(self, keys: SubscriptionKeys) -> bool:
        try:
            point, secret = _decoded(keys)
            ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
        except ValueError:
            return False
        return (len(point), len(secret)) == (65, 16)

    async def send(self, to: Subscription, subject: str, topic: str, payload: bytes) -> Reply:
        audience = str(origin_of(to.endpoint))
        headers = {
            "Authorization": _authorization(await self._private_key(), audience, subject),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            # The service can read this, and a code is short enough to be found from a plain hash.
            "Topic": hmac.digest(to.keys.auth.encode(), topic.encode(), "sha256")[:16].hex(),
            "TTL": str(TTL),
            "Urgency": "high",  # Anything less waits for a sleeping phone to wake.
        }
        (point, secret), own = _decoded(to.keys), ec.generate_private_key(_CURVE)
        body = http_ece.encrypt(payload, private_key=own, dh=point, auth_secret=secret)
        return await self._post(to.endpoint, headers, body)

    async def _post(self, endpoint: str, headers: dict[str, str], body: bytes) -> Reply:
        """It follows no redirect."""
        reply, said = Reply(None), b""
        try:
            request = httpx.Request("POST", endpoint, headers=headers, content=body)
            async with asyncio.timeout(TIMEOUT):
                response = await self._transport.handle_async_request(request)
                status, wait = response.status_code, response.headers.get("retry-after", "")
                reply = Reply(status, status in (429, 500, 503), _seconds(wait))
                async with contextlib.aclosing(response):
                    # Only a connection that has been read to the end is used again.
                    async for chunk in response.aiter_raw():
                        said = (said + chunk)[:4096]
        except httpx.ConnectError:
            return Reply(None, may_retry=True)
        except (httpx.TransportError, httpx.InvalidURL, UnicodeError, TimeoutError):
            pass
        return reply._replace(reason=_reason_in(said))

    async def _private_key(self) -> bytes:
        """Read each time, so that workers still agree after the store has been emptied."""
        if key := await self._store.get(KEYS, "key"):
            return key
        key = Vapid(ec.generate_private_key(_CURVE)).private_pem()
        return await self._store.put(KEYS, "key", key, life=None, replace=False)


# By the time of day, which a token's expiry is in, and which goes on while a machine sleeps.
@cached(TTLCache(256, _TOKEN_USE, lambda: time.time()))
def _authorization(private_key: bytes, audience: str, subject: str) -> str:
    vapid = Vapid.from_pem(private_key)
    vapid.conf["no-strict"] = True  # Its check refuses a subject with a port or a path.
    claims = {"aud": audience, "sub": subject, "exp": int(time.time()) + _TOKEN_LIFE}
    return str(vapid.sign(claims)["Authorization"])


def _decoded(keys: SubscriptionKeys) -> tuple[bytes, bytes]:
    return b64urldecode(keys.p256dh.encode()), b64urldecode(keys.auth.encode())


def _reason_in(body: bytes) -> str:
    """A long word may be the secret endpoint or the token, quoted back."""
    words = b" ".join(re.findall(rb"[!-~]+", body)).decode()
    return re.sub(r"[\w%+/=-]{32,}", "...", words)[:200]


def _seconds(retry_after: str) -> float | None:
    with contextlib.suppress(ValueError, OverflowError):
        if retry_after.isdigit():
            return float(retry_after)
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
