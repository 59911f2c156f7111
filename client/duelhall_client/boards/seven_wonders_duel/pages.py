"""The middle of the board shows one page at a time. This is where everything lies on each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from duelhall_client.boards.canvas import Box
from duelhall_client.boards.seven_wonders_duel.frame import COMPACT_WIDTH, Frame
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene

Page: TypeAlias = Literal["table", "cities", "wonders", "tokens", "pile"]
PAGES: tuple[Page, ...] = ("table", "cities", "wonders", "tokens", "pile")

CARD_WIDTH = 12
_COLUMNS, _WONDERS_EACH = 6, 4
_WIDEST_CARD, _WIDEST_OFFER, _WIDEST_LISTED = 30, 34, 66
# What a layout with few columns leaves free on each side of a wide board, for the tokens and the buttons.
_MARGIN = 15
_OFFER_HEIGHT, _TALL_OFFER_HEIGHT = 10, 12
_DECISION_PAGES: dict[str, Page] = {
    "progress": "tokens",
    "library": "tokens",
    "destroy": "cities",
    "revive": "pile",
}


class Spot(NamedTuple):
    """A card, wonder or token that the cursor can rest on."""

    item: str
    box: Box
    is_open: bool = True
    """False for a covered card, and for what the pending decision does not offer."""


@dataclass
class Sheet:
    spots: list[Spot] = field(default_factory=list)
    captions: list[tuple[int, int, str]] = field(default_factory=list)


def home_page(scene: DuelScene) -> Page:
    """Where the viewer's move is made."""
    decision = scene.view["decision"]
    return _DECISION_PAGES.get(decision["kind"], "table") if decision and scene.actions else "table"


def lay_out(scene: DuelScene, page: Page, frame: Frame) -> Sheet:
    match page:
        case "table":
            sheet = _offer(scene, frame) if scene.view["draft"] else _age(scene, frame)
        case "cities":
            sheet = _cities(scene, frame)
        case "wonders":
            sheet = _wonders(scene, frame)
        case "tokens":
            sheet = _tokens(scene, frame)
        case "pile":
            sheet = _pile(scene, frame)
    decision = scene.view["decision"]
    if decision and page != "table" and page == home_page(scene):
        sheet.spots = [
            spot._replace(is_open=spot.item in (decision["options"] or ())) for spot in sheet.spots
        ]
    return sheet


