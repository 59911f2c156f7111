"""The leak test: change what a viewer may not know, and require that they are sent the very same bytes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random
from typing import Any, TypeVar

from msgspec import structs

from duelhall_protocol.codecs import MSGPACK
from duelhall_protocol.errors import DuelhallError, Refusal
from duelhall_protocol.seats import VIEWERS, Viewer
from duelhall_protocol.text import clean_action
from duelhall_server.games import Game, Options
from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.position import Position
from duelhall_server.kit.guesses import Guesser
from duelhall_server.kit.matches import Moment, Story, Style, copy_of_state, random_match, replay, uniformly
from duelhall_server.kit.takebacks import answers_to_takebacks, sample_moves, shown_by
from duelhall_server.rooms.frames import peeked_frame, state_frame
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.summary import summarize

StateT = TypeVar("StateT")
T = TypeVar("T")

# Near the end of a match little may be left to hide, so not every attempt can change something.
_LEAST_SHARE_CHANGED = 0.25
# A draft's secrets last a move or two, so random stops mostly miss them. Early stops are cheap to replay.
_OPENING = 6


class Leak(AssertionError):
    """A viewer could tell two matches apart that differ only in a secret."""


class WeakTest(AssertionError):
    """The game's `scramble` or `retell` proves nothing: it changes too little, or breaks the rules."""


def reshuffle(items: Sequence[T], places: Iterable[int], rng: Random) -> list[T]:
    """A copy of `items` in which those at `places` have been mixed among themselves."""
    mixed, spots = list(items), sorted(places)
    for spot, source in zip(spots, rng.sample(spots, len(spots)), strict=True):
        mixed[spot] = items[source]
    return mixed


def check_positions(
    game: Game[StateT],
    *,
    scramble: Callable[[StateT, Viewer, Random], None],
    seeds: Iterable[int] = range(10),
    options: Options | None = None,
    style: Style = uniformly,
) -> int:
    """Compare frames and refusals at each position of random matches. Return how many twins differed.

    `scramble` changes, in place, everything in a state that the viewer may not know.
    A move that may be taken back is also played in both, with other shuffles, and must look the same.
    """
    tally = _Tally("scramble")
    for seed in seeds:
        rng, move_picker = Random(seed), Random(seed)
        guesser = Guesser(rng)
        for moment in random_match(game, seed, options=options, style=style):
            for viewer in VIEWERS:
                state = copy_of_state(moment.position)
                scramble(state, viewer, rng)
                position = Position(game, state)
                outcome = position.outcome
                twin = replace(moment, room=structs.replace(moment.room, position=position, outcome=outcome))
                where = _where(game, seed, moment, viewer)
                if tally.count(viewer, is_changed=state != moment.state):
                    _compare_positions(moment, twin, viewer, where)
                    _compare_refusals(moment, twin, viewer, guesser, where)
                if game.reveals:
                    _compare_moves(moment, twin, viewer, move_picker, where)
    return tally.total()


def _compare_positions(moment: Moment, twin: Moment, viewer: Viewer, where: str) -> None:
    _compare(state_frame(moment.room, viewer, ()), state_frame(twin.room, viewer, ()), where)
    if viewer is None:
        # A `peeked` frame holds all that the lobby's listing does.
        shown, other = (peeked_frame(summarize(each.room), None) for each in (moment, twin))
        _compare(shown, other, where)


def _compare_moves(moment: Moment, twin: Moment, viewer: Viewer, rng: Random, where: str) -> None:
    for move in sample_moves(moment, rng):
        if shown := shown_by(moment, move, viewer, moment.shuffle):
            fault = f'{where}: "{move[1]}" may be taken back, but it reveals something'
            in_twin = shown_by(twin, move, viewer, SeededShuffle(rng.randbytes(32)))
            if in_twin is None:
                raise Leak(f"{fault}: with other secrets it is final, or is not legal")
            _compare(shown, in_twin, fault)


