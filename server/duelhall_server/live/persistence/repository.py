"""Loads rooms from the store and saves them to it. The store runs no game code, so that is done here."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from duelhall_protocol.errors import Refusal
from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.live.persistence import serialization
from duelhall_server.live.persistence.footprint import lifetime_of
from duelhall_server.live.persistence.snapshot import Snapshot, unpack_entry
from duelhall_server.rooms.changes import Change, apply
from duelhall_server.rooms.chat import LINES_KEPT
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.entries import Entry, is_move
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.summary import RoomSummary, summarize
from duelhall_server.store.errors import DamagedRoom
from duelhall_server.store.fields import RoomFields
from duelhall_server.store.rooms import Revision, RoomStore

CHECKPOINT_INTERVAL = 32
"""Loading a room replays fewer entries than this."""
_NEVER = range(0)


class RoomRepository:
    def __init__(self, store: RoomStore) -> None:
        self._store = store
        self.uptime = store.uptime

    async def load(self, code: str, known: Snapshot | None = None) -> tuple[Snapshot, int] | None:
        """The room, if there is one, and Redis's time. Of the log, only what `known` lacks is fetched."""
        # The last known item is fetched too, to see whether Redis still has it.
        overlap = 1 if known and known.log_length else 0
        reading = await self._store.read(
            code,
            known=known.revision_id if known else b"",
            first_item=known.log_length - overlap if known else 0,
        )
        if reading is None:
            return None
        now, revision = reading
        if revision is None:
            assert known
            return known, now
        if known and overlap and list(revision.log_items[:1]) != [known.last_item]:
            return await self.load(code)
        return _rebuild(code, structs.replace(revision, log_items=revision.log_items[overlap:]), known), now

    async def summary(self, code: str) -> RoomSummary | None:
        if (reading := await self._store.read_head(code)) is None:
            return None
        now, revision = reading
        assert revision
        assert revision.fields.checkpoint
        head = revision.fields.head
        summary = summarize(serialization.load_checkpoint(code, revision.fields.checkpoint), head.waiting_for)
        clock = serialization.load_clock(head, revision.time)
        return replace(summary, clock=clock and self.clock_to_show(clock, now, summary.running))

    def clock_to_show(self, clock: Clock, now: int, running: list[Seat]) -> Clock:
        """At this time of Redis's, for a reader that stores nothing."""
        if clock.is_days:
            return clock.at_uptime(self.uptime.estimate, running=running)
        return clock.at(now, running=running)

    async def save(
        self, known: Snapshot | None, change: Change, *, seats_to_charge: list[Seat]
    ) -> Snapshot | None:
        """Commit a change to `known`, or a new room. The clock is charged for the time since `known`.

        Returns None if someone else has committed first, or one of the `seats_to_charge` has run out of time.
        """
        room = change.room
        if (
            known is None
            or room.position is not known.room.position
            or room.referee is not known.room.referee
        ):
            _check_position(room)
        log_length = (known.log_length if known else 0) + len(change.entries)
        # Without the checkpoint, another process could not follow a room's first commit or a migration.
        is_replayable = room.game.is_replayable and known is not None and known.checkpoint_length is not None
        revision = await self._store.commit(
            room.code,
            known.revision_id if known else b"",
            _fields_to_write(known, room, log_length, seats_to_charge),
            map(serialization.dump_entry, change.entries),
            lifetime_of(room, self._store.lifetimes) if self._store.lifetimes else None,
            overdue=known.room.clock.overdue(seats_to_charge) if known and known.room.clock else _NEVER,
            is_replayable=is_replayable,
        )
        if revision is None:
            return None
        if room.clock:
            room = structs.replace(room, clock=room.clock.at(revision.time, running=seats_to_charge))
        return _extend(known, revision, room, change.entries)


def apply_published(known: Snapshot, revision: Revision) -> Snapshot:
    """Apply a commit that another process made on top of `known`."""
    entries = [unpack_entry(known.room.code, item) for item in revision.log_items]
    latest = _extend(known, revision, _with_fields(_replay(known.room, entries), revision), entries)
    # The commit came from an older release, which has left the room in its own format.
    if known.checkpoint_length is None:
        latest.checkpoint_length = None
    return latest


