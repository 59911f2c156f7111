"""The generic suite: what must hold at every position of any game."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, TypeVar

from pydantic import TypeAdapter

from duelhall_protocol.codecs import JSON, MSGPACK
from duelhall_protocol.errors import Refusal
from duelhall_protocol.frames import State, parse_frame
from duelhall_protocol.seats import SEATS, VIEWERS
from duelhall_protocol.text import clean_action
from duelhall_server.games import Game, Options
from duelhall_server.games.position import Position
from duelhall_server.kit.guesses import Guesser
from duelhall_server.kit.matches import Moment, Style, random_match, uniformly
from duelhall_server.kit.takebacks import takeback_fault
from duelhall_server.rooms.frames import state_frame

StateT = TypeVar("StateT")


class RuleFault(AssertionError):
    """A game breaks the contract at some position."""


def check_rules(
    game: Game[StateT],
    *,
    census: Callable[[StateT], object],
    seeds: Iterable[int] = range(10),
    options: Options | None = None,
    style: Style = uniformly,
    every_action: bool = True,
    most_moves: int = 5000,
    watch: Callable[[Moment], None] | None = None,
) -> int:
    """Play a random match for each seed, and return how many positions were checked.

    `census` counts the components in a state, and must give the same answer all through a match.
    With `every_action`, each listed action is tried at each position, and not only the one played.
    """
    view_type: TypeAdapter[Any] = TypeAdapter(game.view_type)
    positions = 0
    for seed in seeds:
        guesser, moves, moments = Guesser(Random(seed)), 0, []
        try:
            for moves, moment in enumerate(random_match(game, seed, options=options, style=style)):
                position, packed = moment.position, moment.position.packed
                if moves == 0:
                    components = census(position.state)
                moments.append(moment)
                _require(moves <= most_moves, "the match does not end")
                _require(census(position.state) == components, "components are not conserved")
                _check_listing(moment)
                _check_frames(moment, view_type)
                _check_refusals(moment, guesser.guesses(position))
                if every_action:
                    _try_every_action(moment, census, components)
                _check_takebacks(moments)
                stored = Position.unpack(game, packed)
                _require(stored.state == position.state, "the state is changed by storing or by reading it")
                if watch:
                    watch(moment)
                positions += 1
        except Exception as error:
            raise RuleFault(f"{game.id}, seed {seed}, after move {moves}: {error!r}") from error
    return positions


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise AssertionError(fault)


def _try_every_action(moment: Moment, census: Callable[[Any], object], components: object) -> None:
    for seat in SEATS:
        for action in moment.position.actions[seat]:
            after, _ = moment.position.play(seat, action, moment.shuffle)
            _require(census(after.state) == components, f'"{action}" does not conserve components')


def _check_takebacks(moments: Sequence[Moment]) -> None:
    for seat in SEATS:
        if fault := takeback_fault(moments, seat):
            raise AssertionError(fault)


def _check_listing(moment: Moment) -> None:
    position = moment.position
    _require(position.outcome or any(position.actions), "the match is not over, but nobody can move")
    _require(len(position.game.scores(position.state)) == len(SEATS), "there is not a score for each seat")
    for actions in position.actions:
        _require(len(set(actions)) == len(actions), "an action is listed twice")
        for action in actions:
            _require(position.game.canonical(clean_action(action)) == action, f'"{action}" cannot be typed')


def _check_frames(moment: Moment, view_type: TypeAdapter[Any]) -> None:
    for viewer in VIEWERS:
        frame: State = state_frame(moment.room, viewer, moment.log[-1:])
        view_type.validate_python(frame["view"], strict=True, extra="forbid")
        parse_frame(frame)
        as_json = JSON.decode(JSON.encode(frame).decode())
        _require(as_json == MSGPACK.decode(MSGPACK.encode(frame)), "the two codecs disagree on a frame")


def _check_refusals(moment: Moment, guesses: Iterable[str]) -> None:
    position = moment.position
    for guess in guesses:
        action = position.game.canonical(clean_action(guess))
        for seat in SEATS:
            if action not in position.actions[seat]:
                try:
                    position.play(seat, action, moment.shuffle)
                except Refusal as refusal:
                    _require(str(refusal).strip(), f'"{action}" is refused with no reason')
                else:
                    _require(False, f'"{action}" is accepted though it is not listed')
