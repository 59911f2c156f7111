"""Drawing one card, wonder or token, and the backs and gaps of the layout."""

from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import HEAVY, ROUND, Box, Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.seven_wonders_duel import glyphs, phrases
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, face_of

_NAME_AND_BRIEF = 17
_LEAST_OFFER_HEIGHT = 10
_GAPS = {"build": "↑", "discard": "×", "wonder": "▲"}
WONDER_MARKS = {"built": "✓", "lost": "✗", "unbuilt": " "}


def is_recent(scene: DuelScene, item: str) -> bool:
    """Whether the opponent's last move put it where it is."""
    return any(
        move["seat"] != scene.viewer and move["action"].split()[1] == item
        for move in scene.view["last_moves"]
    )


def has_key(scene: DuelScene, seat: int, status: str) -> bool:
    """Whether a number picks this seat's wonder. In the draft or a decision, numbers pick other things."""
    return (
        status == "unbuilt" and seat == scene.viewer and not (scene.view["draft"] or scene.view["decision"])
    )


def draw_card(canvas: Canvas, scene: DuelScene, card: str, box: Box, *, is_open: bool = True) -> None:
    """A banner, and under it as much as the height allows."""
    x, y, width, height = box
    face, brief = scene.catalogue["cards"][card], glyphs.brief(scene, card)
    banner = (glyphs.BANNERS if is_open else glyphs.DULL_BANNERS)[face["colour"]]
    mark = "•" if is_recent(scene, card) else ""
    tail = f" {brief}" if height == 1 and width >= _NAME_AND_BRIEF else ""
    room = width - len(mark) - len(tail)
    canvas.put(x, y, f"{mark}{glyphs.name_within(scene, card, room):{room}}{tail}", banner)
    canvas.area(x, y, width, height, ("item", card))
    if height == 1:
        return
    body = glyphs.BODY if is_open else glyphs.DULL_BODY
    leads_to = f"→{glyphs.name_within(scene, face['chain_to'], width - 1)}" if face["chain_to"] else ""
    lines = {2: [brief], 3: [brief, glyphs.cost(scene, card)]}.get(
        height, [brief, leads_to, glyphs.cost(scene, card)]
    )
    for row, line in enumerate(lines, start=1):
        canvas.put(x, y + row, fit(line, width).ljust(width), body)
    tag, ink = glyphs.price_tag(scene.view["cities"][scene.near], card)
    canvas.right(x + width, y + height - 1, tag, body + ink if is_open else body)


def draw_back(canvas: Canvas, scene: DuelScene, back: str, box: Box, *, in_words: bool) -> None:
    age = scene.view["age"]
    style = glyphs.GUILD_BACK if back == "guild" else glyphs.AGE_BACKS[age - 1]
    for row in range(box.height):
        canvas.put(box.x, box.y + row, "░" * box.width, style)
    label = "Guild" if back == "guild" else "I" * age
    if in_words:
        label = " hidden guild " if back == "guild" else " face down "
    else:
        style += inks.STRONG
    canvas.centre(box.x, box.y + (box.height - 1) // 2, box.width, label, style)


def draw_gap(canvas: Canvas, scene: DuelScene, action: str, box: Box) -> None:
    """Where the last move took a card. Only the bottom line is sure to be free of a card turned up above."""
    verb, *_, card = action.split()
    label = _GAPS[verb] + glyphs.name_within(scene, card, box.width - 1)
    canvas.put(
        box.x, box.y + box.height - 1, label.center(box.width, "╌"), glyphs.RECENT, target=("item", card)
    )


def draw_offer(
    canvas: Canvas, scene: DuelScene, wonder: str, box: Box, *, is_selected: bool, in_words: bool
) -> None:
    x, y, width, height = box
    face, draft = scene.catalogue["wonders"][wonder], scene.view["draft"]
    is_kept = draft is not None and wonder in draft["kept"]
    edge = inks.FOCUS if is_selected else inks.GOOD if is_kept else glyphs.WONDER
    canvas.box(x, y, width, height, edge, HEAVY if is_selected else ROUND)
    canvas.centre(x + 1, y + 1, width - 2, face["name"].removeprefix("The "), glyphs.WONDER + inks.STRONG)
    if in_words:
        left, row, room = x + 2, y + 2 + (height > _LEAST_OFFER_HEIGHT), width - 4
        cost = f"Needs {phrases.printed_cost(scene.catalogue, wonder)}."
        for offset, line in enumerate(lines := phrases.wrapped(cost, room)):
            canvas.put(left, y + height - 1 - len(lines) + offset, line, glyphs.ASIDE)
    else:
        left, row, room = x + 1, y + 3, width - 2
        canvas.centre(left, y + 2, room, f"Cost {glyphs.cost(scene, wonder)}", inks.FAINT)
    for sentence in face["text"].removesuffix(".").split(". "):
        row = canvas.paragraph(left, row, room, 4, f"{sentence}.")
    if is_kept:
        canvas.centre(x, y + height - 1, width, " ✓ kept ", inks.GOOD)
    elif (action := f"draft {wonder}") in scene.actions:
        canvas.centre(x, y + height - 1, width, f" {scene.actions.index(action) + 1} ", edge)
    canvas.area(x, y, width, height, ("item", wonder))


def draw_wonder_row(canvas: Canvas, scene: DuelScene, wonder: str, box: Box) -> None:
    x, y, width, _ = box
    seat, _, status = phrases.owner_of(scene, wonder)
    canvas.put(x, y, phrases.name_of(scene, wonder), inks.FAINT if status == "lost" else glyphs.WONDER)
    canvas.put(x + 24, y, glyphs.cost(scene, wonder), inks.FAINT)
    canvas.put(x + 32, y, glyphs.brief(scene, wonder))
    tag, ink = glyphs.price_tag(scene.view["cities"][seat], wonder)
    canvas.right(x + width, y, tag or f"{WONDER_MARKS[status]} {status}", ink)
    canvas.area(x, y, width, 1, ("item", wonder))


def draw_token_row(canvas: Canvas, scene: DuelScene, token: str, box: Box, *, is_open: bool) -> None:
    face = face_of(scene, token)
    canvas.put(box.x, box.y, face["name"], token_ink(scene, token) if is_open else inks.FAINT)
    canvas.put(box.x + 14, box.y, face["text"], inks.PLAIN if is_open else inks.FAINT)
    canvas.area(*box, ("item", token))


def token_ink(scene: DuelScene, token: str) -> Style:
    return glyphs.RECENT if is_recent(scene, token) else inks.GOOD


def draw_cursor(canvas: Canvas, box: Box) -> None:
    for row in range(box.y, box.y + box.height):
        canvas.put(box.x - 1, row, "▸", glyphs.SELECTED)
        canvas.put(box.x + box.width, row, "◂", glyphs.SELECTED)
