"""What may be wrong with a set-up. `roshambo doctor` prints it, and a server logs it at start."""

import contextlib
import logging
from ipaddress import ip_address, ip_network

from .flags import ignored_variables
from .routes.proxies import is_private
from .settings import Finding, Settings, SetupError
from .stores.choice import make_store
from .stores.redis.safety import Unreachable, check_usable, examine
from .stores.store import SITE, Map, Store, Unavailable

log = logging.getLogger(__name__)

FEW_FILES = 8192
"""Too few for one full tournament and its page loads."""

_SEEN, _SEEN_FOR = Map(SITE, "seen"), 24 * 3600


def check_workers(settings: Settings) -> None:
    if settings.workers > 1 and not settings.redis:
        raise SetupError("Several workers need Redis to share rooms. Add --redis URL, or use one.")


async def diagnose(settings: Settings, file_limit: int) -> list[Finding]:
    """Every check, beside a running server or before one starts."""
    try:
        findings = await examine(settings) if settings.redis else []
        if not any(finding.is_unsafe for finding in findings):
            findings += await _check_store(settings)
    except SetupError as error:
        findings = [Finding(str(error), is_unsafe=True)]
    return findings + check_settings(settings, file_limit)


async def check_at_start(settings: Settings, file_limit: int) -> list[Finding]:
    """Raises SetupError for a store that can't be used. Each worker warns of Redis for itself."""
    await make_store(settings).close()
    try:
        if settings.redis:
            await check_usable(settings, for_moves=True)
    except Unreachable:
        return check_settings(settings, file_limit)
    return await _check_store(settings) + check_settings(settings, file_limit)


def check_settings(settings: Settings, file_limit: int) -> list[Finding]:
    findings = [*map(Finding, ignored_variables(settings))]
    if not settings.public_url:
        words = "No public address is set, so links use whichever one a page was opened by."
        findings.append(Finding(f"{words} On the internet, set --public-url."))
    if file_limit < FEW_FILES:
        words = f"A worker may open only {file_limit:,} files, and each visitor needs one."
        findings.append(Finding(f"{words} Raise the hard limit (ulimit -Hn, LimitNOFILE)."))
    if settings.trusted_proxies.startswith("*"):
        words = "Every caller is trusted as a proxy, and can choose the address that limits count."
        findings.append(Finding(f"{words} Let only the proxy reach this port."))
    return findings


async def _check_store(settings: Settings) -> list[Finding]:
    try:
        async with make_store(settings, is_server=False) as store:
            await store.ping()
            proxy = (await store.get(_SEEN, "proxy") or b"").decode()
    except Unavailable:
        words = "The store refuses writes. Check that it has space, and this user's rights."
        return [Finding(words, is_unsafe=True)]
    is_untrusted = proxy and not _is_trusted(proxy, settings.trusted_proxies)
    return [_untrusted(proxy)] if is_untrusted else []


async def report_proxy(address: str, store: Store) -> None:
    """Only a running server can see this, so it leaves a note in the store for the doctor."""
    is_near = is_private(address)
    # A public address may be a visitor's, who can send any header, and is never recorded.
    log.warning("%s", _untrusted(address if is_near else "a public address").message)
    if is_near:
        with contextlib.suppress(Unavailable):
            await store.put(_SEEN, "proxy", address.encode(), _SEEN_FOR)


def _untrusted(proxy: str) -> Finding:
    return Finding(
        f"Forwarded headers came from {proxy}, which is not trusted. If that is your proxy, "
        "add it to --trusted-proxies, or all visitors share one address's limits.",
        is_unsafe=True,
    )


def _is_trusted(address: str, trusted: str) -> bool:
    networks = filter(None, trusted.split(","))
    return trusted.startswith("*") or any(
        ip_address(address) in ip_network(each) for each in networks
    )
