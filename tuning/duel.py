"""Plays two bots against each other like `duelhall arena`, and also times them and saves the matches."""

import argparse
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from duelhall_server.games.registry import find_game
from duelhall_server.rivals import Rival, Turn
from duelhall_server.rivals.arena import Contest, in_processes, load_bot, score
from tuning.matches import Match, points_of_first_seat, save
from tuning.release import released_rival

_RELEASED = "released-"


class Pair(NamedTuple):
    points: tuple[float, float]
    """The first bot's, from each seat."""
    matches: list[Match]
    seconds: list[float]
    """The processor time that each bot took."""


class _Timed:
    def __init__(self, bot: Rival, seconds: float) -> None:
        self._bot, self._allowed, self.seconds = bot, seconds, 0.0

    def __call__(self, turn: Turn) -> str:
        start = time.process_time()
        action = self._bot(replace(turn, seconds=self._allowed))
        self.seconds += time.process_time() - start
        return action


def _bot(game: str, name: str) -> Rival:
    if name.startswith(_RELEASED):
        return released_rival(game, name.removeprefix(_RELEASED))
    return load_bot(game, name)


def play_pair(contest: Contest, think: tuple[float, float], seed: int) -> Pair:
    bots = [
        _Timed(_bot(contest.game, name), seconds) for name, seconds in zip(contest.bots, think, strict=True)
    ]
    straight = contest.match(seed, seated=bots)
    swapped = contest.match(seed, swapped=True, seated=bots[::-1])
    return Pair(
        (points_of_first_seat(straight), 1 - points_of_first_seat(swapped)),
        [Match.of(seed, straight), Match.of(seed, swapped)],
        [bot.seconds for bot in bots],
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune duel", description=__doc__)
    parser.add_argument("game")
    parser.add_argument("bots", nargs=2, help="as for the arena, or released-LEVEL for release 0.1's rival")
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--think", type=float, nargs="+", default=[0.05], help="seconds, for both or for each"
    )
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--processes", type=int)
    parser.add_argument("--save", type=Path, metavar="FILE")
    asked = parser.parse_args()

    game = find_game(asked.game)
    options = game.settle_options(dict(option.split("=", 1) for option in asked.option))
    contest = Contest(game=game.id, bots=tuple(asked.bots), options=options)
    seeds = range(asked.seed, asked.seed + (asked.matches + 1) // 2)
    play = partial(play_pair, contest, (asked.think[0], asked.think[-1]))
    pairs = list(in_processes(play, seeds, asked.processes))
    if asked.save:
        save(asked.save, (match for pair in pairs for match in pair.matches))

    print(f"{game.title}: {2 * len(pairs)} matches, seeds {seeds[0]} to {seeds[-1]}, each from both seats.")
    mean, low, high = score([pair.points for pair in pairs])
    print(f"{asked.bots[0]} scores {mean:.1%} (95% interval {low:.1%} to {high:.1%}).")
    for index, name in enumerate(asked.bots):
        seconds = sum(pair.seconds[index] for pair in pairs) / (2 * len(pairs))
        print(f"{name} thought for {seconds:.3f} s of processor time a match.")


if __name__ == "__main__":
    main()
