"""The names of a deployment's keys and channels."""

from typing import NamedTuple


class Keys(NamedTuple):
    prefix: str

    def _of(self, code: str, part: str) -> str:
        # The braces put all of a room's keys in one slot of a Redis Cluster, so one script may use them all.
        return f"{self.prefix}:{{{code}}}:{part}"

    def room(self, code: str) -> str:
        return self._of(code, "room")

    def log(self, code: str) -> str:
        return self._of(code, "log")

    def presence(self, code: str) -> str:
        return self._of(code, "presence")

    def channel(self, code: str) -> str:
        return self._of(code, "changes")

    @property
    def lobby(self) -> str:
        return f"{self.prefix}:lobby"
