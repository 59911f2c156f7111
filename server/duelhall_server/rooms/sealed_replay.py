"""A finished sealed room's match, in the steps that an ordinary one has."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from duelhall_protocol.sealed_records import Script
from duelhall_server.games.position import Position
from duelhall_server.games.takebacks import announce_takeback
from duelhall_server.games.trail import Trail
from duelhall_server.rooms.entries import Dealt, Entry, Moved, TookBack, posts_in
from duelhall_server.rooms.hindsight import Hindsight
from duelhall_server.rooms.replay import BOOKMARK_INTERVAL, Bookmark, Replay, Step, no_replay
from duelhall_server.rooms.room import Room

# Reading this many costs about as much as playing a part does.
_ENTRIES_READ_PER_PART = 8 * BOOKMARK_INTERVAL


class SealedReplay(Replay):
    """A step needs posts that come after its move, so the first parts only read the log.

    No signature or proof is checked again. A step's `place` is its own number.
    """

    hindsight: Hindsight

    def __init__(self, room: Room, entries_from: Callable[[int], Iterable[Entry]]) -> None:
        super().__init__(room, entries_from)
        assert room.referee
        self._script = Script()
        self._unread: Iterator[Entry] | None = iter(entries_from(0))
        self.hindsight = Hindsight(room.referee, self._script)
        self.moves = self.hindsight.moves
        self._last_position = self.hindsight.last_position

    def prepare(self) -> None:
        if self._unread is None:
            return super().prepare()
        entries = list(islice(self._unread, _ENTRIES_READ_PER_PART))
        for post in posts_in(entries):
            self._script.add(post)
        if len(entries) < _ENTRIES_READ_PER_PART:
            self._unread = None
        return None

    def _steps_after(self, bookmark: Bookmark) -> Iterator[Step]:
        room, hindsight, position = self.room, self.hindsight, self._position_at(bookmark)
        ending_at, trail = self.moves + 1 if room.position else 0, bookmark.trail
        for number in range(bookmark.place, ending_at):
            shuffle = hindsight.shuffle(number)
            if position is None:
                position, announcements = Position.deal(room.game, room.options, shuffle)
                yield Step(number, Dealt(announcements), position, trail)
                continue
            seat, action = hindsight.move(number)
            if action is None:
                moves = trail.moves_to_undo(seat)
                trail, position, undone = self._undo(trail, seat, shuffle)
                yield Step(number, TookBack(seat, announce_takeback(seat, moves, undone)), position, trail)
                continue
            if action not in position.actions[seat]:
                raise no_replay()
            # A move that tossed the coin could not be played again with another step's shuffle.
            trail = Trail() if hindsight.seed(number) else trail.after_move(position, seat, action)
            position, announcements = position.play(seat, action, shuffle)
            yield Step(number, Moved(seat, action, announcements), position, trail)
        if bookmark.place <= ending_at and (ending := hindsight.ending(room.outcome)):
            yield Step(ending_at, ending, position, trail)


def replay_of(room: Room, entries_from: Callable[[int], Iterable[Entry]]) -> Replay:
    return (SealedReplay if room.referee else Replay)(room, entries_from)
