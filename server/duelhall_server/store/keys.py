"""The names of a deployment's keys and channels."""

from typing import NamedTuple


class Keys(NamedTuple):
    """The braces put all of a room's keys in one slot of a Redis Cluster, so one script may use them all."""

    prefix: str

    def room(self, code: str) -> str:
        return f"{self.prefix}:{{{code}}}:room"

    def log(self, code: str) -> str:
        return f"{self.prefix}:{{{code}}}:log"

    def presence(self, code: str) -> str:
        return f"{self.prefix}:{{{code}}}:presence"

    def channel(self, code: str) -> str:
        return f"{self.prefix}:{{{code}}}:changes"

    @property
    def lobby(self) -> str:
        return f"{self.prefix}:lobby"
