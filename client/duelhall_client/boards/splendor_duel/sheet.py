"""What the drawing modules share: the sizes, the inks, and how a spot stands out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import DOUBLE, HEAVY, ROUND, Box, Canvas
from duelhall_client.boards.splendor_duel.draft import Draft
from duelhall_client.boards.splendor_duel.phrases import LETTERS, SplendorScene
from duelhall_client.boards.splendor_duel.recap import Recap
from duelhall_client.boards.splendor_duel.spots import Spot

# As text on the dark table, and as a chip: its face, then its lettering.
_HUES = {
    "white": ("#f2f2f2", "#e8e8e8", "#14161c"),
    "blue": ("#6fb1ff", "#2563d0", "#ffffff"),
    "green": ("#5fd787", "#1b7f43", "#ffffff"),
    "red": ("#ff7b72", "#c42f2f", "#ffffff"),
    "black": ("#a39a94", "#4a423e", "#ffffff"),
    "pearl": ("#f7b6dc", "#f0b0d8", "#14161c"),
    "gold": ("#e6b422", "#d9a514", "#14161c"),
    "joker": ("#c9a7ff", "#7d55c7", "#ffffff"),
}
# The text and the face in basic colours.
_BASIC_HUES = {
    "white": ("bright_white", "bright_white"),
    "blue": ("bright_blue", "blue"),
    "green": ("bright_green", "green"),
    "red": ("bright_red", "red"),
    "black": ("bright_black", "bright_black"),
    "pearl": ("bright_magenta", "bright_magenta"),
    "gold": ("bright_yellow", "bright_yellow"),
    "joker": ("cyan", "cyan"),
}
INKS = {kind: Style(color=inks.shade(text, _BASIC_HUES[kind][0])) for kind, (text, _, _) in _HUES.items()}
CHIPS = {
    kind: Style(color=letter, bgcolor=inks.shade(face, _BASIC_HUES[kind][1]), bold=True)
    for kind, (_, face, letter) in _HUES.items()
}
PICKED = Style(color="#7df9ff", bold=True, reverse=True)
CURSOR = Style(color="#7df9ff", bold=True)
NEWS = Style(color=inks.shade("#ffaf5f", "yellow"), bold=True)
SYMBOLS = {"extra_turn": "↻", "take_matching": "+", "take_privilege": "§", "steal": "☛"}


@dataclass(frozen=True, kw_only=True)
class Layout:
    width: int
    grid_width: int
    deck_width: int
    card_widths: tuple[int, int, int]
    """Level 1 first. A reserved card is as wide as one of level 1."""
    card_height: int
    side_height: int
    column_width: int = 4
    """Of each kind of token in a player's holdings."""
    is_large: bool = False

    @property
    def height(self) -> int:
        return 2 * self.side_height + 3 * self.card_height


@dataclass
class Sheet:
    canvas: Canvas
    scene: SplendorScene
    layout: Layout
    draft: Draft
    recap: Recap
    cursor: Spot | None
    areas: dict[Spot, Box] = field(default_factory=dict)
    """Where the cursor can go."""

    def __post_init__(self) -> None:
        self.picked, self.invited = self.draft.picked, self.draft.invited

    def place(self, spot: Spot, x: int, y: int, width: int, height: int = 1) -> None:
        self.areas[spot] = Box(x, y, width, height)
        self.canvas.area(x, y, width, height, spot)

    def frame(self, spot: Spot, area: Box, ink: Style) -> None:
        """Draw a spot's border, and place it."""
        edges = DOUBLE if spot in self.picked else HEAVY if spot == self.cursor else ROUND
        self.canvas.box(*area, ink if edges == ROUND else CURSOR, edges)
        self.place(spot, *area)

    def chip(self, spot: Spot, x: int, y: int, text: str, ink: Style) -> int:
        """Write a spot's text with one cell on either side, and return the column after it."""
        if spot in self.picked:
            return self.canvas.put(x, y, f"«{text}»", PICKED, target=spot)
        sides = "[]" if spot == self.cursor else "()" if spot in self.invited else "  "
        return self.canvas.put(x, y, f"{sides[0]}{text}{sides[1]}", ink, target=spot)

    def tokens(
        self, x: int, y: int, width: int, tokens: Mapping[str, int], styles: Mapping[str, Style]
    ) -> None:
        """Write `2R 1P`, closing the gaps if it would not fit."""
        gap = 3 * len(tokens) - 1 <= width
        for kind, count in tokens.items():
            x = self.canvas.put(x, y, f"{count}{LETTERS[kind]}", styles[kind]) + gap

    def count(self, x: int, y: int, number: int, ink: Style) -> None:
        self.canvas.right(x + 2, y, str(number or "·"), ink + inks.STRONG if number else inks.FAINT)
