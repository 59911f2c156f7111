"""Whole matches with no server: random ones from a seed, and given ones from a story."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias, TypeVar

from msgspec import structs

from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.games import Game, Options, Shuffle
from duelhall_server.games.chance import ScriptedShuffle, SeededShuffle, ShuffleBy, ShuffleFunction
from duelhall_server.games.position import Position
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.entries import Entry, Moved
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.seating import deal

T = TypeVar("T")
Chooser: TypeAlias = Callable[[Seat, Sequence[str]], str]
Style: TypeAlias = Callable[[Random], Chooser]
"""Makes one match's way of choosing, to steer random play towards what it seldom reaches."""

NAMES = ("Ana", "Ben")


@dataclass(frozen=True)
class Story:
    """A match so far: the result of each shuffle, and the moves."""

    options: Options = field(default_factory=dict)
    shuffles: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    moves: Sequence[tuple[Seat, str]] = ()


@dataclass(frozen=True)
class Moment:
    """A match just after the deal or a move."""

    room: Room
    log: Sequence[Entry]
    story: Story
    shuffle: Shuffle

    @property
    def position(self) -> Position:
        assert self.room.position
        return self.room.position

    @property
    def state(self) -> Any:
        return self.position.state


class _Recorder:
    """Plays a match, and keeps each shuffle and move for its story."""

    def __init__(self, game: Game[Any], options: Options, shuffle: ShuffleFunction) -> None:
        self._source = ShuffleBy(shuffle)
        self._shuffles: dict[str, list[Any]] = {}
        self._log: list[Entry] = []
        self._moves: list[tuple[Seat, str]] = []
        # With a clock, since whether a move earns its increment is something that everyone is told.
        room = structs.replace(
            Room.offline(game, game.settle_options(options), NAMES), clock=Clock.set_to(600, 5)
        )
        self.now = self._note(deal(room, ShuffleBy(self._shuffle)))

    def _shuffle(self, label: str, items: Sequence[T]) -> list[T]:
        if label in self._shuffles:
            raise AssertionError(f'The shuffle "{label}" is used twice, so one would give the other away.')
        order = self._source(label, items)
        self._shuffles[label] = list(order)
        return order

    def _note(self, change: Change) -> Moment:
        self._log += change.entries
        self._moves += [(entry.seat, entry.action) for entry in change.entries if isinstance(entry, Moved)]
        story = Story(change.room.options, dict(self._shuffles), tuple(self._moves))
        return Moment(change.room, tuple(self._log), story, self._source)

    def play(self, seat: Seat, action: str) -> Moment:
        self.now = self._note(play(self.now.room, seat, action, ShuffleBy(self._shuffle)))
        return self.now


def replay(game: Game[Any], story: Story) -> Iterator[Moment]:
    """The deal, and then each move. A shuffle that the story leaves out keeps its order."""
    recorder = _Recorder(game, story.options, ScriptedShuffle(story.shuffles))
    yield recorder.now
    for seat, action in story.moves:
        yield recorder.play(seat, action)


def uniformly(rng: Random) -> Chooser:
    return lambda seat, actions: rng.choice(actions)


def random_match(
    game: Game[Any],
    seed: int,
    *,
    options: Options | None = None,
    style: Style = uniformly,
    shuffle: ShuffleFunction | None = None,
) -> Iterator[Moment]:
    """The deal, and then each move until nobody has one."""
    rng = Random(seed)
    recorder = _Recorder(game, options or {}, shuffle or SeededShuffle(rng.randbytes(32)))
    choose = style(rng)
    yield recorder.now
    while movers := [seat for seat in SEATS if recorder.now.room.actions(seat)]:
        seat = rng.choice(movers)
        yield recorder.play(seat, choose(seat, recorder.now.room.actions(seat)))


def copy_of_state(position: Position) -> Any:
    """For a function of the game's author, which may change it."""
    return Position.unpack(position.game, position.packed).state


def every_option(game: Game[Any]) -> list[dict[str, str]]:
    """Each as a room would hold it, and so without a later option that has its default."""
    return [
        game.settle_options(dict(zip(game.options, values, strict=True)))
        for values in itertools.product(*game.options.values())
    ]
