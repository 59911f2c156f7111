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


class _Narrator:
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
    narrator = _Narrator(game, story.options, ScriptedShuffle(story.shuffles))
    yield narrator.now
    for seat, action in story.moves:
        yield narrator.play(seat, action)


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
    narrator = _Narrator(game, options or {}, shuffle or SeededShuffle(rng.randbytes(32)))
    choose = style(rng)
    yield narrator.now
    while movers := [seat for seat in SEATS if narrator.now.room.actions(seat)]:
        seat = rng.choice(movers)
        yield narrator.play(seat, choose(seat, narrator.now.room.actions(seat)))


def every_option(game: Game[Any]) -> list[dict[str, str]]:
    """Each as a room would hold it, and so without a later option that has its default."""
    return [
        game.settle_options(dict(zip(game.options, values, strict=True)))
        for values in itertools.product(*game.options.values())
    ]


class Guesser:
    """Thinks of actions that may not be legal: the opponent's, earlier ones, near misses and nonsense."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._seen: dict[str, None] = dict.fromkeys(("", "pass", "{0} %s \x1b[2J", "７ ² -1"))

    def guesses(self, *positions: Position, count: int = 8) -> list[str]:
        rng = self._rng
        listed = [action for position in positions for actions in position.actions for action in actions]
        some = rng.sample(listed, min(count // 2, len(listed)))
        self._seen.update(dict.fromkeys(some))
        earlier = rng.choices(list(self._seen), k=count // 2)
        return [*some, *earlier, *(self._near_miss(action, rng.choice(earlier)) for action in some)]

    def probes(self, actions: Sequence[str], secrets: Sequence[str], count: int = 4) -> list[str]:
        """Legal actions with one word changed to a secret, which no list of actions may ever have named."""
        # By verb, or one with few actions would hardly ever be tried.
        by_verb: dict[str, list[str]] = {}
        for action in actions:
            if " " in action:
                by_verb.setdefault(action.partition(" ")[0], []).append(action)
        probes = []
        for alike in self._rng.choices(list(by_verb.values()), k=count) if by_verb and secrets else ():
            words = self._rng.choice(alike).split()
            words[self._rng.randrange(1, len(words))] = self._rng.choice(secrets)
            probes.append(" ".join(words))
        return probes

    def _near_miss(self, action: str, donor: str) -> str:
        words = action.split()
        place = self._rng.randint(0, len(words))
        stranger = self._rng.choice([*donor.split(), *words, "x"])
        edits: tuple[list[str], ...] = ([], [stranger], [stranger, *words[place : place + 1]])
        return " ".join([*words[:place], *self._rng.choice(edits), *words[place + 1 :]])
