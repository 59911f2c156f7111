"""Pausing a solo match, and the hot-seat cover."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from duelhall_client.boards.dream_duel.board import DreamDuelBoard
from duelhall_client.library import Session, Ticket
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.modes import Solo
from duelhall_client.screens.match.pause import Cover
from duelhall_client.screens.match.screen import MatchScreen
from duelhall_server import service
from duelhall_server.kit import Story
from tests.support.processes import until
from tests.support.screens import LARGE, SMALL, showing
from tests.support.staging import stage

HANDS = Story(
    {}, {"first-player": [0], "deck-0": ["gate"] * 2 + ["forum"] * 3, "deck-1": ["keeps"] * 4 + ["bazaar"]}
)


@pytest.fixture
def hot_seat(redis, server):
    @asynccontextmanager
    async def open_screen(game, story=None, *, size=SMALL, is_resumed=False):
        tickets = await stage(redis, server, game, story)
        async with Session(tickets[0]) as ana, Session(tickets[1]) as ben:
            pair = HotSeat(ana, ben, is_resumed=is_resumed)
            async with showing(lambda: MatchScreen(pair, MatchContext()), size) as screen:
                await until(lambda: screen.board)
                await screen.settle()
                yield screen

    return open_screen


@pytest.mark.long
async def test_a_hand_is_never_drawn_for_the_wrong_player(hot_seat, picture, monkeypatch):
    shown, show = [], DreamDuelBoard.show

    def note(board, scene):
        shown.append((scene.viewer, board.scene.viewer, isinstance(board.app.screen, Cover)))
        show(board, scene)

    monkeypatch.setattr(DreamDuelBoard, "show", note)
    async with hot_seat("dream-duel", HANDS, size=LARGE) as screen:
        assert "Ana, your turn. Ben, look away." in screen.text
        assert "Forum" not in screen.text
        await screen.press("space", "1", "enter")
        await screen.sees("Age called")
        await screen.press("1", "enter", "enter")
        await screen.sees("Ben, your turn")
        assert "Forum" not in screen.text
        assert "Keeps" not in screen.text
        await screen.press("space")
        assert ("Keeps" in screen.text, "Forum" in screen.text, "Gate" in screen.text) == (True, False, False)
        await screen.pilot.resize_terminal(*SMALL)
        await screen.press("1", "enter")
        await screen.sees("Clash 2 of 12")
        await screen.press("ctrl+p")
        assert screen.text == picture
    assert {is_covered for viewer, before, is_covered in shown if viewer != before} == {True}


@pytest.mark.long
@pytest.mark.parametrize("cause", ["help", "focus", "key"])
async def test_the_cover_returns(hot_seat, cause):
    async with hot_seat("dream-duel", HANDS, size=LARGE) as screen:
        await screen.press("space")
        assert "Wayfarer's Gate" in screen.text
        if cause == "help":
            await screen.press("question_mark")
            await screen.sees("How to play")
            assert "Clash 1 of 12" not in screen.text
            await screen.press("escape")
        elif cause == "focus":
            screen.app.post_message(events.AppBlur())
        else:
            await screen.press("ctrl+p")
        await screen.sees("look away")
        assert "Gate" not in screen.text
        screen.app.post_message(events.AppFocus())
        await screen.press("space", "1")
        assert "Call Age" in screen.text


@pytest.mark.long
async def test_no_dialog_passes_to_the_next_player_and_no_hand_shows_behind_a_draw(hot_seat):
    async with hot_seat("dream-duel", Story({}, HANDS.shuffles, [(0, "call age")])) as screen:
        await screen.press("space", "h")
        await screen.app.screen_stack[0].mode.room.act("lock gate")
        await screen.sees("Ben, your turn")
        await screen.press("space")
        assert ("Keeps" in screen.text, "Gate" in screen.text) == (True, False)
        await screen.press("ctrl+d")
        assert ("both agree" in screen.text, "Legend" in screen.text) == (True, False)
        await screen.press("y")
        await screen.sees("Scoresheet")
        await screen.press("escape")
        assert "Enter shows the scoresheet" in screen.text


async def test_a_game_with_nothing_to_hide_needs_no_cover_except_on_resuming(hot_seat):
    async with hot_seat("seven-wonders-duel", Story({}, {"first-player": [0]}), is_resumed=True) as screen:
        assert "Paused. Ana is next." in screen.text
        await screen.press("space", "1", "enter")
        await screen.sees("Ben to move")


async def test_a_blind_reserve_brings_the_cover_and_stays_out_of_the_open_history(hot_seat):
    shuffles = {
        "first-player": [0],
        "board": ["gold"],
        "level-3": ["3-red-a", "3-red-b", "3-blue-a", "3-plain"],
    }
    story = Story({}, shuffles, [(0, "reserve c3 deck-3")])
    async with hot_seat("splendor-duel", story) as screen:
        assert "Ben to move" in screen.text
        assert "3-plain" not in str(
            [screen.board.scene.view, screen.board.scene.history, screen.board.scene.full_history]
        )
        await screen.app.screen.mode.room.act("take a1")
        await screen.sees("Ana, your turn. Ben, look away.")


@pytest.mark.long
async def test_a_paused_rival_does_not_move_until_the_player_continues(started, tmp_path, picture):
    async with service.local(tmp_path) as (server, socket):
        may_move, has_chosen, choose = server.rivals.may_move, asyncio.Event(), server.rivals.choose

        async def choose_and_tell(*arguments):
            action = await choose(*arguments)
            has_chosen.set()
            return action

        server.rivals.choose = choose_and_tell
        may_move.clear()
        ticket = Ticket.to_create("localhost", "dream-duel", name="Ana", rival="easy")
        async with Session(ticket, socket=socket) as session:
            await until(lambda: session.state["view"])
            if session.prompt:
                await session.act("call age")
            version = session.state["version"]
            async with showing(
                lambda: MatchScreen(Solo(session, may_move), MatchContext()), session=session
            ) as screen:
                await has_chosen.wait()
                await screen.settle()
                assert (screen.text, session.state["version"]) == (picture, version)
                await screen.press("space")
                await screen.reach(version + 1)
                await screen.press("question_mark", "escape")
                assert ("Paused" in screen.text, may_move.is_set()) == (True, False)
