"""This worker's dealings with push services: which it may call, with what key, and how often."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import TYPE_CHECKING, Literal

from ...core.refusals import Refusal
from ...core.room.messages import Subscription
from .. import metrics
from ..stores.store import SITE, Map, Store
from ..throttled_log import ThrottledLog
from .origins import Origin, origin_of, read_origins

if TYPE_CHECKING:
    from .client import Client

Outcome = Literal["sent", "gone", "failed", "dropped", "outdated"]

AT_ONCE = 16
BACKLOG = 1000
ATTEMPTS = 3
LONGEST_WAIT = 60
GONE_FOR = 30 * 24 * 3600

_NOT_PUBLIC = re.compile(
    r"\.(local|localhost|localdomain|lan|home|corp|internal|intranet|private|arpa|test|invalid"
    r"|example|\d+)$",
    re.IGNORECASE,
)


class _Service:
    """Each listed origin has limits of its own, so that a slow one holds up no other."""

    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.slots = asyncio.Semaphore(AT_ONCE)
        self.backlog = 0


class PushSender:
    def __init__(self, origins: str, store: Store, contact: str | None = None) -> None:
        self._subject = _subject_in(contact or "")
        self._services = [_Service(origin) for origin in read_origins(origins)]
        self._store = store
        self._client: Client | None = None
        self._loading = asyncio.Lock()
        self._throttled = ThrottledLog()

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    async def public_key(self) -> str:
        return await (await self._load()).public_key()

    async def check(self, subscription: Subscription) -> None:
        """Raises a Refusal for one to which nothing could be sent."""
        if not self._service_for(subscription):
            message = "This server does not send notifications to that push service."
            raise Refusal("not_allowed", message, "unlisted_origin")
        if not (await self._load()).can_encrypt_for(subscription.keys):
            message = "Expected a P-256 point as `p256dh` and 16 bytes as `auth`, in base64url."
            raise Refusal("bad_message", message, "bad_keys")
        if await self._store.get(_gone_map(subscription), "gone"):
            message = "The push service has ended that subscription. Make a new one."
            raise Refusal("not_allowed", message, "subscription_gone")

    async def send(
        self,
        subscription: Subscription,
        subject: str,
        topic: str,
        payload: bytes,
        is_wanted: Callable[[], Awaitable[bool]],
    ) -> Outcome:
        """`is_wanted` is asked after any wait, since the game may have moved on."""
        outcome: Outcome = "dropped"
        # The list may have been longer when the subscription was taken.
        if service := self._service_for(subscription):
            if service.backlog >= BACKLOG:
                self._throttled.error(f"Too many notifications are waiting for {service.origin}.")
            else:
                service.backlog += 1
                request = subscription, self._subject or subject, topic, payload
                try:
                    outcome = await self._try(service, request, is_wanted)
                finally:
                    service.backlog -= 1
        metrics.notifications.labels(outcome).inc()
        if outcome == "gone":  # Its browser may not know, and would send it to every room.
            await self._store.put(_gone_map(subscription), "gone", b"1", GONE_FOR)
        return outcome

    async def _try(
        self,
        service: _Service,
        request: tuple[Subscription, str, str, bytes],
        is_wanted: Callable[[], Awaitable[bool]],
    ) -> Outcome:
        for attempt in range(1, ATTEMPTS + 1):
            has_waited = attempt > 1 or service.slots.locked() or not self._client
            async with service.slots:
                client = await self._load()
                if has_waited and not await is_wanted():
                    return "outdated"
                reply = await client.send(*request)
            if reply.status and 200 <= reply.status < 300:
                return "sent"
            if reply.status in (404, 410):
                return "gone"
            wait = 2**attempt if reply.retry_after is None else reply.retry_after
            if not reply.may_retry or wait > LONGEST_WAIT or attempt == ATTEMPTS:
                break
            await asyncio.sleep(wait)
        why = f"{reply.status or 'no answer'} {reply.reason}".strip()
        self._throttled.error(f"A notification to {service.origin} failed ({why}).")
        return "failed"

    async def _load(self) -> "Client":
        """The libraries load on first use, and on a thread, so that no game waits for them."""
        async with self._loading:
            self._client = self._client or await asyncio.to_thread(_new_client, self._store)
            return self._client

    def _service_for(self, subscription: Subscription) -> _Service | None:
        origin = origin_of(subscription.endpoint)
        return origin and next((s for s in self._services if s.origin.covers(origin)), None)


def _gone_map(subscription: Subscription) -> Map:
    return Map(SITE, f"push:{sha256(subscription.endpoint.encode()).hexdigest()[:32]}")


def _subject_in(contact: str) -> str | None:
    """Push services take an email address, at which to reach whoever sends too much.

    Apple refuses one that no mail could reach.
    """
    found = re.search(r"(?<![^\s<(:])[\w.+-]+@[\w-]+(\.[\w-]+)+(?![^\s>).,;])", contact, re.ASCII)
    return f"mailto:{found[0]}" if found and not _NOT_PUBLIC.search(found[0]) else None


def _new_client(store: Store) -> "Client":
    from .client import Client

    return Client(store)
