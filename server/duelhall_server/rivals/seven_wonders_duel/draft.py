"""What each pick of a wonder is worth: the draft is played out, and the first age's start is evaluated."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import fmean

from duelhall_protocol.seats import Seat
from duelhall_server.games.seven_wonders_duel.components import BATCH_SIZE
from duelhall_server.games.seven_wonders_duel.state import State
from duelhall_server.rivals import Turn
from duelhall_server.rivals.seven_wonders_duel.deals import sample_deal
from duelhall_server.rivals.seven_wonders_duel.masks import NAME, bits_in, mask_of, unbuilt
from duelhall_server.rivals.seven_wonders_duel.network import Network
from duelhall_server.rivals.seven_wonders_duel.notation import position_of

# In log-odds. A secret pick that is worse by this much is made e times less often.
_SPREAD = 0.06
_DEALS_PER_SECOND = 80
_OPENER_PICKS = (True, False, False, True)


def pick_frequencies(values: Sequence[float]) -> list[float]:
    """How often a good player makes each of some secret picks, which are worth so much to them."""
    weights = [math.exp((value - max(values)) / _SPREAD) for value in values]
    return [weight / sum(weights) for weight in weights]


def weigh_picks(network: Network, turn: Turn, deals: int) -> dict[str, list[float]]:
    """The mover's log-odds after each action, for each guess at the wonders not yet seen."""
    found: list[dict[str, float]] = []
    while len(found) < deals and not (found and turn.is_out_of_time):
        found.append(_Drafter(network, sample_deal(turn), turn.seat).picks())
    return {action: [each[action] for each in found] for action in turn.actions}


def deals_in_time(turn: Turn) -> int:
    return math.ceil(_DEALS_PER_SECOND * turn.seconds) or 1


class _Drafter:
    """For one seat and one deal. Wonders are masks, and values are that seat's log-odds."""

    def __init__(self, network: Network, state: State, seat: Seat) -> None:
        assert state["draft"]
        self._network, self._draft, self._seat = network, state["draft"], seat
        self._start, self._is_first = position_of(state), seat == state["first_player"]
        self._value = cache(self._evaluate)

    def picks(self) -> dict[str, float]:
        values = self._open_picks() if self._draft["method"] == "rulebook" else self._secret_picks()
        return {f"draft {NAME[wonder]}": value for wonder, value in values.items()}

    def _evaluate(self, mine: int, theirs: int) -> float:
        """With these wonders added to those already drafted."""
        first, second = (mine, theirs) if self._is_first else (theirs, mine)
        seat, own, other = self._start[:3]
        value = self._network.log_odds(
            (seat, own | unbuilt(first), other | unbuilt(second), *self._start[3:])
        )
        return value if self._is_first else -value

    def _open_picks(self) -> dict[int, float]:
        batch, *later = map(mask_of, self._draft["batches"][self._draft["round"] - 1 :])
        return self._in_turns(0, 0, batch, sum(later))

    def _in_turns(self, mine: int, theirs: int, batch: int, later: int) -> dict[int, float]:
        is_mine, values = self._is_my_pick(batch, later), {}
        for wonder in bits_in(batch):
            held = (mine | wonder, theirs) if is_mine else (mine, theirs | wonder)
            rest = (batch ^ wonder, later) if batch ^ wonder else (later, 0)
            if rest[0]:
                choose = max if self._is_my_pick(*rest) else min
                values[wonder] = choose(self._in_turns(*held, *rest).values())
            else:
                values[wonder] = self._value(*held)
        return values

    def _is_my_pick(self, batch: int, later: int) -> bool:
        """The first player opens the first batch, and the other player the second."""
        is_opener = self._is_first == bool(later)
        return _OPENER_PICKS[BATCH_SIZE - batch.bit_count()] == is_opener

    def _secret_picks(self) -> dict[int, float]:
        # The opponent's picks are secret, so those that the deal made up are put back in their hand.
        batches, kept = self._draft["batches"], self._draft["kept"]
        hand, their_hand = (mask_of(batches[seat] + kept[seat]) for seat in (self._seat, 1 - self._seat))
        if self._draft["round"] == 1:
            return _against_likely_picks(
                {
                    mine: [
                        max(self._leaving(mine, theirs, their_hand ^ theirs, hand ^ mine).values())
                        for theirs in bits_in(their_hand)
                    ]
                    for mine in bits_in(hand)
                }
            )
        leaving, offer = self._leaving(0, 0, hand, their_hand), mask_of(batches[self._seat])
        return {wonder: max(leaving[left] for left in bits_in(offer ^ wonder)) for wonder in bits_in(offer)}

    def _leaving(self, mine: int, theirs: int, hand: int, their_hand: int) -> dict[int, float]:
        """In the second round each player keeps two wonders, and leaves the third to the other."""
        return _against_likely_picks(
            {
                left: [
                    self._value(mine | hand ^ left | given, theirs | their_hand ^ given | left)
                    for given in bits_in(their_hand)
                ]
                for left in bits_in(hand)
            }
        )


def _against_likely_picks(payoffs: dict[int, list[float]]) -> dict[int, float]:
    """From the value of each of our picks against each of theirs."""
    shares = pick_frequencies([-fmean(column) for column in zip(*payoffs.values(), strict=True)])
    return {pick: fmean(row, shares) for pick, row in payoffs.items()}
