"""Encryption (RFC 8291) and VAPID (RFC 8292). Its libraries are large, so import it at need."""

import functools
import time

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urldecode, b64urlencode

from ...core.room.messages import SubscriptionKeys

_CURVE = ec.SECP256R1()
_TOKEN_LIFE = 12 * 3600
"""Half of the most that is allowed, which leaves room for a wrong clock."""
_TOKEN_USE = 2 * 3600
"""Apple asks that a token be renewed at most once an hour."""


def new_private_key() -> bytes:
    pem: bytes = Vapid(ec.generate_private_key(_CURVE)).private_pem()
    return pem


def public_key(private_key: bytes) -> str:
    key = Vapid.from_pem(private_key).public_key
    text: str = b64urlencode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
    return text


def authorization(private_key: bytes, audience: str, subject: str) -> str:
    return _signer(private_key, audience, subject).header()


class _Signer:
    def __init__(self, private_key: bytes, audience: str, subject: str) -> None:
        self._vapid = Vapid.from_pem(private_key)
        self._vapid.conf["no-strict"] = True  # Its check refuses a subject with a port or a path.
        self._claims = {"aud": audience, "sub": subject}
        self._header, self._signed = "", 0

    def header(self) -> str:
        if not 0 <= (now := int(time.time())) - self._signed < _TOKEN_USE:
            claims = self._claims | {"exp": now + _TOKEN_LIFE}
            self._header, self._signed = self._vapid.sign(claims)["Authorization"], now
        return self._header


_signer = functools.lru_cache(256)(_Signer)


def are_usable(keys: SubscriptionKeys) -> bool:
    try:
        point, secret = _decoded(keys)
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def encrypt(payload: bytes, keys: SubscriptionKeys) -> bytes:
    (point, secret), own = _decoded(keys), ec.generate_private_key(_CURVE)
    body: bytes = http_ece.encrypt(payload, private_key=own, dh=point, auth_secret=secret)
    return body


def _decoded(keys: SubscriptionKeys) -> tuple[bytes, bytes]:
    return b64urldecode(keys.p256dh.encode()), b64urldecode(keys.auth.encode())
