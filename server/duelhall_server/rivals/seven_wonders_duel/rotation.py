"""Deals for a search, which between them put each unseen card in each face-down slot equally often."""

import math
from random import Random

from duelhall_server.games.seven_wonders_duel.components import EFFECTS, is_guild
from duelhall_server.games.seven_wonders_duel.state import State
from duelhall_server.rivals.piles import rotated
from duelhall_server.rivals.seven_wonders_duel.masks import COLOUR, LIBRARY, NAME, bits_in, mask_of, unbuilt
from duelhall_server.rivals.seven_wonders_duel.position import LAYOUT, Deal, Position

TOKENS_DRAWN = EFFECTS["boxed_progress"][NAME[LIBRARY]]["draw"]
_GUILDS = COLOUR["purple"]


class Rotation:
    def __init__(self, state: State, position: Position) -> None:
        """Of what is hidden in the state it reads only the backs of the cards, and which tokens are boxed."""
        _, own, other, *_ = position
        unseen, self._age, self._slots = position[LAYOUT].unseen, state["age"], len(state["layout"])
        guild_slots = [slot for slot in state["face_down"] if is_guild(state["layout"][slot] or "")]
        other_slots = [slot for slot in state["face_down"] if slot not in guild_slots]
        piles = ((guild_slots, unseen & _GUILDS), (other_slots, unseen & ~_GUILDS))
        self._piles = [(slots, list(bits_in(cards))) for slots, cards in piles if slots]
        self._box = list(bits_in(mask_of(state["box"]))) if (own | other) & unbuilt(LIBRARY) else []
        self.length = max(1, len(self._box), *(len(cards) for _, cards in self._piles))
        """How many deals make one whole round."""

    def deals(self, count: int, rng: Random) -> list[Deal]:
        """Just one if nothing is hidden."""
        rounds = math.ceil(count / self.length) if self.length > 1 else 1
        return [deal for _ in range(rounds) for deal in self._round(rng)][:count]

    def _round(self, rng: Random) -> list[Deal]:
        for pile in (self._box, *(cards for _, cards in self._piles)):
            rng.shuffle(pile)
        deals = []
        for shift in range(self.length):
            faces = [0] * self._slots
            for slots, cards in self._piles:
                for slot, card in zip(slots, rotated(cards, shift), strict=False):
                    faces[slot] = card
            deals.append(Deal({self._age: faces}, sum(rotated(self._box, shift)[:TOKENS_DRAWN])))
        return deals