def check_histories(
    game: Game[StateT],
    *,
    retell: Callable[[Story, StateT, Viewer, Random], Story],
    seeds: Iterable[int] = range(10),
    options: Options | None = None,
    style: Style = uniformly,
    stops: int = 8,
) -> int:
    """Compare all that was sent since the deal, at stops in each match. Return how many twins differed.

    It stops at each of a match's first few positions, and at `stops` random ones.
    `retell` is given a story and the state that it led to. It returns another story that the viewer
    cannot tell from it: with other hidden shuffles, and other hidden moves.
    """
    tally = _Tally("retell")
    for seed in seeds:
        rng = Random(seed)
        guesser = Guesser(rng)
        moments = list(random_match(game, seed, options=options, style=style))
        places = range(len(moments))
        for stop in sorted({*places[:_OPENING], *rng.sample(places, min(stops, len(places)))}):
            moment = moments[stop]
            for viewer in VIEWERS:
                story = retell(moment.story, copy_of_state(moment.position), viewer, rng)
                if not tally.count(viewer, is_changed=story != moment.story):
                    continue
                where = _where(game, seed, moment, viewer)
                twins = _retold(game, story, stop + 1, where)
                for sent, twin_sent in zip(
                    _frames(moments[: stop + 1], viewer), _frames(twins, viewer), strict=True
                ):
                    _compare(sent, twin_sent, where)
                _compare_refusals(moment, twins[-1], viewer, guesser, where)
                _compare(answers_to_takebacks(moment, viewer), answers_to_takebacks(twins[-1], viewer), where)
    return tally.total()


def _retold(game: Game[Any], story: Story, length: int, where: str) -> list[Moment]:
    try:
        twins = list(replay(game, story))
    except DuelhallError as error:
        raise WeakTest(f"{where}: the retold story cannot be played: {error}") from error
    if len(twins) != length:
        raise WeakTest(f"{where}: the retold story has another number of moves")
    return twins


def _frames(moments: Sequence[Moment], viewer: Viewer) -> Iterator[Mapping[str, object]]:
    """What a viewer who was there all along is sent, and then what one who resumes is sent."""
    for moment in moments:
        yield state_frame(moment.room, viewer, moment.log[-1:])
    yield state_frame(moments[-1].room, viewer, moments[-1].log)


def _compare_refusals(moment: Moment, twin: Moment, viewer: Viewer, guesser: Guesser, where: str) -> None:
    if viewer is None:
        return
    secrets = list(_differing_words(moment.state, twin.state))
    probes = guesser.probes(moment.room.actions(viewer), secrets)
    for guess in (*guesser.guesses(moment.position, twin.position), *probes):
        action = moment.room.game.canonical(clean_action(guess))
        if action not in moment.room.actions(viewer):
            refusals = []
            for each in (moment, twin):
                try:
                    play(each.room, viewer, action, each.shuffle)
                except Refusal as refusal:
                    refusals.append({f'the refusal of "{action}"': [refusal.code, str(refusal)]})
            _compare(refusals[0], refusals[1], where)


def _differing_words(one: Any, another: Any) -> Iterator[str]:
    """The strings in the first state that its twin does not have in the same place."""
    if one == another:
        return
    if isinstance(one, str):
        yield one
    elif isinstance(one, dict):
        for key, value in one.items():
            yield from _differing_words(value, another.get(key) if isinstance(another, dict) else None)
    elif isinstance(one, list):
        for value, twin_value in zip_longest(one, another if isinstance(another, list) else ()):
            yield from _differing_words(value, twin_value)


def _compare(sent: Mapping[str, object], twin_sent: Mapping[str, object], where: str) -> None:
    if MSGPACK.encode(sent) != MSGPACK.encode(twin_sent):
        raise Leak(f"{where}: {_difference(sent, twin_sent, 'frame')}")


def _difference(one: Any, another: Any, path: str) -> str:
    if isinstance(one, dict) and isinstance(another, dict) and list(one) == list(another):
        steps: Iterable[Any] = one
    elif isinstance(one, list) and isinstance(another, list) and len(one) == len(another):
        steps = range(len(one))
    else:
        return f"{path} is {one!r} in one match and {another!r} in its twin"
    step = next(step for step in steps if MSGPACK.encode(one[step]) != MSGPACK.encode(another[step]))
    return _difference(one[step], another[step], f"{path}.{step}")


def _where(game: Game[Any], seed: int, moment: Moment, viewer: Viewer) -> str:
    return f"{game.id}, seed {seed}, after move {len(moment.story.moves)}, to {viewer_name(viewer)}"


def viewer_name(viewer: Viewer) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


class _Tally:
    def __init__(self, function: str) -> None:
        self._function = function
        self._tried = dict.fromkeys(VIEWERS, 0)
        self._changed = dict.fromkeys(VIEWERS, 0)

    def count(self, viewer: Viewer, *, is_changed: bool) -> bool:
        self._tried[viewer] += 1
        self._changed[viewer] += is_changed
        return is_changed

    def total(self) -> int:
        for viewer, changed in self._changed.items():
            if changed <= _LEAST_SHARE_CHANGED * self._tried[viewer]:
                tried = self._tried[viewer]
                raise WeakTest(
                    f"`{self._function}` changed only {changed} of {tried} cases for {viewer_name(viewer)}"
                )
        return sum(self._changed.values())