def slot_boxes(scene: DuelScene, frame: Frame) -> list[Box]:
    """Face-down rows give up height first. A card turned up there grows into the room that it was under."""
    places, rows = scene.catalogue["layouts"][scene.view["age"] - 1], frame.page_rows
    is_up = list({place["row"]: place["dealt_face_up"] for place in places}.values())
    ups, downs = is_up.count(True), is_up.count(False)
    height = min((rows - downs) // ups, 5 if frame.is_wide else 4)
    back_height = min((rows - ups * height) // downs, 3 if frame.is_wide else height)
    heights = [height if each else back_height for each in is_up]
    first, last = min(place["x"] for place in places), max(place["x"] for place in places)
    pitch = _pitch(frame, (last - first) // 2 + 1)
    left, top = _left(frame, pitch), (rows - sum(heights)) // 2
    return [
        Box(
            left + place["x"] * pitch // 2,
            top + sum(heights[: place["row"]]),
            pitch - 1,
            height if slot and slot["card"] else heights[place["row"]],
        )
        for place, slot in zip(places, scene.view["layout"], strict=True)
    ]


def _pitch(frame: Frame, columns: int) -> int:
    """From one card to the next."""
    if not frame.is_wide:
        return CARD_WIDTH + 1
    return min((frame.width - 2 * (1 if columns == _COLUMNS else _MARGIN)) // columns, _WIDEST_CARD + 1)


def _left(frame: Frame, pitch: int) -> int:
    """Where a centred row of six cards begins."""
    return (frame.width - _COLUMNS * pitch + 1) // 2


def wonder_boxes(frame: Frame, y: int, height: int) -> list[Box]:
    """One player's wonders, side by side on a wide board."""
    starts = [1 + index * (frame.width - 1) // _WONDERS_EACH for index in range(_WONDERS_EACH + 1)]
    return [Box(start, y, following - start - 1, height) for start, following in pairwise(starts)]


def _age(scene: DuelScene, frame: Frame) -> Sheet:
    spots = [
        Spot(slot["card"], box, slot["accessible"])
        for slot, box in zip(scene.view["layout"], slot_boxes(scene, frame), strict=True)
        if slot and slot["card"]
    ]
    return Sheet(sorted(spots, key=lambda spot: spot.box))


def _offer(scene: DuelScene, frame: Frame) -> Sheet:
    """Under the wonders are the progress tokens: on a wide board with their effects, if there is room."""
    draft, tokens = scene.view["draft"], scene.view["progress_tokens"]
    wonders = [*draft["kept"], *draft["offer"]] if draft else []
    lists_tokens = frame.is_wide and frame.page_rows > _TALL_OFFER_HEIGHT + len(tokens) + 1
    below = len(tokens) + 2 if lists_tokens else 1
    width = min(frame.width // _WONDERS_EACH, _WIDEST_OFFER)
    height = min(frame.page_rows - below, _TALL_OFFER_HEIGHT) if frame.is_wide else _OFFER_HEIGHT
    left, top = (frame.width - width * len(wonders)) // 2, (frame.page_rows - height - below) // 2
    spots = [
        Spot(wonder, Box(left + width * index, top, width, height), bool(draft and wonder in draft["offer"]))
        for index, wonder in enumerate(wonders)
    ]
    if not lists_tokens:
        names = ", ".join(scene.catalogue["progress_tokens"][each]["name"] for each in tokens)
        x = (frame.width - width * _WONDERS_EACH) // 2 + 1
        return Sheet(spots, [(x, top + height, f"Progress tokens: {names}")])
    heading = "Progress tokens. A pair of science symbols earns you one."
    listed = _lists([(heading, tokens)], frame, top + height + 1)
    return Sheet([*spots, *(spot._replace(is_open=False) for spot in listed.spots)], listed.captions)


def by_colour(scene: DuelScene, cards: Sequence[str]) -> list[str]:
    catalogue = scene.catalogue
    return sorted(cards, key=lambda card: catalogue["colours"].index(catalogue["cards"][card]["colour"]))


def _cities(scene: DuelScene, frame: Frame) -> Sheet:
    """Side by side, in columns. A city that outgrows its half takes room from the other."""
    sheet, seats, depth = Sheet(), (scene.near, scene.far), frame.page_rows - 1
    cities = [by_colour(scene, scene.view["cities"][seat]["cards"]) for seat in seats]
    columns = [max(-(-len(cards) // depth), 1 if frame.is_wide else 2) for cards in cities]
    pitch = min((frame.width - 2) // sum(columns), _WIDEST_LISTED)
    left = max((frame.width - pitch * sum(columns)) // 2, 1) if frame.is_wide else 1
    for seat, cards, count in zip(seats, cities, columns, strict=True):
        sheet.captions.append((left, 0, f"{scene.label(seat)}: {len(cards)} built"))
        sheet.spots += [
            Spot(card, Box(left + index // depth * pitch, 1 + index % depth, pitch - 1, 1))
            for index, card in enumerate(cards)
        ]
        left += count * pitch + 1
    return sheet


def _pile(scene: DuelScene, frame: Frame) -> Sheet:
    cards, pitch = by_colour(scene, scene.view["discard"]), _pitch(frame, _COLUMNS)
    left, lines = _left(frame, pitch), -(-len(cards) // _COLUMNS) or 1
    height = max(min((frame.page_rows - 1) // lines, 4 if frame.is_wide else 2), 1)
    spots = [
        Spot(card, Box(left + index % _COLUMNS * pitch, 1 + index // _COLUMNS * height, pitch - 1, height))
        for index, card in enumerate(cards)
    ]
    return Sheet(spots, [(left, 0, f"Discard pile: {len(cards) or 'empty'}")])


def _wonders(scene: DuelScene, frame: Frame) -> Sheet:
    groups = [
        (scene.label(seat), [owned["wonder"] for owned in scene.view["cities"][seat]["wonders"]])
        for seat in (scene.far, scene.near)
    ]
    if not frame.is_wide:
        return _lists(groups, frame)
    sheet, half = Sheet(), frame.page_rows // 2
    height = min(half - 1, 6)
    for index, (heading, wonders) in enumerate(groups):
        y = index * half + (half - height) // 2
        sheet.captions.append((1, y, heading if wonders else f"{heading}: none yet"))
        sheet.spots += map(Spot, wonders, wonder_boxes(frame, y + 1, height))
    return sheet


def _tokens(scene: DuelScene, frame: Frame) -> Sheet:
    view, decision = scene.view, scene.view["decision"]
    drawn = decision["options"] if decision and decision["kind"] == "library" else None
    groups = [
        ("On the board", view["progress_tokens"]),
        *((scene.label(seat), view["cities"][seat]["progress_tokens"]) for seat in (scene.far, scene.near)),
    ]
    if not drawn:
        return _lists(groups, frame)
    # With four headings, eight tokens would not fit the smallest board.
    return _lists([("Drawn from the box", drawn), groups[0], ("Taken", groups[1][1] + groups[2][1])], frame)


def _lists(groups: Sequence[tuple[str, Sequence[str]]], frame: Frame, y: int = 0) -> Sheet:
    sheet, left = Sheet(), (frame.width - COMPACT_WIDTH) // 2 + 1
    rows = sum(len(items) + 2 for _, items in groups if items)
    gap = int(frame.is_wide and not y and rows <= frame.page_rows)
    for heading, items in groups:
        if items:
            sheet.captions.append((left, y + gap, heading))
            sheet.spots += [
                Spot(item, Box(left + 1, y + gap + row, COMPACT_WIDTH - 3, 1))
                for row, item in enumerate(items, start=1)
            ]
            y += gap + len(items) + 1
    return sheet if sheet.spots else Sheet(captions=[(left, 0, "None yet.")])
