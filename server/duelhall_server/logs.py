"""The server's log, on standard error: lines of text, or one JSON object a line."""

import json
import logging
from datetime import UTC, datetime

from duelhall_server.faults import place_of
from duelhall_server.settings import Settings

# Only these are taken from a record's `extra`, since a library may put anything there.
_FIELDS = ("limit", "address", "worker", "connections")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _safe_message(record),
        }
        return json.dumps(entry | {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)})


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {_safe_message(record)}"


def _safe_message(record: logging.LogRecord) -> str:
    error = record.exc_info[1] if record.exc_info else None
    if error is None:
        return record.getMessage()
    # After its first line, asyncio's report of a failed task quotes the exception, which may name a card.
    headline = record.getMessage().partition("\n")[0]
    return f"{headline}: {type(error).__name__} at {place_of(error)}"


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter() if settings.log_format == "json" else TextFormatter())
    logging.basicConfig(handlers=[handler])
    # Only our own loggers follow the setting: the libraries' debug output holds secrets.
    logging.getLogger("duelhall_server").setLevel(settings.log_level.upper())


def announce(message: str, settings: Settings) -> None:
    """Print a line at any log level, in a form that does not upset a reader of JSON logs."""
    if settings.log_format == "json":
        message = JsonFormatter().format(
            logging.LogRecord(__name__, logging.INFO, "", 0, message, None, None)
        )
    print(message, flush=True)
