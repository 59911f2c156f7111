"""Logs when Redis stops serving, why, and when it serves again."""

import logging
import time

from redis import exceptions

from duelhall_server.store.redis.pipeline import NotSent

# A Redis that is full still answers reads, so one good reply does not end an outage.
_CALM_SECONDS = 2

_CAUSES: dict[type[Exception], str] = {
    exceptions.OutOfMemoryError: "it is full",
    exceptions.ReadOnlyError: "it is read-only",
    exceptions.BusyLoadingError: "it is loading its data",
    exceptions.AuthenticationError: "it refuses the user or the password",
    exceptions.NoPermissionError: "its ACL forbids a command",
    exceptions.ClusterDownError: "the cluster is down",
    exceptions.TryAgainError: "a slot is on the move",
    exceptions.ConnectionError: "the connection failed",
    TimeoutError: "it hangs",
}

_log = logging.getLogger(__name__)


class OutageLog:
    def __init__(self) -> None:
        self._causes: set[str] = set()
        self._last_failure = 0.0

    def note_failure(self, error: Exception) -> None:
        self._last_failure = time.monotonic()
        kind = type(error.cause if isinstance(error, NotSent) else error)
        # The error's text is left out, because Redis may quote a command, which holds a room's secrets.
        cause = _CAUSES.get(kind) or getattr(error, "status_code", None) or kind.__name__
        if cause not in self._causes:
            self._causes.add(cause)
            _log.warning("Redis is not answering as it should (%s).", cause)

    def note_success(self) -> None:
        if self._causes and time.monotonic() - self._last_failure > _CALM_SECONDS:
            self._causes.clear()
            _log.info("Redis is answering again.")
