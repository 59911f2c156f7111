"""Quick rankings of tokens and cards, which spare a search from judging every way to play a turn."""

from functools import cached_property, lru_cache

from duelhall_server.rivals.splendor_duel.distances import MOST_MISSING, PLACES, shortfalls
from duelhall_server.rivals.splendor_duel.estates import Gain, offers_to
from duelhall_server.rivals.splendor_duel.gems import FIELD, ONE, Gems
from duelhall_server.rivals.splendor_duel.inputs import Vector
from duelhall_server.rivals.splendor_duel.network import DECISIVE, Network, movers_lead, readiness_to_win
from duelhall_server.rivals.splendor_duel.position import Hand, Position

_KINDS = list(ONE.values())
_FADES = [0.75**short for short in range(MOST_MISSING + 1)]


class Wants:
    """What each token adds to the mover's lead, if the rest of the hand stays as it is."""

    def __init__(self, position: Position, network: Network) -> None:
        self._position, self._network = position, network
        self._leads: dict[Gems, float] = {}
        self._worths: dict[Gems, float] = {}

    def of_next(self, one: Gems, held: Gems) -> float:
        same_kind = held & one * FIELD
        if (worth := self._worths.get(same_kind + one)) is None:
            gems = self._position.mover.gems & ~(one * FIELD) | same_kind
            worth = self._worths[same_kind + one] = self._lead_with(gems + one) - self._lead_with(gems)
        return worth

    def most(self, among: Gems, held: Gems) -> Gems:
        kinds = [one for one in _KINDS if among & one * FIELD]
        return max(kinds, key=lambda one: self.of_next(one, held)) if len(kinds) > 1 else kinds[0]

    def least(self, held: Gems) -> Gems:
        return min([(self.of_next(one, held - one), one) for one in _KINDS if held & one * FIELD])[1]

    def _lead_with(self, gems: Gems) -> float:
        if gems not in self._leads:
            _, (_, gold, privileges, reserve, estate), opponent, grid, cards, _ = self._position
            hand = Hand(gems, gold, privileges, reserve, estate)
            own = self._network.opponent.encode(hand, cards.pyramid, grid.stock, opponent.gems)
            lead = -movers_lead(own + self._all_but_own)
            self._leads[gems] = lead + (readiness_to_win(hand, cards.pyramid) if lead > DECISIVE else 0)
        return self._leads[gems]

    @cached_property
    def _all_but_own(self) -> Vector:
        """The players have changed places, since the tokens are judged as the turn ends."""
        _, mover, opponent, grid, (pyramid, _), _ = self._position
        theirs = self._network.mover.encode(opponent, pyramid, grid.stock, mover.gems)
        return theirs + self._network.encode_table(grid, pyramid)


@lru_cache(maxsize=2_000)
def best_prospects(hand: Hand, pyramid: tuple[str, ...]) -> list[str]:
    """The pyramid's cards, led by those that give the most and are the nearest to being paid for."""
    offers = offers_to(hand.estate)
    short = shortfalls(offers.discount + hand.gems)
    return sorted(pyramid, key=lambda card: -_appeal(offers[card]) * _FADES[short[PLACES[card]]])


@lru_cache(maxsize=5_000)
def _appeal(gain: Gain) -> float:
    races = gain.points_by_stage + gain.crowns_by_stage + gain.colour_points_by_stage
    extras = gain.early_bonuses + gain.extra_turn + gain.other_ability + 2 * gain.earns_royal
    return 1 + gain.points + gain.crowns + races / 3 + extras + 30 * gain.wins
