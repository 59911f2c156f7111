"""The trail of moves against a plain list of every position."""

from random import Random

import pytest

from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.position import Position
from duelhall_server.games.trail import MOST_MOVES, Trail
from tests.support.games import GAMES


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_moves_and_takebacks_finds_the_earlier_position(seed):
    game, rng, shuffle = GAMES["splendor-duel"], Random(seed), SeededShuffle(bytes([seed]))
    line, trail, depth = [Position.deal(game, {}, shuffle)[0]], Trail(), 0
    for _ in range(6):
        for _ in range(rng.choice([3, 20, 55])):
            if not line[-1].outcome:
                (seat,) = line[-1].waiting_for
                action = rng.choice(line[-1].actions[seat])
                trail, depth = trail.after_move(line[-1], seat, action), min(depth + 1, MOST_MOVES)
                line.append(line[-1].play(seat, action, shuffle)[0])
        assert len(trail.legs) <= 3
        for count in (1, rng.randint(1, depth), depth):
            assert trail.undo(count, game, shuffle).position == line[-1 - count]
        count = rng.randint(1, depth)
        trail, line, depth = trail.undo(count, game, shuffle).trail, line[:-count], depth - count
        assert trail.depth == depth
