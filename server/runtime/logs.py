"""Logging, as text or JSON. No token, pick, name or password is ever given to a logger."""

import json
import logging
from datetime import UTC, datetime
from typing import Any

from ..settings import Settings


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "pid": record.process,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def log_config(settings: Settings) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "text": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"},
            "json": {"()": JsonFormatter},
        },
        "handlers": {
            "stderr": {"class": "logging.StreamHandler", "formatter": settings.log_format}
        },
        # Below warnings, uvicorn logs addresses and query strings, and websockets whole frames.
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"roshambo": {"level": settings.log_level.upper()}},
    }
