"""The key to the symbols, the reference of cards and the tips, on the real screens."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest

from duelhall_client.library import Session
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Solo
from duelhall_client.presentation.reference import key_of
from duelhall_client.presentation.tips import Tips
from duelhall_client.screens.match.screen import MatchScreen
from tests.support.games import GAMES
from tests.support.scenes import scenes
from tests.support.screens import playing, showing
from tests.support.staging import CALLED, stage

# Punctuation, and the plain frame of a card.
NEEDS_NO_KEY = set(".,:;'/-…╭╮╰╯─│")
# A frame is explained by its top edge.
FRAMES = str.maketrans("┗┛┃╚╝║╎", "┏┓━╔╗═╌")
POINTING = {
    "dream-duel": ["right", "s", "left", "left"],
    "splendor-duel": ["right", "space", "f", "tab", "space", "r"],
}


def symbols_in(text):
    """Every sign, and every capital that is no part of a word."""
    signs = {each for each in text.translate(FRAMES) if not (each.isalnum() or each.isspace())}
    return (signs - NEEDS_NO_KEY) | set(re.findall(r"(?<![A-Za-z])[B-Z](?![A-Za-z])", text))


@pytest.mark.long
@pytest.mark.parametrize("game", POINTING)
async def test_the_key_explains_every_symbol_on_a_small_screen(server, redis, game):
    terms = " ".join(
        entry.term for section in key_of(game, GAMES[game].catalogue) for entry in section.entries
    )
    drawn = set()
    ana, _ = await stage(redis, server, game)
    async with playing(ana) as screen:
        board, table = screen.board, screen.app.screen.table
        keys = {key: each.action for each in board.BINDINGS for key in each.key.split(",")}
        await screen.press("k")
        assert "Key to the symbols" in screen.text
        await screen.press("k")
        for scene in scenes(game, seeds=range(2), every=1 if game == "dream-duel" else 5):
            await table.show(scene)
            for key in ["", *POINTING[game]] if scene.prompt else [""]:
                if key:
                    await screen.app.run_action(keys[key], board)
                rows = ("".join(part.text for part in board.canvas.segments(y)) for y in range(20))
                caption = proposal.preview if (proposal := board.proposal()) else board.caption()
                drawn |= symbols_in("\n".join([*rows, caption]))
        await screen.pilot.pause()
        drawn |= symbols_in(re.sub(r"[A-Z0-9]{4}-[A-Z0-9]{4}|\? Rules", "", screen.text))
    assert drawn >= {"✓", "★", "░", "┏", "╔"}
    assert drawn - set(terms) - (set("()") if game == "dream-duel" else set()) == set()


async def test_the_key_leads_to_the_cards_which_typing_narrows(server, redis, picture):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with playing(ana) as screen:
        await screen.press("k")
        key = screen.text
        await screen.press("slash")
        assert key + screen.text == picture
        await screen.press(*"QUART")
        assert ("Leaning Quarter" in screen.text, "Mirror Palace" in screen.text) == (True, False)
        await screen.press("z")
        assert 'Nothing matches "QUARTz".' in screen.text
        await screen.press("escape")
        assert len(screen.app.screen_stack) == 1


@asynccontextmanager
async def solo(ticket, home):
    may_move = asyncio.Event()
    may_move.set()
    async with Session(ticket) as session:
        context = MatchContext(tips=Tips(home, "dream-duel"))
        async with showing(lambda: MatchScreen(Solo(session, may_move), context), session=session) as screen:
            yield screen


async def test_a_hint_covers_nothing_takes_no_key_and_is_shown_once(server, redis, tmp_path):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with playing(ana) as screen:
        unhinted = screen.text.splitlines()
        assert "Tip" not in screen.text
    async with solo(ana, tmp_path) as screen:
        lines = screen.text.splitlines()
        assert lines[1:21] == unhinted[1:21]
        tip = screen.app.screen.table.words.tips(screen.board.scene)[0]
        assert " ".join(line.strip() for line in lines[21:23]) == tip.on_screen
        await screen.press("1")
        assert "Lock Mirror Palace" in screen.text
        await screen.press("escape")
        assert "Tip: You each lock" in screen.text
        await screen.press("1")
        scene = screen.board.scene
        await screen.send()
    assert Tips(tmp_path, "dream-duel").tip_for(scene).kind == "spark"


@pytest.mark.long
async def test_the_menu_turns_tips_off_for_later_runs_too(server, redis, tmp_path):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with solo(ana, tmp_path) as screen:
        assert "o turns tips off" in screen.text
        await screen.press("o")
        await screen.click("Turn tips off")
        assert "Tip:" not in screen.text
    async with solo(ana, tmp_path) as screen:
        assert "Tip:" not in screen.text
        await screen.press("o")
        await screen.click("Turn tips on")
        assert "Tip: You each lock" in screen.text
