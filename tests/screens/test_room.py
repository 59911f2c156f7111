"""Clocks, offers, chat and spectators on the full screen."""

import asyncio
import re

import pytest

from duelhall_client.library import Session
from duelhall_client.screens.setup.address import AddressScreen
from duelhall_protocol.invites import Address
from duelhall_server.kit import Story, random_match
from duelhall_server.rooms.clock import Clock
from tests.support.games import GAMES
from tests.support.processes import until
from tests.support.relay import through
from tests.support.screens import LARGE, playing, showing, watching
from tests.support.staging import CALLED, CODE, shuffle_of, stage


def status(screen):
    return screen.text.splitlines()[0]


@pytest.mark.parametrize("game", GAMES)
async def test_a_spectator_sees_each_board(server, redis, picture, game):
    moments = list(random_match(GAMES[game], 1, shuffle=shuffle_of(0)))
    ana, _ = await stage(redis, server, game, Story(moves=moments[22].story.moves))
    async with Session(ana), watching(f"{server.address}/{CODE}") as screen:
        await screen.sees("1 watching  ● Ana  ○ Ben away")
        assert screen.text == picture
        await screen.press("m")
        assert "only read" in screen.text


@pytest.mark.long
async def test_a_clock_counts_down_warns_and_ends_the_match(server, redis):
    clock = Clock(allowance=600_000, increment=0, remaining=(6000, 600_000))
    ana, ben = await stage(redis, server, "dream-duel", Story({}, CALLED.shuffles), clock=clock)
    async with playing(ana) as screen, Session(ben):
        shown = set()
        await until(lambda: shown.update(re.findall(r"You !(0:0\d)", status(screen))) or len(shown) > 1)
        assert all(words in status(screen) for words in ("Time is short", "Ben  10:00"))
        await screen.sees("Ben wins on time")


async def test_a_draw_is_offered_lapses_and_is_accepted(server, redis, picture):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ben) as opponent, playing(ana) as screen:
        await screen.press("o")
        assert screen.text == picture
        await screen.press("enter", "y")
        await screen.sees("½ You offer a draw")
        await opponent.act("lock palace")
        await opponent.offer("draw")
        await screen.sees("½ Ben offers a draw")
        await screen.press("ctrl+d")
        assert "Accept the draw that Ben offers?" in screen.text
        await screen.press("y")
        await screen.sees("A draw by agreement")


@pytest.mark.long
async def test_chat_stays_text_and_can_be_muted(server, redis, picture):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ben) as opponent, playing(ana) as screen:
        for text in ("x" * 500, "[b]hi[/b] [@click=app.quit]there"):
            await opponent.say(text)
        await screen.sees("Ben: [b]hi[/b] [@click=app.quit]there")
        assert ("✉ 2" in status(screen), "xxx" in screen.text) == (True, False)
        await screen.press("m", "q", "1", "enter")
        await screen.sees("Ana: q1")
        assert screen.text == picture
        await screen.press("escape", "ctrl+t")
        await opponent.say("unheard")
        await until(lambda: len(screen.session.chat) == 4)
        await screen.press("m")
        assert not re.search("unheard|✉", screen.text)
        await screen.press("ctrl+t")
        assert "Ben: unheard" in screen.text

        await opponent.resign()
        await screen.sees("Match over. You win")
        assert "Scoresheet" not in screen.text


async def test_lines_that_arrive_together_leave_one_toast(server, redis, relay_to):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    relay, have_been_said = await relay_to(server), asyncio.Event()
    async with Session(ben) as opponent, playing(through(relay, ana)) as screen:
        await screen.sees("Ben connected")
        relay.downstream = lambda _: have_been_said.wait()
        for number in range(4):
            await opponent.say(f"line {number}")
        have_been_said.set()
        await screen.sees("Ben: line 3")
        await screen.settle()
        assert re.findall(r"Ben: line \d", screen.text) == ["Ben: line 3"]


async def test_a_wide_screen_keeps_the_chat_in_sight(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ben) as opponent:
        await opponent.say("said before")
        async with playing(ana, LARGE) as screen:
            await screen.sees("Ben: said before")
            assert "✉" not in status(screen)


async def test_a_rematch_is_offered_on_the_scoresheet_and_closes_the_screen(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ben) as opponent, playing(ana) as screen:
        await opponent.resign()
        await opponent.offer("rematch")
        await screen.sees("Ben offers a rematch. Press r to accept.")
        await screen.pilot.press("r")
        await until(lambda: screen.app.return_code is not None)
        assert screen.session.state["rematch"]


async def test_asking_for_a_server():
    async with showing(lambda: AddressScreen("Where?", None)) as screen:
        await screen.press("!", "enter")
        assert "is not a server's address" in screen.text
        await screen.pilot.press("backspace", "a", "enter")
    assert screen.app.return_value == Address("a")


@pytest.mark.long
async def test_a_question_goes_with_the_match_and_ctrl_c_leaves_from_a_dialog(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ben) as opponent, playing(ana) as screen:
        await screen.press("ctrl+r")
        await opponent.resign()
        await screen.sees("Scoresheet")
        await screen.press("escape")
        assert "Resign, and" not in screen.text
        await screen.pilot.press("h", "ctrl+c")
        await until(lambda: screen.app.return_code is not None)


async def test_long_names_leave_room_for_the_clocks_and_a_small_terminal_is_named(server, redis):
    clock = Clock(allowance=600_000, increment=0, remaining=(600_000, 600_000))
    await stage(redis, server, "dream-duel", CALLED, names=("A" * 40, "山" * 40), clock=clock)
    async with watching(f"{server.address}/{CODE}") as screen:
        assert ("Both to move" in status(screen), status(screen).count(":")) == (True, 2)
        await screen.pilot.resize_terminal(120, 20)
        await screen.sees("Enlarge to 80x24")


async def test_a_spectator_has_none_of_a_players_keys(server, redis):
    await stage(redis, server, "dream-duel", CALLED)
    async with watching(f"{server.address}/{CODE}") as screen:
        await screen.sees("1 watching")
        lines = screen.text.splitlines()
        lines[-2] = " ✗ You are only watching."
        for key in ("ctrl+r", "ctrl+d", "i", "ctrl+p", "enter"):
            await screen.press(key)
            assert (screen.text.splitlines(), len(screen.app.screen_stack)) == (lines, 1)
        await screen.press("o")
        assert all(words in screen.text for words in ("Key to the symbols", "All the cards"))
        assert not any(words in screen.text for words in ("Resign", "draw", "tips", "Hint"))
