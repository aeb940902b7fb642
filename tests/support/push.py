"""A push service on loopback, and its browsers. It shares no code with the server's libraries."""

import base64
import contextlib
import json
import secrets
import threading
import time
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.processes import wait_until

CURVE = ec.SECP256R1()


def to_base64(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def from_base64(text):
    return base64.urlsafe_b64decode(text + "==")


def point_of(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def decrypt(body, key, secret):
    """RFC 8291, which allows one record."""
    salt, end = body[:16], 21 + body[20]
    sender, record = body[21:end], body[end:]
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    material = HKDF(SHA256(), 32, secret, b"WebPush: info\0" + point_of(key) + sender).derive(
        shared
    )
    content_key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    padded = AESGCM(content_key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def verify(authorization, audience):
    """RFC 8292. Gives the key that signed it, and its subject."""
    scheme, _, rest = authorization.partition(" ")
    fields = dict(each.strip().split("=") for each in rest.split(","))
    signed, _, signature = fields["t"].rpartition(".")
    r, s = (int.from_bytes(from_base64(signature)[start : start + 32]) for start in (0, 32))
    key = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, from_base64(fields["k"]))
    key.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    header, claims = (json.loads(from_base64(part)) for part in signed.split("."))
    assert (scheme, header["alg"], claims["aud"]) == ("vapid", "ES256", audience)
    assert time.time() < claims["exp"] <= time.time() + 24 * 3600
    return fields["k"], claims["sub"]


@dataclass
class Push:
    payload: dict
    headers: Message
    key: str
    subject: str


class Device:
    """One subscription, and every request that was made to it."""

    def __init__(self, endpoint, replies):
        self.key, self.secret = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        keys = {"p256dh": to_base64(point_of(self.key)), "auth": to_base64(self.secret)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.replies = list(replies)
        self.pushes = []
        self.answering = threading.Event()
        """While this is clear, the service holds each request open."""
        self.answering.set()

    def bodies(self, count):
        """What all its pushes said, once there are this many."""
        wait_until(lambda: len(self.pushes) >= count, f"push number {count}")
        return [push.payload["body"] for push in self.pushes]


class PushService(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.faults = {}, []

    def device(self, *replies):
        """Its first pushes get these replies (a status, headers and any body), and the rest 201."""
        path = f"/push/{secrets.token_hex(16)}"
        self.devices[path] = Device(self.origin + path, replies)
        return self.devices[path]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,)).start()
        return self

    def __exit__(self, *_):
        for device in self.devices.values():
            device.answering.set()
        self.shutdown()
        self.server_close()
        assert self.faults == []


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        try:
            device, headers = self.server.devices[self.path], self.headers
            body = self.rfile.read(int(headers["Content-Length"]))
            assert headers["Content-Encoding"] == "aes128gcm"
            assert len(body) <= 4096
            payload = json.loads(decrypt(body, device.key, device.secret))
            signer = verify(headers["Authorization"], self.server.origin)
        except Exception as fault:
            self.server.faults.append(fault)
            raise
        status, extra, *said = device.replies.pop(0) if device.replies else (201, {})
        device.pushes.append(Push(payload, headers, *signer))
        device.answering.wait()
        self.send_response(status)
        for header in {"Content-Length": len(b"".join(said)), **extra}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.writelines(said)

    def handle(self):
        with contextlib.suppress(ConnectionError):  # The sender gave up waiting, or was killed.
            super().handle()

    def log_message(self, *_):
        pass
