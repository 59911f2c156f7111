"""The chat, for someone who is writing, pasting or reading."""

from contextlib import asynccontextmanager

import pytest
from textual.widgets import Input

from duelhall_client.library import Session
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Online
from duelhall_client.screens.match.screen import MatchScreen
from tests.support.keys import paste, type_at_once
from tests.support.processes import until
from tests.support.screens import LARGE, SMALL, playing, showing
from tests.support.staging import CALLED, stage


@pytest.fixture
def chatting(redis, server):
    @asynccontextmanager
    async def open_screen(size=SMALL, *, server=server):
        ana, ben = await stage(redis, server, "dream-duel", CALLED)
        async with Session(ben) as opponent, playing(ana, size) as screen:
            yield screen, opponent

    return open_screen


def draft(screen):
    return screen.app.screen.query_one(Input).value


async def heard(session, count):
    await until(lambda: len(session.chat) >= count, f"{count} lines of chat")
    return [line["text"] for line in session.chat]


async def test_escape_keeps_an_unsent_line_and_its_cursor(chatting):
    async with chatting() as (screen, opponent):
        await screen.press("m", "h", "o", "left", "escape", "m", "i", "enter")
        assert await heard(opponent, 1) == ["hio"]


async def test_keys_that_come_together_keep_their_order(chatting):
    async with chatting() as (screen, opponent):
        type_at_once(screen, "mquiet\x7f\x7fte close\rhi\r\x1b1")
        await screen.sees("Enter: send")
        assert await heard(opponent, 2) == ["quite close", "hi"]


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
async def test_the_scoresheet_marks_unread_lines_and_opens_the_chat(chatting, size):
    async with chatting(size) as (screen, opponent):
        await opponent.resign()
        await screen.sees("Scoresheet")
        await opponent.say("well played")
        await screen.sees("✉ 1 unread")
        await screen.press("m", "t", "y", "enter")
        assert await heard(opponent, 2) == ["well played", "ty"]
        await screen.press("escape")
        await screen.sees("Scoresheet")
        assert "✉" not in screen.text


async def test_pasted_lines_are_all_kept_and_wait_for_enter(chatting):
    async with chatting() as (screen, opponent):
        await screen.press("m")
        await paste(screen, "one\r\ntwo\rthree\n")
        assert (draft(screen), len(opponent.chat)) == ("one two three", 0)


@pytest.mark.long
async def test_a_paste_on_the_board_goes_to_the_chat_unsent(chatting):
    async with chatting() as (screen, opponent):
        await screen.press("m", "a", "escape")
        await paste(screen, "1\nq")
        await screen.sees("a1 q")
        assert (screen.board.proposal(), len(opponent.chat)) == (None, 0)


async def test_a_paste_on_the_scoresheet_goes_to_the_chat(chatting):
    async with chatting() as (screen, opponent):
        await opponent.resign()
        await screen.sees("Scoresheet")
        await paste(screen, "quite close")
        await screen.sees("quite close")
        assert draft(screen) == "quite close"


async def test_a_line_that_is_too_long_is_kept_to_be_shortened(chatting):
    async with chatting() as (screen, opponent):
        await screen.press("m")
        await paste(screen, "x" * 501)
        await screen.press("enter")
        await screen.sees("Too long to send: 501 of 500")
        await screen.press("backspace", "enter")
        assert await heard(opponent, 1) == ["x" * 500]


@pytest.mark.long
async def test_a_refused_line_stays_while_the_next_is_typed_and_can_be_edited(chatting, serve, redis):
    strict = serve("--redis-url", redis.url, "--max-chat-length", "4")
    async with chatting(server=strict) as (screen, opponent):
        type_at_once(screen, "mhello\rok")
        await screen.sees("Not sent: hello")
        assert ("up to 4 characters" in screen.text, draft(screen)) == (True, "ok")
        await screen.press("enter", "escape", "m", "enter")
        await screen.sees("Not sent: hello")
        await screen.press("tab", "backspace", "enter")
        assert await heard(opponent, 2) == ["ok", "hell"]


async def test_a_line_shows_as_sending_until_the_link_is_back(redis, server, relay_to):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    relay = await relay_to(server)
    async with Session(ben) as opponent, playing(ana.changed(server=relay.address)) as screen:
        relay.silence()
        await screen.press("m", "a", "enter", "b", "enter", "c")
        await screen.sees("Sending: b")
        relay.mend()
        relay.cut()
        assert (await heard(opponent, 2), draft(screen)) == (["a", "b"], "c")


async def test_a_new_line_does_not_scroll_away_what_is_being_read(chatting):
    async with chatting() as (screen, opponent):
        for number in range(12):
            await opponent.say(f"line {number}.")
        await screen.sees("✉ 12")
        await screen.press("m")
        await screen.sees("line 11.")
        await screen.press("up", "up")
        await opponent.say("newest")
        await screen.sees("↓ 1 new")
        assert ("line 0." in screen.text, "newest" in screen.text) == (True, False)
        await screen.press("down", "down")
        await screen.sees("newest")
        assert "1 new" not in screen.text


@pytest.mark.long
async def test_a_resize_a_click_and_an_offer_leave_the_typing_alone(chatting):
    async with chatting() as (screen, opponent):
        await screen.press("m", "a")
        await screen.pilot.resize_terminal(*LARGE)
        await screen.click("Nobody has said")
        await opponent.offer("draw")
        await screen.sees("Esc and then Ctrl+D accepts")
        await screen.press("tab", "b", "enter")
        assert await heard(opponent, 1) == ["ab"]


async def test_ctrl_c_copies_what_is_selected_in_the_line_and_stays(chatting):
    async with chatting() as (screen, _):
        await screen.press("m", "a", "b", "shift+left", "ctrl+c")
        assert (screen.app.return_code, screen.app.clipboard, draft(screen)) == (None, "b", "ab")


@pytest.mark.long
async def test_the_chat_goes_on_through_a_rematch_and_a_line_on_its_way_arrives_once(redis, server, relay_to):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    relay, agreed = await relay_to(server), []
    async with (
        Session(ben) as opponent,
        Session(ana.changed(server=relay.address)) as session,
        showing(
            lambda: MatchScreen(Online(session), MatchContext(), on_rematch=lambda: agreed.append(True))
        ) as screen,
    ):
        await opponent.say("good game")
        await opponent.resign()
        await screen.sees("Scoresheet")
        await screen.press("r", "m")
        await screen.sees("Ben: good game")
        is_held, may_pass = relay.hold_back(b"")
        type_at_once(screen, "again\rqui")
        await is_held.wait()
        await opponent.offer("rematch")
        await until(lambda: agreed)
        may_pass.set()
        await screen.sees("Ana: again")
        code = session.state["rematch"]
        async with (
            Session(session.ticket.to_rematch(code)) as next_session,
            Session(opponent.ticket.to_rematch(code)) as next_opponent,
        ):
            screen.app.screen_stack[0].show_next(Online(next_session), MatchContext())
            type_at_once(screen, "te close\r")
            assert await heard(next_opponent, 2) == ["again", "quite close"]
            await screen.sees("Ana: quite close")
            assert (screen.text.count("Ana: again"), "Ben: good game" in screen.text) == (1, True)
            await screen.press("escape")
            await screen.sees("Clash 1 of 12")
            assert len(screen.app.screen_stack) == 1
