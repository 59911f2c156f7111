"""The standard and the strong rival. They share an evaluation, but standard looks less far, and errs."""

import itertools
import math
from collections.abc import Iterator
from statistics import fmean

from duelhall_server.rivals import Turn
from duelhall_server.rivals.seven_wonders_duel.deals import sample_deal
from duelhall_server.rivals.seven_wonders_duel.draft import deals_in_time, pick_frequencies, weigh_picks
from duelhall_server.rivals.seven_wonders_duel.network import fitted_network
from duelhall_server.rivals.seven_wonders_duel.notation import move_of, position_of
from duelhall_server.rivals.seven_wonders_duel.rotation import Rotation
from duelhall_server.rivals.seven_wonders_duel.search import STEPS_PER_SECOND, deepen, merit

# In a second's search. A longer one is shared between more deals and more depth.
_DEALS = 20
_LEAST_DEALS = 3
# Its own move and the reply, which is enough to take or block a plain win.
_STANDARD_DEPTH = 2
# In log-odds: how far the standard rival misjudges a typical move.
_STANDARD_ERROR = 0.3


def strong(turn: Turn) -> str:
    if len(turn.actions) == 1:
        return turn.actions[0]
    if draft := turn.view["draft"]:
        picks = weigh_picks(fitted_network(), turn, deals_in_time(turn))
        means = {action: fmean(values) for action, values in picks.items()}
        if draft["method"] == "pass":
            return turn.rng.choices(list(means), pick_frequencies(list(means.values())))[0]
        return max(means, key=means.__getitem__)
    deals = max(round(_DEALS * math.sqrt(turn.seconds)), _LEAST_DEALS)
    found = _search(turn, deals, turn.budget(STEPS_PER_SECOND))
    return max(found, key=lambda action: merit(found[action]))


def standard(turn: Turn) -> str:
    if turn.view["draft"]:
        found = weigh_picks(fitted_network(), turn, deals=1)
    else:
        found = _search(turn, _LEAST_DEALS, itertools.count(), most_depth=_STANDARD_DEPTH)

    def impression(action: str) -> float:
        error = turn.rng.gauss(0, _STANDARD_ERROR)
        return merit([value + error for value in found[action]])

    return max(found, key=impression)


def _search(
    turn: Turn, deal_count: int, steps: Iterator[int], most_depth: int | None = None
) -> dict[str, list[float]]:
    state = sample_deal(turn)
    root = position_of(state)
    deals = Rotation(state, root).deals(deal_count, turn.rng)
    found = deepen(fitted_network(), root, deals, steps, most_depth=most_depth).deep
    return {action: found[move] for action in turn.actions if (move := move_of(action)) in found}
