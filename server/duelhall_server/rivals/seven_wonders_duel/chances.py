"""The mover's winning chance after each action, for the review."""

import math
import statistics
from collections.abc import Sequence

from duelhall_server.rivals import Chances, Turn
from duelhall_server.rivals.seven_wonders_duel.deals import sample_deal
from duelhall_server.rivals.seven_wonders_duel.draft import deals_in_time, weigh_picks
from duelhall_server.rivals.seven_wonders_duel.network import chance_of, fitted_network
from duelhall_server.rivals.seven_wonders_duel.notation import move_of, position_of
from duelhall_server.rivals.seven_wonders_duel.rotation import Rotation
from duelhall_server.rivals.seven_wonders_duel.search import STEPS_PER_SECOND, deepen, merit

# In a second's search. It is rounded up to whole rounds of the rotation.
_DEALS = 12
_LEAST_DEALS = 5
_FORCED_MOVE_DEPTH = 3


def chances(turn: Turn, played: str | None) -> Chances:
    network = fitted_network()
    slope, shift = network.calibration

    def calibrated(log_odds: Sequence[float]) -> list[float]:
        return [chance_of(slope * each + shift) for each in log_odds]

    if turn.view["draft"]:
        # No search has flattered the mover here, so there is nothing to shift.
        picks = weigh_picks(network, turn, max(deals_in_time(turn), _LEAST_DEALS))
        return {action: [chance_of(slope * each) for each in values] for action, values in picks.items()}
    deep, shallow = search_for_review(turn, played)
    return {action: _without_luck(calibrated(deep[action]), calibrated(shallow[action])) for action in deep}


def search_for_review(
    turn: Turn, played: str | None
) -> tuple[dict[str, list[float]], dict[str, list[float]]]:
    """The search's deep and shallow log-odds. The best action comes first, and so wins a tie of chances."""
    state = sample_deal(turn)
    root = position_of(state)
    rotation = Rotation(state, root)
    rounds = math.ceil(max(_DEALS * math.sqrt(turn.seconds), _LEAST_DEALS) / rotation.length)
    deep, shallow = deepen(
        fitted_network(),
        root,
        rotation.deals(rounds * rotation.length, turn.rng),
        turn.budget(STEPS_PER_SECOND),
        always=move_of(played) if played else None,
        most_depth=_FORCED_MOVE_DEPTH if len(turn.actions) == 1 else None,
    )
    actions = {move_of(action): action for action in turn.actions}
    ranked = sorted(deep, key=lambda move: merit(deep[move]), reverse=True)
    return {actions[move]: deep[move] for move in ranked}, {actions[move]: shallow[move] for move in ranked}


def _without_luck(deep: list[float], shallow: list[float]) -> list[float]:
    """The estimates, less the part of their spread that comes from what the move itself turns up.

    The deals turn up each unseen card equally often, so that part adds no error to the mean. Left in, it
    would count as noise, and excuse a move that risks uncovering the card that loses the match.
    """
    mean = statistics.fmean(shallow)
    lucks = [each - mean for each in shallow]
    spread = sum(luck**2 for luck in lucks)
    if spread < 1e-9:
        return deep
    share = sum(luck * each for luck, each in zip(lucks, deep, strict=True)) / spread
    steadied = [each - share * luck for luck, each in zip(lucks, deep, strict=True)]
    # They are drawn towards their mean, if that is what it takes to keep them all chances.
    centre = statistics.fmean(deep)
    room = [centre / (centre - each) for each in steadied if each < 0 < centre - each]
    room += [(1 - centre) / (each - centre) for each in steadied if each > 1]
    return [min(max(centre + min([1, *room]) * (each - centre), 0), 1) for each in steadied]
