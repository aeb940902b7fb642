"""How a server is set up. docs/settings.md describes each flag."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path

__all__ = ["Settings", "SetupError"]


class SetupError(Exception):
    """The server can't start. The message is one line, and gives the remedy."""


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
        "https://updates.push.services.mozilla.com"
    )
