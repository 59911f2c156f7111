"""Keys that were meant for what was on the screen before."""

import pytest
from textual import events

from duelhall_client.library import Session, Ticket
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.screens.match.screen import MatchScreen
from duelhall_server.kit import Story
from tests.screens.test_splendor_duel import crowded
from tests.support.keys import keys_for
from tests.support.processes import until
from tests.support.screens import LARGE, playing, showing
from tests.support.staging import stage

ANA_FIRST = Story({}, {"first-player": [0]})


@pytest.mark.long
async def test_the_scoresheet_waits_for_someone_who_is_reading(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", ANA_FIRST)
    async with Session(ben) as opponent, playing(ana) as screen:
        await screen.press("question_mark")
        await opponent.resign()
        await screen.sees("Match over. You win")
        assert "How to play" in screen.text
        await screen.press("escape")
        await screen.sees("Scoresheet")


async def test_a_key_for_the_board_does_not_offer_a_rematch_as_the_match_ends(server, redis):
    ana, ben = await stage(redis, server, "splendor-duel", ANA_FIRST)
    async with Session(ben) as opponent, playing(ana) as screen:
        # A key stamped in the future keeps the player busy, however slow this machine is.
        tab = events.Key("tab", "\t")
        tab.time += 60
        screen.app.post_message(tab)
        await screen.settle()
        await opponent.resign()
        await screen.sees("You win")
        await screen.press("r")
        await screen.sees("✗ The match is over.")
        assert opponent.state["offers"]["rematch"] == []


async def test_the_scoresheet_opens_by_itself_once_the_keys_stop(server, redis):
    ana, ben = await stage(redis, server, "splendor-duel", ANA_FIRST)
    async with Session(ben) as opponent, playing(ana) as screen:
        screen.app.post_message(events.Key("tab", "\t"))
        await opponent.resign()
        await screen.sees("Scoresheet")
        assert "You win" in screen.text


async def test_an_enter_typed_before_the_turn_began_plays_nothing(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", ANA_FIRST)
    async with Session(ana) as opponent, playing(ben) as screen:
        early = keys_for("1\r")
        await opponent.act("call age")
        await screen.sees("Your move")
        for key in early:
            screen.app.post_message(key)
        await screen.sees("Enter: send")
        assert (screen.session.pending, screen.session.state["answered"]) == (None, 0)


async def test_a_held_enter_does_not_play_the_next_turn(server, redis):
    ana, ben = await stage(redis, server, "splendor-duel", Story({}, {"first-player": [0], "board": ["red"]}))
    async with Session(ana) as first, Session(ben) as second:
        pair = HotSeat(first, second, is_resumed=False)
        async with showing(lambda: MatchScreen(pair, MatchContext())) as screen:
            await screen.sees("Ana to move")
            await screen.press("space", "space")
            held = keys_for("\r" * 4)
            start = held[0].time + 60
            for number, key in enumerate(held):
                key.time = start + number * 0.03
            screen.app.post_message(held[0])
            await screen.sees("Ben to move")
            untouched = screen.text
            for key in held[1:]:
                screen.app.post_message(key)
                await screen.settle()
            assert screen.text == untouched


async def test_a_space_typed_ahead_does_not_lift_the_cover(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", ANA_FIRST)
    async with Session(ana) as first, Session(ben) as second:
        pair, (early,) = HotSeat(first, second, is_resumed=False), keys_for(" ")
        async with showing(lambda: MatchScreen(pair, MatchContext())) as screen:
            await screen.sees("look away")
            screen.app.post_message(early)
            await screen.settle()
            assert "look away" in screen.text


async def test_a_yes_to_closing_the_room_does_not_resign_to_a_guest_who_has_just_come(server):
    async with playing(Ticket.to_create(server.address, "dream-duel", name="Ana")) as screen:
        await screen.press("ctrl+r")
        await screen.sees("Close this room?")
        guest = Ticket.to_join(f"{server.address}/{screen.session.seated['room']}", name="Ben")
        async with Session(guest):
            await until(lambda: screen.board)
            await screen.press("y")
            assert ("Close this room?" in screen.text, screen.session.state["outcome"]) == (False, None)


async def test_a_move_does_not_scroll_the_history_from_under_its_reader(server, redis):
    moment = crowded()
    tickets = await stage(redis, server, "splendor-duel", moment.story)
    async with playing(tickets[moment.state["mover"]], LARGE) as screen:
        history = screen.app.screen.query_one("#history")
        await until(lambda: history.scroll_y == history.max_scroll_y > 0)
        history.scroll_to(y=3, animate=False)
        await screen.settle()

        def top_lines():
            return [line[-38:-3] for line in screen.text.splitlines()[2:8]]

        before = top_lines()
        await screen.session.act(screen.session.prompt["actions"][0])
        await screen.settle()
        assert top_lines() == before
