"""The flags and environment variables that make a server's settings."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from .push.origins import read_origins
from .settings import Settings, SetupError

_SERVICE_LINK = re.compile(r"(tcp|udp|sctp)://")
"""Kubernetes sets ROSHAMBO_PORT to such an address for a service that is named roshambo."""


class _Flag(click.Option):
    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        if self.name in ("data", "redis"):
            return None  # `settings_from` reads these, since either flag beats both variables.
        value = super().resolve_envvar_value(ctx)
        return None if self.name == "port" and _SERVICE_LINK.match(value or "") else value


def _flag(flag: str, help: str, **options: Any) -> click.Option:
    name = flag.removeprefix("--").replace("-", "_")
    if default := getattr(Settings, name, None):
        help += f"  [default: {'on' if default is True else default}]"
    return _Flag([flag], envvar=f"ROSHAMBO_{name.upper()}", help=help, **options)


FLAGS = (
    _flag("--host", "The address to listen on."),
    _flag("--port", "The port to listen on.", type=click.IntRange(0, 65535), metavar="PORT"),
    _flag("--data", "The folder for rooms, without Redis.", type=Path, metavar="DIR"),
    _flag("--redis", "Keep rooms in this Redis, to share them between workers.", metavar="URL"),
    _flag("--redis-prefix", "What Redis keys begin with."),
    _flag(
        "--redis-replicas",
        "How many replicas must have a move before anyone sees it.  [default: auto]",
        metavar="auto|N",
    ),
    _flag(
        "--redis-verify",
        "Off accepts any TLS certificate from Redis, such as a self-signed one.",
        type=bool,
        metavar="on|off",
    ),
    _flag("--allow-data-loss", "Accept a Redis that can lose rooms.", is_flag=True, default=None),
    _flag(
        "--workers",
        "Processes to run. More than one needs Redis.",
        type=click.IntRange(1),
        metavar="N",
    ),
    _flag("--public-url", "The address for links and QR codes.", metavar="URL"),
    _flag(
        "--trusted-proxies",
        "Addresses or networks whose X-Forwarded headers count. * is any caller.",
        metavar="LIST",
    ),
    _flag("--push-origins", "Where notifications may be sent.", metavar="LIST"),
    _flag("--quick-match", "Whether to pair strangers.", type=bool, metavar="on|off"),
    _flag("--rate-limits", "Off is for benchmarks and trusted bots.", type=bool, metavar="on|off"),
    _flag(
        "--max-sockets",
        "A worker's cap, if below its file limit.",
        type=click.IntRange(1),
        metavar="N",
    ),
    _flag("--log-format", "How to write the log.", type=click.Choice(["text", "json"])),
    _flag(
        "--log-level",
        "How much to log.",
        type=click.Choice(["debug", "info", "warning", "error"], False),
    ),
    _flag("--retention-days", "How long an unused room is kept.", type=float, metavar="DAYS"),
    _flag("--contact", "How to reach you, shown on the pages.", metavar="TEXT"),
    _flag("--metrics-token", "Opens /metrics to callers with this bearer token.", metavar="TOKEN"),
)
STORE_FLAGS = tuple(flag for flag in FLAGS if re.match("data|redis", str(flag.name)))
IMPORT_FLAGS = tuple(flag for flag in FLAGS if flag.name == "allow_data_loss")


def settings_from(flags: dict[str, Any]) -> Settings:
    """Raises SetupError for a value that can't work."""
    given = {name: value for name, value in flags.items() if value is not None}
    if given.keys() >= {"data", "redis"}:
        raise SetupError("Give --data or --redis, not both: rooms are kept in one store.")
    doubtful = None
    if not given.keys() & {"data", "redis"}:
        store, doubtful = _store_in_variables()
        given |= store
    # These two, like REDIS_URL, are what hosting platforms set.
    if "port" in flags and "port" not in given and _variable("PORT"):
        given["port"] = _number("PORT", 0, 65535)
    wants_workers = "workers" in flags and "workers" not in given and given.get("redis")
    if wants_workers and _variable("WEB_CONCURRENCY"):
        given["workers"] = _number("WEB_CONCURRENCY", 1, 1024)
    settings = Settings(
        **given | {name: _READERS[name](given[name]) for name in given.keys() & _READERS}
    )
    if doubtful:
        # Imported here, so that playing in a terminal doesn't wait for the stores' libraries.
        from .stores.choice import check_hides_no_rooms

        check_hides_no_rooms(settings, doubtful)
    return settings


