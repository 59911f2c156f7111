"""A room as Redis held it after one commit."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from duelhall_server.live.persistence.serialization import load_entry
from duelhall_server.rooms.entries import Entry
from duelhall_server.rooms.room import Room
from duelhall_server.store.log import unpack_item


class Snapshot(Struct, eq=False):
    revision_id: bytes
    room: Room
    log: list[bytes]
    """Packed items. Later snapshots append to this list, so only the first `log_length` are this one's."""
    log_length: int
    checkpoint_length: int | None
    """How many entries the stored checkpoint covers. None if that is in an earlier format or rules."""
    unpacked: Sequence[Entry] = ()
    """The last entries, kept until everyone has been told of them."""

    def __repr__(self) -> str:
        """The log holds every secret."""
        return f"Snapshot({self.room!r}, log_length={self.log_length})"

    def entries(self, start: int = 0) -> Iterable[Entry]:
        """Those that are not at hand are unpacked only as they are iterated over."""
        first_unpacked = self.log_length - len(self.unpacked)
        if start >= first_unpacked:
            return self.unpacked[start - first_unpacked :]
        code, log = self.room.code, self.log
        return (unpack_entry(code, log[index]) for index in range(start, self.log_length))

    @property
    def last_item(self) -> bytes | None:
        return self.log[self.log_length - 1] if self.log_length else None

    def drop_caches(self) -> None:
        """An idle room keeps only what is packed, which is much smaller."""
        self.unpacked = ()
        if self.room.position:
            self.room.position.drop_caches()

    def extends(self, earlier: "Snapshot") -> bool:
        """False if Redis has lost something that `earlier` held, as it can after a failover."""
        shared = earlier.log_length
        has_its_log = shared == 0 or (shared <= self.log_length and self.log[shared - 1] == earlier.last_item)
        chat, earlier_chat = self.room.chat, earlier.room.chat
        has_its_chat = (
            not earlier_chat
            or earlier_chat[-1] in chat
            # So much has been said since that the line is no longer kept.
            or bool(chat and chat[0].number > earlier_chat[-1].number)
        )
        return has_its_log and has_its_chat and self.room.version >= earlier.room.version


def unpack_entry(code: str, item: bytes) -> Entry:
    return load_entry(code, unpack_item(code, item).entry)
