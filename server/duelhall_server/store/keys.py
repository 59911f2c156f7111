"""The names of a deployment's keys and channels."""

import hashlib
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

    def usage(self, address: str) -> tuple[str, str]:
        """The sizes of an address's rooms, and their expiry times."""
        start = f"{self.prefix}:{{{_tag_of(address)}}}"
        return f"{start}:sizes", f"{start}:expiries"

    def opened_by(self, address: str) -> str:
        return f"{self.prefix}:{{{_tag_of(address)}}}:opened"

    @property
    def uptime(self) -> str:
        return f"{self.prefix}:uptime"

    @property
    def lobby(self) -> str:
        return f"{self.prefix}:lobby"


def _tag_of(address: str) -> str:
    """A whole hash could be reversed by trying every IPv4 address. About 256 of them share this one."""
    return hashlib.sha256(address.encode()).hexdigest()[:6]
