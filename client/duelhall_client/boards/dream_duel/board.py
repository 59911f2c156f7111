"""Dream Duel's board: its layout, and choosing a call or a lock."""

from collections.abc import Hashable
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from duelhall_client.boards.board import Board, Proposal, stepped
from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.dream_duel import cards, table
from duelhall_client.boards.dream_duel.phrases import beaten_by
from duelhall_client.boards.dream_duel.words import own_lock
from duelhall_protocol.views.dream_duel import Catalogue, View

_TABLE_WIDTH = 80
_FIXED_ROWS = 10
_LARGE_CARD_WIDTHS = range(19, 23)
_BACK_HEIGHT = 5


class _Slot(NamedTuple):
    card: str
    from_discard: bool = False


class DreamDuelBoard(Board[View, Catalogue]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,down", "step(1)", "Choose", key_display="←→"),
        Binding("left,up", "step(-1)", show=False),
        Binding("s,space", "spark", "Spark"),
        *(Binding(str(number), f"pick({number - 1})", show=False) for number in range(1, 7)),
    ]

    def reset(self) -> None:
        self._rating: str | None = None
        self._slot: int | None = None
        self._way = 0

    def select(self, action: str) -> None:
        if action.startswith("call "):
            self._rating = action.split()[1]
            return
        for index, slot in enumerate(self._slots):
            if action in (ways := self._ways(slot)):
                self._slot, self._way = index, ways.index(action)
                return

    @property
    def _calls(self) -> list[str]:
        return [action.split()[1] for action in self.scene.actions if action.startswith("call ")]

    @property
    def _slots(self) -> list[_Slot]:
        """The cards to draw: the hand, then a Lost card from the discard if it is playable or locked."""
        lock = self.scene.view["lock"]
        returning = [
            _Slot(card, from_discard=True)
            for card, place in self.scene.catalogue["places"].items()
            if place["power"] == "lost"
            and (f"lock {card} spark" in self.scene.actions or (lock and lock["from_discard"]))
        ]
        return [*map(_Slot, self.scene.view["hand"] or []), *returning]

    def _ways(self, slot: _Slot) -> list[str]:
        """The listed actions that play this card, the one without a Spark first."""
        ways = [action for action in self.scene.actions if action.split()[:2] == ["lock", slot.card]]
        if self.scene.catalogue["places"][slot.card]["power"] == "lost":
            return [action for action in ways if action.endswith(" spark") == slot.from_discard]
        return ways

    @property
    def _selected(self) -> _Slot | None:
        slots = self._slots
        return slots[self._slot] if self._slot is not None and self._slot < len(slots) else None

    @property
    def _selected_ways(self) -> list[str]:
        return self._ways(self._selected) if self._selected else []

    def action_step(self, step: int) -> None:
        if calls := self._calls:
            self._rating = calls[
                stepped(calls.index(self._rating) if self._rating else None, step, len(calls))
            ]
        elif slots := self._slots:
            self._slot, self._way = stepped(self._slot, step, len(slots)), 0
        self.changed()

    def action_pick(self, index: int) -> None:
        self.clicked(("rating" if self._calls else "card", index))
        self.changed()

    def action_spark(self) -> None:
        self._way = (self._way + 1) % max(len(self._selected_ways), 1)
        self.changed()

    def why_not(self, action: str, parameters: tuple[object, ...]) -> str | None:
        match action, parameters:
            case "spark", _:
                return self.why_no_move() or self._why_no_spark()
            case "step", _ if not self._slots:
                return self.why_no_move()
            case "pick", (int(index),):
                count = len(self._calls or self._slots)
                if not count:
                    return self.why_no_move()
                if index >= count:
                    return f"There is no {'rating' if self._calls else 'card'} {index + 1}."
            case "advance", _ if self._calls:
                return "Choose a rating to call first."
        return super().why_not(action, parameters)

    def _why_no_spark(self) -> str | None:
        slot = self._selected
        if len(self._selected_ways) > 1:
            return None
        if self._calls:
            return "Call a rating first. A Spark goes with the card that you lock."
        if not self.scene.view["sides"][self.scene.near]["sparks"]:
            return "You have no Spark left."
        if slot is None:
            return "Choose a card first."
        place = self.scene.catalogue["places"][slot.card]
        if slot.from_discard:
            return "A card that returns from the discard always takes a Spark."
        if place["power"] == "lost":
            return "Its power works only once the card is in your discard."
        return (
            "This card's power cannot be used now." if place["power"] else "This card has no power to Spark."
        )

    def clicked(self, target: Hashable) -> None:
        ratings = self.scene.catalogue["ratings"]
        match target:
            case ("rating", int(index)) if index < len(ratings):
                self._rating = ratings[index] if ratings[index] in self._calls else None
            case ("power", int(index)) if index == self._slot:
                self.action_spark()
            case ("card" | "power", int(index)) if index < len(self._slots):
                self._rating, self._slot, self._way = None, index, 0

    def proposal(self) -> Proposal | None:
        if self._rating:
            places = self.scene.catalogue["places"]
            values = ", ".join(str(places[slot.card]["ratings"][self._rating]) for slot in self._slots)
            return Proposal(
                f"call {self._rating}", f"Call {self._rating.title()}.\nYour cards have {values}."
            )
        if self._selected and (ways := self._selected_ways):
            return Proposal(ways[self._way], self._preview(self._selected, ways))
        return None

    def _preview(self, slot: _Slot, ways: list[str]) -> str:
        catalogue = self.scene.catalogue
        place = catalogue["places"][slot.card]
        extras = ways[self._way].split()[2:]
        rating = extras[1] if len(extras) > 1 else self.scene.view["called"] or ""
        value, power = f"{rating.title()} {place['ratings'][rating]}", place["power"]
        if extras and power:
            more = "  s: next" if len(ways) > 2 else ""
            effect = catalogue["powers"][power]["text"]
            return f"Lock {place['name']} ({value}) with a Spark.{more}\n{effect}"
        beats, loses_to = (
            catalogue["terrains"][place["terrain"]]["beats"],
            beaten_by(catalogue, place["terrain"]),
        )
        offer = f"  s: Spark for {power.title()}" if power and len(ways) > 1 else ""
        return (
            f"Lock {place['name']} ({value}).{offer}\n"
            f"You get +1 against {beats.title()}. {loses_to.title()} gets +1 against you."
        )

    def caption(self) -> str:
        scene, view = self.scene, self.scene.view
        is_first_clash = view["last_clash"] is None
        if self._selected:
            place = scene.catalogue["places"][self._selected.card]
            power = place["power"]
            words = (
                f"{power.title()}: {scene.catalogue['powers'][power]['text']}"
                if power
                else "It has no power."
            )
            return f"{place['name']}\n{words}"
        if view["lock"]:
            tip = "Your opponent sees only that you have locked." if is_first_clash else ""
            return f"{own_lock(scene)}\n{tip}"
        if self._calls:
            tip = "Nothing is sent until you press Enter."
            return f"Call a rating with ← →, its number or a click.\n{tip if is_first_clash else ''}"
        if scene.actions and view["called"]:
            tip = "Its power works only if you add a Spark with s."
            lead = f"{view['called'].title()} is called. Choose a card with ← →, its number or a click."
            return f"{lead}\n{tip if is_first_clash else ''}"
        if view["phase"] == "call" and not scene.outcome and view["caller"] != scene.viewer:
            tip = "← → shows each card's power in full." if is_first_clash else ""
            return f"{scene.label(view['caller'])} is calling a rating.\n{tip if view['hand'] else ''}"
        return ""

    def draw(self, canvas: Canvas) -> None:
        scene, slots = self.scene, self._slots
        count = len(slots) or scene.view["sides"][scene.near]["hand_size"]
        room = canvas.width // max(count, 5)
        is_large = room >= _LARGE_CARD_WIDTHS.start and canvas.height >= _FIXED_ROWS + cards.LARGE_HEIGHT
        width = min(room, _LARGE_CARD_WIDTHS[-1] if is_large else 16)
        height = cards.LARGE_HEIGHT if is_large else cards.SMALL_HEIGHT
        spare = canvas.height - _FIXED_ROWS - height
        backs = _BACK_HEIGHT if spare >= _BACK_HEIGHT + 3 else 0
        gap = 1 if spare >= 3 else 0
        left = max((canvas.width - _TABLE_WIDTH) // 2, 0)

        y = max((spare - backs - 3 * gap) // 2, 0)
        if backs:
            far = scene.view["sides"][scene.far]
            start = (canvas.width - 10 * far["hand_size"]) // 2
            for index in range(far["hand_size"]):
                cards.draw_back(canvas, start + 10 * index, y, 9, backs)
        y += backs
        table.draw_side(canvas, scene, scene.far, left, left + _TABLE_WIDTH, y)
        table.draw_clash(canvas, scene, left, y := y + 2 + gap)
        table.draw_side(
            canvas, scene, scene.near, left, left + _TABLE_WIDTH, y := y + table.CLASH_HEIGHT + gap
        )
        table.draw_call(canvas, scene, self._rating, left, y := y + 2 + gap)
        for index in range(count):
            x = (canvas.width - count * width) // 2 + index * width
            if slots:
                power_row = cards.draw_card(
                    canvas, scene.catalogue, self._face(index), x, y + 1, width, height
                )
                canvas.area(x, y + 1, width, height, ("card", index))
                canvas.area(x, power_row, width, y + height - power_row, ("power", index))
            else:
                cards.draw_back(canvas, x, y + 1, width, height)

    def _face(self, index: int) -> cards.Face:
        view, slots = self.scene.view, self._slots
        slot, lock, ways = slots[index], view["lock"], self._selected_ways
        locked = lock is not None and index == slots.index(_Slot(lock["card"], lock["from_discard"]))
        sparked, rating = False, None
        if lock and locked:
            sparked, rating = lock["spark"], lock["rating"]
        elif index == self._slot and ways:
            extras = ways[self._way].split()[2:]
            sparked, rating = bool(extras), extras[1] if len(extras) > 1 else None
        return cards.Face(
            card=slot.card,
            rating=rating or view["called"] or self._rating,
            corner="✓" if locked else str(index + 1) if self._ways(slot) else "",
            sparked=sparked,
            selected=index == self._slot,
            locked=locked,
            from_discard=slot.from_discard,
        )


BOARD = DreamDuelBoard
