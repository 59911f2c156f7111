"""Takes each command to the Redis process that holds its key."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, Self

from redis.exceptions import (
    AskError,
    ClusterDownError,
    MovedError,
    NoScriptError,
    OutOfMemoryError,
    ResponseError,
    TryAgainError,
)

from duelhall_protocol.errors import DuelhallError
from duelhall_server.store.redis.address import REDIS_FAULTS
from duelhall_server.store.redis.link import Argument, Command
from duelhall_server.store.redis.outage import OutageLog
from duelhall_server.store.redis.pipeline import NotSent
from duelhall_server.store.redis.topology import Topology, named_by

_SETTLING_SECONDS = 2
"""How long a command waits for a slot to arrive, or for a replica to take over."""
_PAUSE_SECONDS = 0.05
_PROBE_SECONDS = 2


class StoreUnavailable(DuelhallError):
    """Redis did not answer, so a write may or may not have happened."""

    def __init__(self, cause: str | None = None) -> None:
        super().__init__(cause or "The server cannot reach its storage just now. It is safe to try again.")


class WrongType(DuelhallError):
    """Redis works, but this key holds a type of value that no Duelhall server writes."""

    def __init__(self) -> None:
        super().__init__("That is damaged in the server's storage.")


@dataclass(frozen=True)
class Script:
    source: str
    sha: str

    @classmethod
    def load(cls, package: str, name: str) -> Self:
        return cls.of(files(package).joinpath(f"{name}.lua").read_text(encoding="utf-8"))

    @classmethod
    def of(cls, source: str) -> Self:
        return cls(source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest())

    @cached_property
    def overfilling(self) -> Self:
        """The same script, but allowed to write to a Redis that has reached its `maxmemory`."""
        return self.of(f"#!lua flags=allow-oom\n{self.source}")


_PROBE = Script.load(__package__, "probe")


class Router:
    """Replies come as Redis sent them. A failure raises `StoreUnavailable` or `WrongType`.

    A command is sent again only when it is certain that it has not run.
    """

    def __init__(
        self, topology: Topology, explain_outage: Callable[[], str | None], *, may_overfill: bool
    ) -> None:
        """With `may_overfill`, scripts write past `maxmemory`, and the caller must hold back new data."""
        self._may_overfill = may_overfill
        self.publish_command = "SPUBLISH" if topology.is_cluster else "PUBLISH"
        self._topology = topology
        self._outage = OutageLog()
        self._explain_outage = explain_outage

    def run(self, script: Script, keys: Sequence[str], *arguments: Argument) -> Awaitable[Any]:
        return self._call(keys[0], ("EVALSHA", script.sha, len(keys), *keys, *arguments), script)

    def command(self, name: str, key: str, *arguments: Argument) -> Awaitable[Any]:
        return self._call(key, (name, key, *arguments), None)

    async def can_write(self, prefix: str) -> bool:
        """Whether every primary takes a write within two seconds."""
        try:
            async with asyncio.timeout(_PROBE_SECONDS):
                for tag in self._topology.tags():
                    key = f"{prefix}:{{{tag}}}:ready"
                    await (
                        self.run(_PROBE, [key])
                        if self._may_overfill
                        else self.command("SET", key, 1, "EX", 1)
                    )
        except TimeoutError as error:
            self._outage.note_failure(error)
            return False
        except StoreUnavailable:
            return False
        return True

    async def scan(self, pattern: str) -> list[str]:
        keys: list[bytes] = []
        try:
            for primary in self._topology.primaries:
                pipeline, cursor = self._topology.pipeline(primary), None
                while cursor != b"0":
                    cursor, found = await pipeline.ask("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 500)
                    keys += found
        except REDIS_FAULTS:
            raise StoreUnavailable from None
        return [key.decode(errors="replace") for key in keys]

    async def _call(self, key: str, command: Command, script: Script | None) -> Any:
        topology = self._topology
        endpoint, is_asking, retries = topology.owner(key), False, 0
        may_overfill = self._may_overfill
        deadline = time.monotonic() + _SETTLING_SECONDS
        while True:
            pipeline = topology.pipeline(endpoint)
            if is_asking:
                pipeline.send(("ASKING",))
            reply = await pipeline.send(command)
            if not isinstance(reply, Exception):
                self._outage.note_success()
                return reply
            if isinstance(reply, NoScriptError) and script and command[0] == "EVALSHA":
                # Redis forgets its scripts on a restart.
                command = ("EVAL", script.source, *command[2:])
                continue
            if isinstance(reply, OutOfMemoryError) and script and may_overfill:
                # A full Redis refuses only a script's first write, so nothing has been written.
                script, may_overfill = script.overfilling, False
                command = ("EVALSHA", script.sha, *command[2:])
                continue
            if isinstance(reply, ResponseError) and "WRONGTYPE" in str(reply):
                raise WrongType
            topology.refresh_soon()
            has_not_run = isinstance(reply, AskError | TryAgainError | ClusterDownError | NotSent)
            if not (topology.is_cluster and has_not_run and time.monotonic() < deadline):
                self._outage.note_failure(reply)
                raise StoreUnavailable(self._explain_outage())
            # Only the first redirection is followed at once, since two nodes may briefly point at each other.
            if retries or not isinstance(reply, AskError):
                await asyncio.sleep(_PAUSE_SECONDS)
            retries += 1
            if isinstance(reply, AskError):
                endpoint, is_asking = named_by(endpoint, *reply.node_addr), not isinstance(reply, MovedError)
            else:
                endpoint, is_asking = topology.owner(key), False
