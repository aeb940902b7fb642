"""How a server is set up. docs/settings.md describes each flag."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from click import ClickException
from platformdirs import user_data_path

__all__ = ["Settings", "SetupError"]


class SetupError(ClickException):
    """The server can't start. The message is one line, and gives the remedy."""


class Finding(NamedTuple):
    """Something that is wrong with a set-up that can still run, in one line with its remedy."""

    message: str
    is_unsafe: bool = False


@dataclass(frozen=True)
class Settings:
    host: str = "0.0.0.0"
    port: int = 8000
    data: Path = field(default_factory=lambda: user_data_path("roshambo", appauthor=False))
    redis: str | None = field(default=None, repr=False)
    redis_prefix: str = "roshambo"
    workers: int = 1
    public_url: str | None = None
    trusted_proxies: str = "127.0.0.1,::1"
    rate_limits: bool = True
    max_sockets: int | None = None
    log_format: Literal["text", "json"] = "text"
    log_level: str = "info"
    push_origins: str = (
        "https://*.push.apple.com, https://fcm.googleapis.com, https://*.notify.windows.com, "
        "https://jmt17.google.com, https://updates.push.services.mozilla.com"
    )
    retention_days: float = 30
    contact: str | None = None
    """One line of plain text that says how to reach the operator."""
    metrics_token: str | None = field(default=None, repr=False)
    redis_replicas: int | None = None
    """How many replicas a move waits for, or None for as many as there are."""
    redis_verify: bool = True
    """Whether a `rediss://` server must have a certificate that this machine trusts."""
    allow_data_loss: bool = False
    quick_match: bool = True