def _store_in_variables() -> tuple[dict[str, Any], str | None]:
    """Also gives the variable that chose Redis, if a folder may have been meant instead."""
    folder, ours, platforms = map(_variable, ("ROSHAMBO_DATA", "ROSHAMBO_REDIS", "REDIS_URL"))
    if folder:
        return {"data": Path(folder), "redis": ours or None}, "ROSHAMBO_REDIS" if ours else None
    return {"redis": ours or platforms or None}, "REDIS_URL" if platforms and not ours else None


def ignored_variables(settings: Settings) -> list[str]:
    """A sentence for each variable that is set and was passed over."""
    notes = []
    if _SERVICE_LINK.match(_variable("ROSHAMBO_PORT")):
        notes.append("ROSHAMBO_PORT is ignored: Kubernetes has set it to a service's address.")
    if not settings.redis and _variable("ROSHAMBO_REDIS"):
        notes.append("ROSHAMBO_REDIS is ignored, because --data chose SQLite.")
    if not settings.redis and _variable("REDIS_URL"):
        notes.append("REDIS_URL is ignored, because --data or ROSHAMBO_DATA chose SQLite.")
    if not settings.redis and _variable("WEB_CONCURRENCY") not in ("", "1"):
        notes.append("WEB_CONCURRENCY is ignored, because several workers need Redis.")
    return notes


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _number(name: str, least: int, most: int) -> int:
    if re.fullmatch(r"[0-9]{1,9}", text := _variable(name)) and least <= int(text) <= most:
        return int(text)
    raise SetupError(f"Set {name} to a whole number from {least} to {most}, not {text!r:.40}.")


def _read_retention(days: float) -> float:
    if not 0.0001 <= days <= 3650:
        raise SetupError("Give --retention-days as a number of days from 0.0001 to 3650.")
    return days


def _read_contact(text: str) -> str | None:
    if len(line := " ".join(text.split())) > 200 or re.search(r"[\x00-\x1f\x7f-\x9f]", line):
        raise SetupError("Give --contact as one line of at most 200 characters.")
    return line or None


def _read_token(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", token := text.strip()):
        raise SetupError("Give --metrics-token as ASCII letters, digits and signs, with no spaces.")
    return token


def _read_public_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        whole = False
    if not whole or re.search(r"[\s?#@]", url) or len(url.encode()) > 200:
        raise SetupError("Give --public-url as a plain address, such as https://example.org/play.")
    return url.rstrip("/")


def _read_proxies(text: str) -> str:
    try:
        names = [each.strip() for each in text.split(",") if each.strip()]
        networks = [str(ipaddress.ip_network(each, strict=False)) for each in names if each != "*"]
        return ",".join(["*"] * ("*" in names) + networks)
    except ValueError:
        raise SetupError(
            "Give --trusted-proxies as IP addresses, networks or *, with commas."
        ) from None


def _read_push_origins(text: str) -> str:
    try:
        return ",".join(map(str, read_origins(text)))
    except ValueError:
        raise SetupError(
            "Give --push-origins as origins with commas, such as https://*.push.example.org."
        ) from None


def _read_replicas(text: str) -> int | None:
    if (word := text.strip().lower()) in ("auto", "off"):
        return None if word == "auto" else 0
    if not (word.isdecimal() and len(word) <= 2):
        raise SetupError("Give --redis-replicas as auto, or as a number from 0 to 99.")
    return int(word)


def _read_prefix(prefix: str) -> str:
    if not re.fullmatch(r"[\w.:-]+", prefix, re.ASCII):
        raise SetupError("Give --redis-prefix as letters, digits, dots, colons and dashes.")
    return prefix


_READERS: dict[str, Any] = {
    "contact": _read_contact,
    "data": Path.expanduser,
    "metrics_token": _read_token,
    "public_url": _read_public_url,
    "push_origins": _read_push_origins,
    "redis_prefix": _read_prefix,
    "redis_replicas": _read_replicas,
    "retention_days": _read_retention,
    "trusted_proxies": _read_proxies,
}
