"""Who is connected to a room, across all processes."""

from typing import NamedTuple

from duelhall_server.store.keys import Keys
from duelhall_server.store.redis.pubsub import PubSub
from duelhall_server.store.redis.router import Router, Script, WrongType

PRESENCE_CHANGED = b" presence"
"""Published on a room's channel, where every other message is a commit."""

_RENEW = Script.load(__package__, "presence")


class Occupancy(NamedTuple):
    """How many connections each seat has, and how many spectators there are."""

    first_seat: int = 0
    second_seat: int = 0
    spectators: int = 0


class PresenceStore:
    def __init__(self, router: Router, pubsub: PubSub, keys: Keys) -> None:
        self._router = router
        self._pubsub = pubsub
        self._keys = keys

    async def renew(self, code: str, here: Occupancy, *, seconds: int) -> tuple[Occupancy, bytes]:
        """Say who this process has in the room, for so many seconds.

        Returns who all the processes have, and the id of the room's revision, which is empty if unknown.
        """
        try:
            revision, *leases = await self._router.run(
                _RENEW,
                [self._keys.presence(code), self._keys.room(code)],
                self._router.publish_command,
                self._keys.channel(code),
                self._pubsub.sender,
                PRESENCE_CHANGED,
                " ".join(map(str, here)) if any(here) else "",
                seconds,
            )
        except WrongType:
            # A match can go on without knowing who is connected elsewhere.
            return here, b""
        counts = [map(int, lease.split()) for lease in leases]
        return Occupancy(*map(sum, zip(*counts, strict=True))), revision
