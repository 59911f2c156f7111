"""Two bots in pairs of matches: one deal, with the seats swapped."""

import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from duelhall_protocol.codecs import MSGPACK
from duelhall_protocol.errors import DuelhallError, Refusal
from duelhall_protocol.seats import SEATS
from duelhall_protocol.text import clean_action, excerpt
from duelhall_server.games import Options
from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.registry import find_game
from duelhall_server.rivals.arena.bots import load_bot
from duelhall_server.rivals.arena.processes import in_processes
from duelhall_server.rivals.evaluation import points_for
from duelhall_server.rivals.turn import THINKING_SECONDS, Rival, Turn
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.frames import state_frame
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.seating import deal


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
            untold = [entry for step in steps[told[seat] :] for entry in step.entries]
            # Through the codec, so that a bot holds copies and no piece of the state itself.
            state = MSGPACK.decode(MSGPACK.encode(state_frame(room, seat, untold)))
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
        """The first bot's points from each seat."""

        def points(seat: int) -> float:
            outcome = self.match(seed, swapped=seat == 1)[-1].room.outcome
            assert outcome
            return points_for(seat, outcome)

        return points(0), points(1)

    def pairs(self, seeds: Sequence[int], *, processes: int | None = None) -> Iterator[tuple[float, float]]:
        return in_processes(self.pair, seeds, processes)


def _ask(bot: Rival, turn: Turn, where: str) -> str:
    try:
        return clean_action(str(bot(turn)))
    except Exception as error:
        step = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(step.filename).name}, line {step.lineno}"
        raise DuelhallError(f"{where} raised {type(error).__name__}: {error} ({place})") from None