def _rebuild(code: str, revision: Revision, known: Snapshot | None) -> Snapshot:
    """From the checkpoint and the entries after it. `revision` has the log's items that `known` lacks."""
    head, checkpoint = revision.fields.head, revision.fields.checkpoint
    assert checkpoint
    room = serialization.load_checkpoint(code, checkpoint)
    if not (revision.fields.holders and checkpoint.log_length == head.checkpoint_length <= head.log_length):
        raise DamagedRoom(code)
    entries = [unpack_entry(code, item) for item in revision.log_items]
    earlier = known.entries(checkpoint.log_length) if known else ()
    known_length = known.log_length if known else 0
    room = _replay(room, [*earlier, *entries[max(checkpoint.log_length - known_length, 0) :]])
    moves = (known.room.moves_made if known else 0) + sum(map(is_move, entries))
    # A log with nothing but moves has lost its deal.
    if moves != room.moves_made or (room.position and head.log_length == moves):
        raise DamagedRoom(code)
    _check_position(room)
    latest = _extend(known, revision, _with_fields(room, revision), entries)
    if revision.is_migrated or checkpoint.state_rules != room.game.rules_version:
        latest.checkpoint_length = None
    return latest


def _replay(room: Room, entries: Sequence[Entry]) -> Room:
    try:
        for entry in entries:
            room = apply(room, entry)
    except Refusal:
        # The refusal itself is dropped, since its reason may name a player's cards.
        raise DamagedRoom(room.code) from None
    return room


def _with_fields(room: Room, revision: Revision) -> Room:
    """Set the parts of a room that do not follow from its log."""
    fields, holders, chat = revision.fields, room.holders, room.chat
    if fields.holders:
        holders = serialization.load_holders(fields.holders)
    if fields.chat:
        older = (line for line in chat if line.number < fields.chat[0].number)
        chat = (*older, *map(serialization.load_chat_line, fields.chat))[-LINES_KEPT:]
    return structs.replace(
        room, clock=serialization.load_clock(fields.head, revision.time), holders=holders, chat=chat
    )


def _extend(known: Snapshot | None, revision: Revision, room: Room, entries: Sequence[Entry]) -> Snapshot:
    """The snapshot after `known`. It appends to the same list, since a copy would cost the whole log."""
    log = known.log if known else []
    assert len(log) == (known.log_length if known else 0), "Only the latest snapshot can be extended."
    log += revision.log_items
    unpacked = (*known.unpacked, *entries) if known else entries
    return Snapshot(revision.id, room, log, len(log), revision.fields.head.checkpoint_length, unpacked)


def _fields_to_write(
    known: Snapshot | None, room: Room, log_length: int, seats_to_charge: list[Seat]
) -> RoomFields:
    if known is None or known.checkpoint_length is None:
        needs_checkpoint, checkpoint_length, has_new_holder, new_lines = True, log_length, True, room.chat
    else:
        before = known.room
        # A summary takes the players and the outcome from the checkpoint, so it may lag only during play.
        may_lag = room.game.is_replayable and before.position is not None and room.outcome is None
        needs_checkpoint = log_length - known.checkpoint_length >= (CHECKPOINT_INTERVAL if may_lag else 1)
        checkpoint_length = log_length if needs_checkpoint else known.checkpoint_length
        has_new_holder = room.holders != before.holders
        new_lines = () if room.chat is before.chat else room.chat[-1:]
    return RoomFields(
        serialization.dump_head(room, log_length, checkpoint_length, seats_to_charge),
        serialization.dump_checkpoint(room, log_length) if needs_checkpoint else None,
        serialization.dump_holders(room) if has_new_holder else None,
        tuple(map(serialization.dump_chat_line, new_lines)),
    )


def _check_position(room: Room) -> None:
    """If the game's code fails on a position, let it fail now, before anything is written."""
    if room.position and room.referee:
        _ = room.position.packed, room.position.actions
        for seat in SEATS:
            room.referee.view(seat)
    elif room.position:
        room.position.settle()
