"""Splendor Duel's board: the cursor, the keys and the mouse."""

from collections.abc import Hashable
from typing import ClassVar

from textual.binding import Binding, BindingType

from duelhall_client.boards.board import Board, Proposal, stepped
from duelhall_client.boards.canvas import Box, Canvas
from duelhall_client.boards.splendor_duel import captions, reasons
from duelhall_client.boards.splendor_duel.draft import Draft
from duelhall_client.boards.splendor_duel.spots import Spot, neighbour
from duelhall_client.boards.splendor_duel.table import draw_table
from duelhall_protocol.views.splendor_duel import Catalogue, View


class SplendorDuelBoard(Board[View, Catalogue]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "move(1, 0)", "Move", key_display="←↕→"),
        Binding("left", "move(-1, 0)", show=False),
        Binding("down", "move(0, 1)", show=False),
        Binding("up", "move(0, -1)", show=False),
        Binding("space", "pick", "Pick"),
        Binding("tab", "jump(1)", "Jump"),
        Binding("shift+tab", "jump(-1)", show=False),
        Binding("b", "buy", show=False),
        Binding("r", "reserve", show=False),
        Binding("g", "gold", show=False),
        Binding("p", "button('privilege')", show=False),
        Binding("f", "button('replenish')", show=False),
    ]

    def reset(self) -> None:
        self._draft = Draft(self.scene.actions)
        self._cursor: Spot | None = None

    def select(self, action: str) -> None:
        self._draft.settle_on(action)

    def back(self) -> None:
        if self._draft.picked and not self._draft.options:
            self._draft.clear()
        else:
            self.reset()

    def draw(self, canvas: Canvas) -> None:
        draw_table(canvas, self.scene, self._draft, self._cursor)

    def proposal(self) -> Proposal | None:
        draft = self._draft
        return Proposal(draft.action, captions.preview(self.scene, draft)) if draft.words else None

    def caption(self) -> str:
        return captions.caption(self.scene, self._draft, self._cursor)

    @property
    def areas(self) -> dict[Spot, Box]:
        """Where each spot lies at the board's present size."""
        return draw_table(Canvas(*self.size), self.scene, self._draft, self._cursor)

    @property
    def _home(self) -> Spot:
        return next(iter(self._draft.options), Spot("cell", self.scene.catalogue["spiral"][0]))

    def _point_at(self, spot: Spot) -> None:
        """An answer to a decision is chosen by pointing at it. Anything else has to be picked."""
        self._cursor = spot
        if spot in self._draft.options:
            self._draft.pick(spot)
        elif self._draft.options:
            self._draft.clear()

    def action_move(self, across: int, down: int) -> None:
        options, areas, cursor = list(self._draft.options), self.areas, self._cursor
        if options and (cursor is None or cursor in options):
            index = options.index(cursor) if cursor else None
            self._point_at(options[stepped(index, across + down, len(options))])
        elif cursor and cursor in areas:
            self._point_at(neighbour(areas, cursor, across, down))
        else:
            self._point_at(self._home)
        self.changed()

    def action_jump(self, step: int) -> None:
        """Go round the board, each level of the pyramid, and the viewer's reserve."""
        view, cursor = self.scene.view, self._cursor
        reserve = [reserved["card"] for reserved in view["sides"][self.scene.near]["reserve"]]
        rows = [*(tier["cards"] for tier in view["pyramid"]), reserve]
        stops = [[self._home], *([Spot("card", card) for card in row if card] for row in rows if any(row))]
        here = next((index for index, stop in enumerate(stops) if cursor in stop), 0)
        self._point_at(stops[(here + step) % len(stops)][0])
        self.changed()

    def clicked(self, target: Hashable) -> None:
        if isinstance(target, Spot):
            self._point_at(target)
            self._draft.pick(target)

    def advance(self) -> None:
        if self._cursor:
            self._draft.pick(self._cursor)
        else:
            self._point_at(self._home)

    def action_pick(self) -> None:
        self.advance()
        self.changed()

    @property
    def _source(self) -> str:
        """The card or deck that `b` and `r` mean."""
        cursor = self._cursor
        return cursor.name if cursor and cursor.kind in ("card", "deck") else self._draft.source or ""

    def action_buy(self) -> None:
        self._draft.buy(self._source)
        self.changed()

    def action_reserve(self) -> None:
        self._draft.reserve(self._source)
        self.changed()

    def action_gold(self) -> None:
        self._draft.next_variant()
        self.changed()

    def action_button(self, verb: str) -> None:
        self._draft.pick(Spot("button", verb))
        if self._draft.is_spending and not (self._cursor and self._cursor.kind == "cell"):
            self._point_at(self._home)
        self.changed()

    def why_not(self, action: str, parameters: tuple[object, ...]) -> str | None:
        scene, draft, cursor = self.scene, self._draft, self._cursor
        match action:
            case "pick" | "advance":
                return self.why_no_move() or (reasons.why_not_pick(scene, draft, cursor) if cursor else None)
            case "buy":
                return self.why_no_move() or reasons.why_not_buy(scene, draft, self._source)
            case "reserve":
                return self.why_no_move() or reasons.why_not_reserve(scene, draft, self._source)
            case "gold":
                return self.why_no_move() or reasons.why_no_other_gold(scene, draft)
            case "button":
                return self.why_not_clicked(Spot("button", str(parameters[0])))
        return None

    def why_not_clicked(self, target: Hashable) -> str | None:
        if isinstance(target, Spot) and target.kind == "button":
            return self.why_no_move() or reasons.why_not_pick(self.scene, self._draft, target)
        return None


BOARD = SplendorDuelBoard
