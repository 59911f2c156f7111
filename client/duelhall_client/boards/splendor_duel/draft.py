"""A move while it is being put together. It only ever settles on an action that the server listed."""

from collections.abc import Sequence

from duelhall_client.boards.splendor_duel.spots import Spot


def _decision_spot(action: str) -> Spot | None:
    match action.split():
        case ["colour" | "discard", kind]:
            return Spot("token", kind)
        case ["steal", kind]:
            return Spot("loot", kind)
        case ["match", cell]:
            return Spot("cell", cell)
        case ["royal", royal]:
            return Spot("royal", royal)
    return None


class Draft:
    def __init__(self, actions: Sequence[str]) -> None:
        self._listed = [action.split() for action in actions]
        self.options = {spot: action for action in actions if (spot := _decision_spot(action))}
        """The answers to a pending decision."""
        self.clear()

    def clear(self) -> None:
        self.words: list[str] = []
        """The action, once it is whole."""
        self.source: str | None = None
        """The card or deck to buy or reserve."""
        self.gold: str | None = None
        """The cell of the gold to reserve with."""
        self.is_spending = False

    @property
    def action(self) -> str:
        return " ".join(self.words)

    @property
    def verb(self) -> str | None:
        return self.words[0] if self.words else None

    def listed(self, *start: str) -> list[list[str]]:
        """The actions that begin with these words."""
        return [words for words in self._listed if tuple(words[: len(start)]) == start]

    def golds_for(self, source: str) -> list[str]:
        return [cell for _, cell, each in self.listed("reserve") if each == source]

    @property
    def variants(self) -> list[list[str]]:
        """This move with each other use of gold: the payments for a card, or the golds to reserve it with."""
        if self.source and self.verb == "reserve":
            return [["reserve", cell, self.source] for cell in self.golds_for(self.source)]
        return self.listed("buy", self.source) if self.source and self.verb == "buy" else []

    @property
    def picked(self) -> set[Spot]:
        spots = {spot for spot, action in self.options.items() if action == self.action}
        if self.verb in ("take", "privilege"):
            spots.update(Spot("cell", cell) for cell in self.words[1:])
        if self.verb == "buy":
            spots.update(Spot("token", kind) for kind in self.words[3:])
        if self.verb == "replenish":
            spots.add(Spot("button", "replenish"))
        if self.is_spending:
            spots.add(Spot("button", "privilege"))
        if self.gold:
            spots.add(Spot("cell", self.gold))
        if self.source:
            spots.update((Spot("card", self.source), Spot("deck", self.source)))
        return spots

    @property
    def invited(self) -> set[Spot]:
        """What the next pick is expected to be, where that is one of a few."""
        if self.verb == "buy":
            return {Spot("token", kind) for words in self.variants for kind in words[3:]}
        if self.source:
            return {Spot("cell", cell) for cell in self.golds_for(self.source)}
        return set(self.options)

    def settle_on(self, action: str) -> None:
        self.clear()
        self.words = action.split()
        match self.words:
            case ["buy", card, *_]:
                self.source = card
            case ["reserve", gold, source]:
                self.source, self.gold = source, gold
            case ["privilege", _]:
                self.is_spending = True

    def pick(self, spot: Spot) -> None:
        if spot in self.options:
            self.words = self.options[spot].split()
        elif spot.kind == "cell" and self.listed("reserve", spot.name):
            self._pick_gold(spot.name)
        elif spot.kind == "cell":
            self._pick_token(spot.name)
        elif spot.kind in ("card", "deck"):
            self._pick_source(spot)
        elif spot.kind == "token" and self.verb == "buy":
            self._keep(spot.name)
        elif spot == Spot("button", "privilege"):
            self._toggle_spending()
        elif spot == Spot("button", "replenish") and self.listed("replenish"):
            was_chosen = self.verb == "replenish"
            self.clear()
            self.words = [] if was_chosen else ["replenish"]

    def _toggle_spending(self) -> None:
        if self.listed("privilege"):
            is_spending, cells = not self.is_spending, self.words[1:] if self.verb == "take" else []
            self.clear()
            self.is_spending = is_spending
            if len(cells) == 1:
                self._pick_token(cells[0])

    def _pick_token(self, cell: str) -> None:
        if self.is_spending:
            self.words = next(iter(self.listed("privilege", cell)), self.words)
        elif self.listed("take", cell):
            line = set(self.words[1:]) if self.verb == "take" else set()
            self.clear()
            if cell in line:
                self.words = next(
                    (take for take in self.listed("take") if set(take[1:]) == line - {cell}), []
                )
            else:
                # The shortest line through them all, so that picking both ends brings in the middle.
                longer = [take for take in self.listed("take") if line | {cell} <= set(take[1:])]
                self.words = min(longer, key=len, default=["take", cell])

    def _pick_gold(self, cell: str) -> None:
        source = self.source
        self.clear()
        self.gold = cell
        if source:
            self.reserve(source)

    def _pick_source(self, spot: Spot) -> None:
        """A card is bought if it can be. Picking it again turns between buying and reserving."""
        source, can_reserve = spot.name, bool(self.golds_for(spot.name))
        is_again, can_buy = source == self.source, bool(self.listed("buy", source))
        is_meant_for_reserve = (
            self.verb != "reserve" if is_again else self.gold is not None and not self.source
        )
        if can_reserve and (is_meant_for_reserve or spot.kind == "deck"):
            self.reserve(source)
        elif can_buy:
            self.buy(source)
        elif not self.options:
            self.clear()
            self.source = source if can_reserve else None

    def buy(self, card: str) -> None:
        if self.listed("buy", card):
            self.clear()
            self.source, self.words = card, ["buy", card]

    def reserve(self, source: str) -> None:
        if golds := self.golds_for(source):
            gold = self.gold or golds[0]
            self.clear()
            self.source, self.gold, self.words = source, gold, ["reserve", gold, source]

    def next_variant(self) -> None:
        if variants := self.variants:
            self.words = variants[(variants.index(self.words) + 1) % len(variants)]
            self.gold = self.words[1] if self.verb == "reserve" else None

    def _keep(self, kind: str) -> None:
        """Pay gold for one more token of this kind or, when there can be no more, for none."""
        kept = self.words[3:]
        for wanted in ([*kept, kind], [each for each in kept if each != kind]):
            for words in self.variants:
                if sorted(words[3:]) == sorted(wanted):
                    self.words = words
                    return
