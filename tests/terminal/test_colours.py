"""What must differ in colour still does on terminals that have few."""

import re
from itertools import combinations

import pytest
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.screen import Screen
from textual.strip import Strip

from duelhall_client.boards import inks
from duelhall_client.boards.dream_duel import cards
from duelhall_client.boards.seven_wonders_duel import glyphs
from duelhall_client.boards.splendor_duel import sheet
from duelhall_client.screens.app.base import DuelhallApp

TABLE = Style(color="#e2e4ea", bgcolor="#14161c")
MUST_DIFFER = {
    "verdicts": {"good": inks.GOOD, "bad": inks.BAD, "focus": inks.FOCUS, "plain": inks.PLAIN},
    "edges": cards.TERRAIN_INKS | {"focus": inks.FOCUS},
    "powers": cards.TERRAIN_INKS | {"spark": cards.SPARK, "faint": inks.FAINT},
    "cards": glyphs.BANNERS | {f"covered {colour}": each for colour, each in glyphs.DULL_BANNERS.items()},
    "backs": dict(enumerate([*glyphs.AGE_BACKS, glyphs.GUILD_BACK])),
    "tokens": sheet.CHIPS,
    "costs": sheet.INKS | {"cursor": sheet.CURSOR},
}


@pytest.fixture(params=[8, 16, 256])
def colours(request):
    return request.param


@pytest.fixture
def look(colours, monkeypatch):
    """The text colour, the background and the weight that a terminal shows for a style."""
    monkeypatch.setenv("TERM", "xterm-256color" if colours == 256 else "screen")
    monkeypatch.delenv("COLORTERM", raising=False)
    filters = DuelhallApp(Screen).get_line_filters()

    def look_of(style):
        segments = [Segment("x", TABLE + style)]
        # Twice, as for the board behind the chat.
        for each in filters * 2:
            segments = each.apply(segments, Color.parse("#14161c"))
        sent = Strip.render_ansi(
            segments[0].style, ColorSystem.EIGHT_BIT if colours == 256 else ColorSystem.STANDARD
        )
        codes = re.findall(r"[34]8;5;\d+|\d+", sent)
        # A terminal with eight colours ignores the codes of the bright ones.
        codes = [code for code in codes if colours > 8 or int(code) < 90]
        text, background = (
            next((code for code in reversed(codes) if re.match(start, code)), None)
            for start in ("3|9", "4|10")
        )
        return text, background, colours == 8 and "1" in codes

    return look_of


@pytest.mark.parametrize("group", MUST_DIFFER)
def test_styles_that_must_differ_do(look, colours, group):
    looks = {name: look(style) for name, style in MUST_DIFFER[group].items()}
    alike = [(one, other) for one, other in combinations(looks, 2) if looks[one] == looks[other]]
    # Eight colours have one grey. A cost's letter, W or K, is then all that differs.
    assert alike == ([("white", "black")] if (group, colours) == ("costs", 8) else [])


@pytest.mark.parametrize("styles", [glyphs.BANNERS, sheet.CHIPS], ids=["cards", "tokens"])
def test_each_card_and_token_has_a_background_of_its_own(look, colours, styles):
    # Eight colours have no brown, which then differs from yellow in its lettering.
    shared = colours == 8 and "brown" in styles
    assert len({look(style)[1] for style in styles.values()}) == len(styles) - shared


def test_a_covered_card_does_not_take_the_background_of_an_open_one(look):
    backgrounds = [
        {look(each)[1] for each in group.values()} for group in (glyphs.BANNERS, glyphs.DULL_BANNERS)
    ]
    assert set.isdisjoint(*backgrounds)


def test_no_text_has_the_colour_of_its_background(look):
    for styles in MUST_DIFFER.values():
        for name, style in styles.items():
            text, background, _ = look(style)
            assert re.sub("^4", "3", re.sub("^10", "9", background)) != text, name
