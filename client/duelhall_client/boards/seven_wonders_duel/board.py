"""7 Wonders Duel's board: choosing a card, and then what to do with it."""

from collections.abc import Hashable
from typing import ClassVar

from textual.binding import Binding, BindingType

from duelhall_client.boards.board import Board, Proposal, stepped
from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.seven_wonders_duel import cursor, pages, phrases, reasons, table
from duelhall_client.boards.seven_wonders_duel.frame import Frame
from duelhall_client.boards.seven_wonders_duel.pages import PAGES, Page, Spot
from duelhall_client.boards.seven_wonders_duel.selection import (
    Selection,
    can_be_taken,
    details,
    guidance,
    proposal,
    selection_of,
    starts,
    uses,
)
from duelhall_protocol.views.seven_wonders_duel import Catalogue, View


class SevenWondersDuelBoard(Board[View, Catalogue]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "sideways(1)", show=False),
        Binding("left", "sideways(-1)", show=False),
        Binding("down", "vertically(1)", show=False),
        Binding("up", "vertically(-1)", show=False),
        Binding("b", "use('build')", "Build"),
        Binding("d", "use('discard')", "Discard"),
        Binding("w", "use('wonder')", "Wonder"),
        Binding("v,tab", "turn_page(1)", "View"),
        Binding("shift+tab", "turn_page(-1)", show=False),
        Binding("c", "open('cities')", show=False),
        Binding("t", "open('tokens')", show=False),
        Binding("p", "open('pile')", show=False),
        *(Binding(str(number), f"pick({number - 1})", show=False) for number in range(1, 6)),
    ]

    def reset(self) -> None:
        self._opened: Page | None = None
        self._selection = Selection()

    def select(self, action: str) -> None:
        self._selection = selection_of(action)

    @property
    def _page(self) -> Page:
        return self._opened or pages.home_page(self.scene)

    @property
    def _frame(self) -> Frame:
        return Frame.of(*self.size)

    @property
    def _spots(self) -> list[Spot]:
        return pages.lay_out(self.scene, self._page, self._frame).spots

    @property
    def _is_choosing(self) -> bool:
        """Whether the viewer's move is to pick one of the things on offer, and not to take a card."""
        view = self.scene.view
        return bool(self.scene.actions and (view["draft"] or view["decision"])) and not self.why_no_move()

    @property
    def _wonder_uses(self) -> list[str | None]:
        """The use for each of the viewer's wonders, or None if it is past building."""
        wonders = self.scene.view["cities"][self.scene.near]["wonders"]
        return [f"wonder {each['wonder']}" if each["status"] == "unbuilt" else None for each in wonders]

    def action_sideways(self, step: int) -> None:
        item = self._selection.item
        if (ways := starts(self.scene)) and item is None and self._page == "table":
            self._cycle(ways, step)
        else:
            self._selection = Selection(cursor.sideways(self._spots, item, step))
        self.changed()

    def action_vertically(self, step: int) -> None:
        item = cursor.vertically(self._spots, self._selection.item, step, is_layered=self._page == "table")
        self._selection = Selection(item)
        self.changed()

    def action_use(self, verb: str) -> None:
        self._cycle(uses(self.scene, self._selection.item, verb), 1)
        self.changed()

    def action_pick(self, index: int) -> None:
        """A number picks a starter, a wonder for the selected card, or one of the things on offer."""
        item, view = self._selection.item, self.scene.view
        if ways := starts(self.scene):
            if index < len(ways):
                self._selection = Selection(use=ways[index])
        elif (offered := self._offered) is not None:
            if index < len(offered):
                self._selection = Selection(offered[index])
        elif index < len(self._wonder_uses):
            use, wonder = (
                self._wonder_uses[index],
                view["cities"][self.scene.near]["wonders"][index]["wonder"],
            )
            self._selection = (
                Selection(item, use) if use and can_be_taken(self.scene, item) else Selection(wonder)
            )
        self.changed()

    def action_turn_page(self, step: int) -> None:
        self._open(PAGES[stepped(PAGES.index(self._page), step, len(PAGES))])
        self.changed()

    def action_open(self, page: Page) -> None:
        self._open(None if page == self._page else page)
        self.changed()

    def why_not(self, action: str, parameters: tuple[object, ...]) -> str | None:
        match action, parameters:
            case ("use", (str(verb),)):
                return self.why_no_move() or reasons.why_not_use(self.scene, self._selection.item, verb)
            case "advance", _ if not self._is_choosing:
                return self.why_no_move() or reasons.why_not_advance(self.scene, self._selection)
            case "pick", (int(index),) if index >= self._numbered:
                return f"Nothing here has the number {index + 1}."
        return None

    def why_not_clicked(self, target: Hashable) -> str | None:
        match target:
            case ("use", str(verb)) if verb not in starts(self.scene):
                return self.why_not("use", (verb,))
        return None

    @property
    def _offered(self) -> list[str] | None:
        """What the numbers pick in the draft or in the viewer's decision. None at other times."""
        view = self.scene.view
        if view["draft"] or (view["decision"] and self.scene.actions):
            return [spot.item for spot in self._spots if spot.is_open]
        return None

    @property
    def _numbered(self) -> int:
        """How many things `action_pick` can pick."""
        offered = self._offered
        return len(starts(self.scene) or (self._wonder_uses if offered is None else offered))

    def _cycle(self, ways: list[str], step: int) -> None:
        item, use = self._selection
        if ways:
            index = ways.index(use) if use in ways else None
            self._selection = Selection(item, ways[stepped(index, step, len(ways))])

    def _open(self, page: Page | None) -> None:
        # The card stays selected through a look at another page, but Enter must not send a move unseen.
        item = self._selection.item
        self._opened, self._selection = page, Selection(item if can_be_taken(self.scene, item) else None)

    def clicked(self, target: Hashable) -> None:
        item = self._selection.item
        match target:
            case ("page", str(name)):
                self._open(next(page for page in PAGES if page == name))
            case ("use", str(use)) if use in starts(self.scene):
                self._selection = Selection(use=use)
            case ("use", str(verb)):
                self._cycle(uses(self.scene, item, verb), 1)
            case ("item", str(wonder)) if (
                can_be_taken(self.scene, item) and f"wonder {wonder}" in self._wonder_uses
            ):
                self._selection = Selection(item, f"wonder {wonder}")
            case ("item", str(other)):
                self._selection = Selection(other)

    def advance(self) -> None:
        if self._is_choosing:
            self._open(None)
            self.action_pick(0)
        else:
            self._cycle(uses(self.scene, self._selection.item, "build"), 1)

    def back(self) -> None:
        if self._selection.use:
            self._selection = Selection(self._selection.item)
        elif self._page != pages.home_page(self.scene):
            self._open(None)
        else:
            self.reset()

    def proposal(self) -> Proposal | None:
        return proposal(self.scene, self._selection)

    def caption(self) -> str:
        """The details that the board has no room for come before the advice."""
        subject, frame = self._selection.subject, self._frame
        advice = guidance(self.scene, self._selection).splitlines()
        if subject:
            lines = details(self.scene, subject, frame)[frame.detail_rows :][-2:]
        else:
            lines = [] if frame.detail_rows else [f"{phrases.last_moves(self.scene)} {advice[0]}".strip()]
        return "\n".join(fit(line, frame.width - 2) for line in [*lines, *advice[len(lines) :]])

    def draw(self, canvas: Canvas) -> None:
        table.draw(canvas, self.scene, self._page, self._selection)


BOARD = SevenWondersDuelBoard
