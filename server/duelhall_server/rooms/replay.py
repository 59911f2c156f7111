"""A finished room's match, played again from its seed so that any step of it can be shown.

A step is the deal or the start position, a move, a takeback, or an ending that was not a move.
Its events are those that were stored with it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.seats import VIEWERS, Seat
from duelhall_server.games import Announcement, Shuffle
from duelhall_server.games.position import Position
from duelhall_server.games.trail import Trail, Undoing
from duelhall_server.rooms.entries import Announced, Dealt, Ended, Entry, Moved, Started, TookBack
from duelhall_server.rooms.hindsight import Hindsight
from duelhall_server.rooms.room import Room

BOOKMARK_INTERVAL = 32


class Step(NamedTuple):
    place: int
    """Its entry's index in the log."""
    entry: Entry
    position: Position | None
    trail: Trail


class Bookmark(NamedTuple):
    """Where to take up the match: a `place`, and the packed position before it."""

    place: int
    packed: bytes | None
    trail: Trail


class Replay:
    """`prepare` plays the match once, a part at a time, and keeps a bookmark for each part.

    After that, reaching any step costs fewer than `BOOKMARK_INTERVAL` moves.
    """

    hindsight: Hindsight | None = None
    """A sealed match's."""

    def __init__(self, room: Room, entries_from: Callable[[int], Iterable[Entry]]) -> None:
        if room.outcome is None:
            raise Refusal(
                ErrorCode.NOT_OVER,
                "A replay or a review shows every secret, so it waits until the match is over.",
            )
        self.room = room
        self.moves = room.moves_made + room.takebacks.count
        self.length = 0
        """The steps that have been prepared."""
        self.is_ready = False
        self._entries_from = entries_from
        self._last_position = room.position
        self._bookmarks = [Bookmark(0, None, Trail())]

    def prepare(self) -> None:
        """Play the next part. Raises `Refusal` if the moves do not lead to where the match ended."""
        bookmark = self._bookmarks[-1]
        steps = list(islice(self._steps_after(bookmark), BOOKMARK_INTERVAL))
        position = steps[-1].position if steps else self._position_at(bookmark)
        if len(steps) == BOOKMARK_INTERVAL:
            # Most matches have no takeback, and need not keep their earlier positions.
            trail = steps[-1].trail if self.room.takebacks.count else Trail()
            self._bookmarks.append(
                Bookmark(steps[-1].place + 1, position.packed if position else None, trail)
            )
        elif _views(position) == _views(self._last_position):
            self.is_ready = True
        else:
            raise no_replay()
        self.length += len(steps)

    def steps(self, start: int) -> Iterator[Step]:
        """From this one to the last. Each is played only when it is asked for."""
        part, skipped = divmod(start, BOOKMARK_INTERVAL)
        return islice(self._steps_after(self._bookmarks[part]), skipped, None)

    def _position_at(self, bookmark: Bookmark) -> Position | None:
        return None if bookmark.packed is None else Position.unpack(self.room.game, bookmark.packed)

    def _steps_after(self, bookmark: Bookmark) -> Iterator[Step]:
        room, position, trail = self.room, self._position_at(bookmark), bookmark.trail
        for index, entry in enumerate(self._entries_from(bookmark.place), bookmark.place):
            if isinstance(entry, Moved):
                if position is None or entry.action not in position.actions[entry.seat]:
                    raise no_replay()
                trail = trail.after_move(position, entry.seat, entry.action)
                position, _ = position.play(entry.seat, entry.action, room.shuffle)
            elif isinstance(entry, TookBack):
                trail, position, undone = self._undo(trail, entry.seat, room.shuffle)
                if room.practice:
                    entry = _undoing_only(undone, entry)
            elif isinstance(entry, Started):
                position = Position.unpack(room.game, entry.state, room.rules_version)
            elif not isinstance(entry, Dealt | Ended | Announced):
                continue
            # Room format 1 logged the deal and an ending alike, so the deal is known by coming first.
            elif position is None and room.position:
                position, _ = Position.deal(room.game, room.options, room.shuffle)
            yield Step(index, entry, position, trail)

    def _undo(self, trail: Trail, seat: Seat, shuffle: Shuffle) -> Undoing:
        if not (moves := trail.moves_to_undo(seat)):
            raise no_replay()
        return trail.undo(moves, self.room.game, shuffle)


def _undoing_only(undone: Sequence[Announcement], takeback: TookBack) -> TookBack:
    """A hint is no step, so in a replay a takeback must not count its event."""
    announcements = [
        Announcement(audience, {**event, "events": sum(audience[0] in told for told, _ in undone)})
        for audience, event in takeback.announcements
    ]
    return TookBack(takeback.seat, announcements)


def _views(position: Position | None) -> list[object]:
    """Views are compared and not states, which an earlier release may have stored in another shape."""
    if position is None:
        return []
    # A state that has been stored has lists where a fresh one may have tuples.
    stored = Position.unpack(position.game, position.packed)
    return [stored.view(viewer) for viewer in VIEWERS]


def no_replay() -> Refusal:
    return Refusal(
        ErrorCode.NO_REPLAY,
        "This match cannot be replayed: its seed and its moves do not lead to its last position. "
        "The game's rules may have changed since it was played.",
    )
