"""The flags and environment variables that make a server's settings."""

import ipaddress
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from .rooms.push.origins import read_origins
from .settings import Settings, SetupError


def _flag(flag: str, help: str, **options: Any) -> click.Option:
    name = flag.removeprefix("--").replace("-", "_")
    if (default := getattr(Settings, name, None)) is not None:
        help += f"  [default: {'on' if default is True else default}]"
    return click.Option([flag], envvar=f"ROSHAMBO_{name.upper()}", help=help, **options)


FLAGS = (
    _flag("--host", "The address to listen on."),
    _flag("--port", "The port to listen on.", type=click.IntRange(0, 65535), metavar="PORT"),
    _flag("--data", "The folder for rooms, without Redis.", type=Path, metavar="DIR"),
    _flag("--redis", "Keep rooms in this Redis, to share them between workers.", metavar="URL"),
    _flag("--redis-prefix", "What Redis keys begin with."),
    _flag(
        "--workers",
        "Processes to run. More than one needs Redis.",
        type=click.IntRange(1),
        metavar="N",
    ),
    _flag("--public-url", "The address for links and QR codes.", metavar="URL"),
    _flag(
        "--trusted-proxies", "Addresses or networks whose X-Forwarded-For counts.", metavar="LIST"
    ),
    _flag("--push-origins", "Where notifications may be sent.", metavar="LIST"),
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
)


def settings_from(flags: dict[str, Any]) -> Settings:
    """Raises SetupError for a value that can't work."""
    given = {name: value for name, value in flags.items() if value is not None}
    return Settings(
        **given | {name: _READERS[name](given[name]) for name in given.keys() & _READERS}
    )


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
        if text.strip() == "*":
            return "*"
        networks = (each.strip() for each in text.split(",") if each.strip())
        return ",".join(str(ipaddress.ip_network(each, strict=False)) for each in networks)
    except ValueError:
        raise SetupError(
            "Give --trusted-proxies as IP addresses or networks, with commas."
        ) from None


def _read_push_origins(text: str) -> str:
    try:
        return ",".join(map(str, read_origins(text)))
    except ValueError:
        raise SetupError(
            "Give --push-origins as origins with commas, such as https://*.push.example.org."
        ) from None


def _read_prefix(prefix: str) -> str:
    if not re.fullmatch(r"[\w.:-]+", prefix, re.ASCII):
        raise SetupError("Give --redis-prefix as letters, digits, dots, colons and dashes.")
    return prefix


_READERS: dict[str, Any] = {
    "data": Path.expanduser,
    "public_url": _read_public_url,
    "push_origins": _read_push_origins,
    "redis_prefix": _read_prefix,
    "trusted_proxies": _read_proxies,
}
