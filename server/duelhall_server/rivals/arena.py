"""Plays bots against each other in pairs of matches: one deal, with the seats swapped."""

import math
import signal
import statistics
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from duelhall_protocol.codecs import MSGPACK
from duelhall_protocol.errors import DuelhallError, Refusal
from duelhall_protocol.requests import RIVAL_LEVELS
from duelhall_protocol.seats import SEATS
from duelhall_protocol.text import clean_action, excerpt
from duelhall_server.games import Options
from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.registry import find_game
from duelhall_server.rivals.registry import find_rival
from duelhall_server.rivals.turn import THINKING_SECONDS, Rival, Turn, at_random
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.frames import state_frame
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.seating import deal

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_Z_95 = statistics.NormalDist().inv_cdf(0.975)


@cache
def load_bot(game: str, name: str) -> Rival:
    """`random`, a rival's level, or `module:function` from the current folder or the environment."""
    if (level := clean_action(name)) in ("random", *RIVAL_LEVELS):
        return at_random if level == "random" else find_rival(game, level)
    module, _, function = name.strip().rpartition(":")
    if not module:
        raise DuelhallError(f'"{excerpt(name)}" is not random, {", ".join(RIVAL_LEVELS)} or module:function.')
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = Path(module).absolute().parent, Path(module).stem
    sys.path.append(str(folder))
    try:
        bot: Rival = getattr(import_module(module), function)
    except Exception as error:
        raise DuelhallError(f"Cannot load {name}: {type(error).__name__}: {error}") from None
    return bot


@dataclass(frozen=True, kw_only=True)
class Contest:
    game: str
    bots: tuple[str, str]
    options: Options
    seconds: float = THINKING_SECONDS

    def match(self, seed: int, *, swapped: bool = False, seated: Sequence[Rival] = ()) -> list[Change]:
        """The deal and every move of one match. Unless swapped, the first bot has seat 0.

        `seated` has a function for each seat, to play in place of the bot of that name.
        """
        game, names = find_game(self.game), self.bots[::-1] if swapped else self.bots
        seated = seated or [load_bot(game.id, name) for name in names]
        shuffle = SeededShuffle(Random(f"deal {seed}").randbytes(32))
        dice = [Random(f"bot {seed} {seat} {swapped}") for seat in SEATS]
        steps = [deal(Room.offline(game, game.settle_options(self.options), ("First", "Second")), shuffle)]
        events: list[list[Any]] = [[], []]
        told = [0, 0]
        while not (room := steps[-1].room).outcome:
            seat = next(seat for seat in SEATS if room.actions(seat))
            news = [entry for step in steps[told[seat] :] for entry in step.entries]
            # Through the codec, so that a bot holds copies and no piece of the state itself.
            state = MSGPACK.decode(MSGPACK.encode(state_frame(room, seat, news)))
            events[seat] += state["events"]
            told[seat] = len(steps)
            turn = Turn(
                seat=seat,
                view=state["view"],
                actions=state["prompt"]["actions"],
                events=tuple(events[seat]),
                options=dict(room.options),
                catalogue=game.catalogue_for(room.options),
                rng=dice[seat],
                seconds=self.seconds,
            )
            where = f"{names[seat]}, at move {len(steps)} of seed {seed},"
            action = _ask(seated[seat], turn, where)
            try:
                steps.append(play(room, seat, action, shuffle))
            except Refusal as refusal:
                raise DuelhallError(f'{where} chose "{excerpt(action)}": {refusal}') from None
        return steps

    def pair(self, seed: int) -> tuple[float, float]:
        """The first bot's points from each seat: 1 for a win, a half for a draw."""

        def points(seat: int) -> float:
            outcome = self.match(seed, swapped=seat == 1)[-1].room.outcome
            return 0.5 if outcome is None or outcome["winner"] is None else float(outcome["winner"] == seat)

        return points(0), points(1)

    def pairs(self, seeds: Sequence[int], *, processes: int | None = None) -> Iterator[tuple[float, float]]:
        return in_processes(self.pair, seeds, processes)


def in_processes(
    function: Callable[[_Task], _Result], tasks: Iterable[_Task], processes: int | None
) -> Iterator[_Result]:
    if processes == 1:
        yield from map(function, tasks)
        return
    pool = ProcessPoolExecutor(processes, initializer=_leave_ctrl_c_to_the_parent)
    try:
        yield from pool.map(function, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_ctrl_c_to_the_parent() -> None:
    # The default action ends the worker at once, and without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _ask(bot: Rival, turn: Turn, where: str) -> str:
    try:
        return clean_action(str(bot(turn)))
    except Exception as error:
        step = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(step.filename).name}, line {step.lineno}"
        raise DuelhallError(f"{where} raised {type(error).__name__}: {error} ({place})") from None


class Score(NamedTuple):
    mean: float
    low: float
    high: float


def score(pairs: Sequence[tuple[float, float]]) -> Score:
    """The mean with Wilson's 95% interval, for as many independent matches as would vary like these pairs."""
    means = [sum(pair) / 2 for pair in pairs]
    mean = statistics.fmean(means)
    variance = statistics.variance(means) / len(means) if len(means) > 1 else 0
    return wilson(mean, mean * (1 - mean) / variance if variance else len(pairs))


def wilson(mean: float, trials: float) -> Score:
    pull = _Z_95**2 / trials
    centre = (mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return Score(mean, max(centre - reach, 0), min(centre + reach, 1))
