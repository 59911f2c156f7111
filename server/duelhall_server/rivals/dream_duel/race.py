"""What the claims alone say of a match, if every clash were an even chance."""

import math
from functools import cache
from typing import NamedTuple

from duelhall_server.games.dream_duel.cards import CLAIMS_TO_WIN


class Race(NamedTuple):
    chance: float
    leverage: float
    """What being a clash's worth ahead adds to the log of the odds. It is 0 once the result is certain."""
    clashes: float
    """How many more to expect."""

    def slope(self, chance: float) -> float:
        """What a clash's worth of advantage adds, where the chance is this."""
        return self.leverage * chance * (1 - chance)

    def with_advantage(self, advantage: float) -> float:
        return self.chance / (self.chance + (1 - self.chance) * math.exp(-self.leverage * advantage))


@cache
def race(mine: int, theirs: int, left: int, draw_chance: float) -> Race:
    if max(mine, theirs) >= CLAIMS_TO_WIN or left == 0:
        return Race(0.5 if mine == theirs else float(mine > theirs), 0, 0)
    won, drawn, lost = (
        race(mine + more, theirs + fewer, left - 1, draw_chance) for more, fewer in ((1, 0), (0, 0), (0, 1))
    )
    decided = (1 - draw_chance) / 2
    clashes = 1 + draw_chance * drawn.clashes + decided * (won.clashes + lost.clashes)
    if won.chance == lost.chance:
        return Race(won.chance, 0, clashes)
    chance = draw_chance * drawn.chance + decided * (won.chance + lost.chance)
    return Race(chance, (won.chance - lost.chance) / 2 / (chance * (1 - chance)), clashes)
