"""Drawing a city in words: how it stands, what it makes, what it holds, and its wonders."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Box, Canvas
from duelhall_client.boards.seven_wonders_duel import glyphs, pages
from duelhall_client.boards.seven_wonders_duel.frame import Frame
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, coins, name_of
from duelhall_client.boards.seven_wonders_duel.tiles import is_recent, token_ink
from duelhall_client.boards.seven_wonders_duel.wide import tiles, wording
from duelhall_protocol.events.wording import counted
from duelhall_protocol.seats import Seat
from duelhall_protocol.views.seven_wonders_duel import City

# The order in which a crowded city gives up its cards' names: first those that its other rows sum up.
_FIRST_UNNAMED = ("brown", "grey", "red", "blue", "green", "yellow", "purple")
_MOST_WONDER_ROWS = 4


class _Run(NamedTuple):
    """Words that stay on one row."""

    text: str
    style: Style = inks.PLAIN
    target: Hashable = None
    space: int = 1
    """Before it, unless it begins a row."""


def draw_city(
    canvas: Canvas, scene: DuelScene, seat: Seat, frame: Frame, x: int, y: int, chosen: str | None
) -> None:
    city, width = scene.view["cities"][seat], frame.width - 2
    canvas.put(x, y, "─" * frame.width, inks.FOCUS if seat in scene.waiting_for else inks.FAINT)
    _draw_first_fit(canvas, _standings(scene, seat), Box(x + 1, y, width, 1))
    means, choices = _means(city), _choices(city)
    if _flow([*means, *choices], width)[-1][1] == 0:
        means, choices = [*means, *choices], []
    _draw_first_fit(canvas, [means], Box(x + 1, y + 1, width, 1))
    holdings = _holdings(scene, city, choices)
    spare = frame.holding_rows - _draw_first_fit(
        canvas, holdings, Box(x + 1, y + 2, width, frame.holding_rows)
    )
    # A young city lends its empty rows to the wonders, whose costs matter most while it grows.
    height = min(frame.wonder_rows + spare, _MOST_WONDER_ROWS)
    boxes = pages.wonder_boxes(frame, y + frame.city_rows - height, height)
    for owned, box in zip(city["wonders"], boxes, strict=False):
        wonder = owned["wonder"]
        tiles.draw_wonder(canvas, scene, wonder, box._replace(x=x + box.x), is_chosen=wonder == chosen)
    for box in boxes[len(city["wonders"]) :]:
        canvas.put(x + box.x, box.y, " no wonder yet ".center(box.width, "╌"), inks.FAINT)


def _flow(runs: Sequence[_Run], width: int) -> list[tuple[int, int]]:
    """The column and the row of each run."""
    places: list[tuple[int, int]] = []
    x, y = 0, 0
    for run in runs:
        x += run.space if x else 0
        if x + cell_len(run.text) > width:
            x, y = 0, y + 1
        places.append((x, y))
        x += cell_len(run.text)
    return places


def _draw_first_fit(canvas: Canvas, versions: Iterable[Sequence[_Run]], box: Box) -> int:
    """Draw the first version that fits, or else what fits of the last. Returns how many rows it took."""
    for runs in versions:
        places = _flow(runs, box.width)
        if places[-1][1] < box.height:
            break
    for run, (x, y) in zip(runs, places, strict=True):
        if y < box.height:
            canvas.put(box.x + x, box.y + y, run.text, run.style, target=run.target)
    return min(places[-1][1] + 1, box.height)


def _standings(scene: DuelScene, seat: Seat) -> Iterator[list[_Run]]:
    city, is_moving = scene.view["cities"][seat], seat in scene.waiting_for
    lead, held = city["lead"], Counter(city["science_symbols"])
    military = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "even"
    runs = [
        _Run(f" {'▸ ' * is_moving}{scene.label(seat)} ", inks.FOCUS if is_moving else inks.STRONG),
        _Run(f" {coins(city['coins'])} ", glyphs.COIN),
        _Run(f" {counted(city['score']['total'], 'point')} ", inks.STRONG),
        _Run(f" Military {military} ", inks.BAD if lead > 0 else inks.PLAIN),
    ]
    tally = f" Science {len(held)} of {scene.catalogue['symbols_to_win']}"
    symbols = [symbol for symbol in glyphs.SCIENCE if symbol in held]
    in_words = ", ".join(wording.symbol(each) + " pair" * (held[each] > 1) for each in symbols)
    in_glyphs = " ".join(glyphs.SCIENCE[each] * held[each] for each in symbols)
    for words in (in_words, in_glyphs):
        yield [*runs, _Run(f"{tally}: {words} ", inks.GOOD) if held else _Run(f"{tally} ", inks.FAINT)]


def _means(city: City) -> list[_Run]:
    runs = []
    for resource, units in city["production"].items():
        runs.append(_Run(f"{resource.title()} {units},", inks.STRONG if units else inks.PLAIN, space=3))
        runs.append(_Run(f"buy at {city['unit_prices'][resource]}", inks.FAINT))
    return runs


def _choices(city: City) -> list[_Run]:
    choices = Counter(map(wording.either, city["production_choices"]))
    return [_Run(f"+{units} {choice}", inks.STRONG, space=3) for choice, units in choices.items()]


def _holdings(scene: DuelScene, city: City, choices: list[_Run]) -> Iterator[list[_Run]]:
    """Every name at first, and then fewer and fewer."""
    tokens = city["progress_tokens"]
    named = [_Run("Progress:", inks.FAINT, ("page", "tokens"), 3)] if tokens else []
    named += [
        _Run(text, token_ink(scene, token), ("item", token)) for token, text in _with_commas(scene, tokens)
    ]
    for count in range(len(_FIRST_UNNAMED) + 1):
        yield [*choices, *_cards(scene, city, _FIRST_UNNAMED[count:]), *named]
    tally = [_Run(f"Tokens {len(tokens)}", inks.GOOD, ("page", "tokens"), 2)] if tokens else []
    yield [*choices, *_cards(scene, city, ()), *tally]


def _cards(scene: DuelScene, city: City, named_colours: Sequence[str]) -> list[_Run]:
    runs: list[_Run] = []
    for colour in scene.catalogue["colours"]:
        cards = [card for card in city["cards"] if scene.catalogue["cards"][card]["colour"] == colour]
        if cards:
            label = f"{colour.title()} {len(cards)}"
            label = f" {label} " if named_colours else label
            runs.append(_Run(label, glyphs.BANNERS[colour], ("page", "cities"), 1 if runs else 3))
        if colour in named_colours:
            runs += [
                _Run(text, glyphs.RECENT if is_recent(scene, card) else inks.PLAIN, ("item", card))
                for card, text in _with_commas(scene, cards)
            ]
    return runs or [_Run("No cards built yet. Wonders:", inks.FAINT, space=3)]


def _with_commas(scene: DuelScene, items: Sequence[str]) -> list[tuple[str, str]]:
    return [(item, name_of(scene, item) + "," * (item != items[-1])) for item in items]
