"""Takebacks on the full screen: between two people, against a rival, and at one terminal."""

from random import Random

import pytest

from duelhall_client.library import Session, Ticket
from duelhall_client.presentation import takebacks
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.modes import Online, Solo
from duelhall_client.screens import answers
from duelhall_client.screens.match.screen import MatchScreen
from duelhall_server import service
from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.registry import find_game
from duelhall_server.rooms.frames import state_frame
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.seating import deal
from tests.screens.test_local_play import HANDS
from tests.screens.test_typed_ahead import ANA_FIRST
from tests.support.games import GAMES
from tests.support.keys import keys_for
from tests.support.processes import until
from tests.support.screens import LARGE, playing, showing, watching
from tests.support.sealed import sealed_pair, step
from tests.support.staging import CALLED, CODE, stage


@pytest.fixture(autouse=True)
def quick_reader(monkeypatch):
    monkeypatch.setattr(answers, "READING_SECONDS", 0)


async def test_a_request_says_what_it_undoes_and_no_key_typed_ahead_answers_it(server, redis, picture):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ana) as asker, playing(ben) as screen:
        (early,) = keys_for("y")
        await asker.offer("takeback")
        await screen.sees("y agrees")
        assert screen.text == picture
        screen.app.post_message(early)
        await screen.sees("too soon to be an answer")
        await screen.press("1")
        assert ("Enter: send" in screen.text, "takeback: y/n" in screen.text) == (True, True)
        await screen.press("y")
        await screen.sees("Ana takes back a move.")
        assert (screen.board.proposal(), screen.session.prompt) == (None, None)


@pytest.mark.long
async def test_the_asker_waits_is_declined_and_is_told_why_not_again(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with (
        Session(ben) as opponent,
        playing(ana) as screen,
        watching(f"{server.address}/{CODE}") as spectator,
    ):
        await screen.press("u")
        await screen.sees("You ask for a takeback. Waiting for Ben.")
        await spectator.sees("Ana asks for a takeback.")
        await until(lambda: opponent.state["offers"]["takeback"])
        await opponent.decline_takeback()
        await screen.sees("Ben declines the takeback.")
        await spectator.sees("Ben declines the takeback.")
        await screen.press("u")
        await screen.sees("Not asked. You have asked for a takeback already")
        await opponent.act(opponent.prompt["actions"][0])
        await screen.reach(opponent.state["version"])
        await screen.press("u")
        await screen.sees("your opponent's reply locked")


async def test_a_move_is_not_held_up_by_a_request_and_declines_it(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ana) as asker, playing(ben) as screen:
        await screen.press("1")
        await asker.offer("takeback")
        await screen.sees("It would undo: Ana called Age.")
        await screen.send()
        assert "takeback" not in screen.text


async def test_in_a_sealed_match_one_request_is_declined_and_the_next_agreed_to(server):
    async with sealed_pair(server.address, "seven-wonders-duel") as pair:
        asker = await step(*pair)
        asked = pair[1 - asker.seat]
        async with showing(lambda: MatchScreen(Online(asked), MatchContext()), session=asked) as screen:
            await asker.offer("takeback")
            await screen.sees("y agrees")
            await screen.press("n")
            await until(lambda: not asker.state["offers"]["takeback"])
            await step(*pair)
            await screen.press("u")
            await until(lambda: asker.state["offers"]["takeback"])
            answered = asked.state["answered"]
            await asker.offer("takeback")
            await screen.sees("takes back a move.")
            assert asked.prompt["id"] == answered + 2


async def test_a_sealed_request_that_its_asker_moves_on_from_is_not_called_declined(server):
    async with sealed_pair(server.address) as pair:
        asker = await step(*pair)
        asked = pair[1 - asker.seat]
        async with showing(lambda: MatchScreen(Online(asked), MatchContext()), session=asked) as screen:
            await asker.offer("takeback")
            await screen.sees("y agrees")
            await asker.act(asker.prompt["actions"][0])
            await screen.sees("plays on, and no longer asks for a takeback.")


async def test_on_turn_runs_when_a_takeback_gives_the_turn_back(server, redis):
    ana, ben = await stage(redis, server, "splendor-duel", ANA_FIRST)
    turns = []
    async with Session(ana, on_turn=turns.append) as asker, playing(ben) as screen:
        await asker.act(next(action for action in asker.prompt["actions"] if action.startswith("take")))
        await takebacks.ask(asker)
        await screen.sees("y agrees")
        assert len(turns) == 1
        await screen.press("o")
        await screen.click("Agree to the takeback")
        await until(lambda: len(turns) == 2)


@pytest.mark.long
async def test_a_rival_undoes_at_each_press_even_while_paused(started, tmp_path):
    async with service.local(tmp_path) as (server, socket):
        ticket = Ticket.to_create("localhost", "seven-wonders-duel", name="Ana", rival="easy")
        async with Session(ticket, socket=socket) as session:
            views = []
            for _ in range(3):
                await until(lambda: session.prompt)
                views.append(session.state["view"])
                await session.act(session.prompt["actions"][0])
            server.rivals.may_move.clear()
            solo = Solo(session, server.rivals.may_move)
            async with showing(lambda: MatchScreen(solo, MatchContext()), session=session) as screen:
                await screen.sees("Paused")
                await screen.press("u")
                await screen.sees("Practice")
                assert (session.state["view"], solo.is_paused) == (views[2], False)
                for key in keys_for("uu"):
                    screen.app.post_message(key)
                await until(lambda: session.state["view"] == views[0])
                await screen.press("u")
                await screen.sees("You have no move that can be taken back.")
                await session.resign()
                await screen.sees("Practice: a move was undone, so this match counts in no score.")


@pytest.mark.long
async def test_at_one_terminal_the_other_player_is_asked_with_no_hand_in_sight(server, redis):
    tickets = await stage(redis, server, "dream-duel", HANDS)
    async with Session(tickets[0]) as ana, Session(tickets[1]) as ben:
        pair = HotSeat(ana, ben, is_resumed=False)
        async with showing(lambda: MatchScreen(pair, MatchContext()), LARGE) as screen:
            await screen.sees("look away")
            await screen.press("space", "1", "enter")
            await screen.sees("Age called")
            await screen.press("u")
            await screen.sees("Ana asks for a takeback. It would undo: Ana called Age. Ben, do you")
            assert "Forum" not in screen.text
            await screen.press("y")
            await screen.sees("Ana takes back a move.")
            assert ("Ben, look away" in screen.text, "Forum" in screen.text) == (True, False)
            await screen.press("space", "2", "enter")
            await screen.sees(" called")
            await screen.press("1", "enter")
            await screen.sees("Ben, your turn")
            await screen.press("u")
            await screen.sees("Not undone for Ana. That cannot be taken back: your last move locked")


@pytest.mark.parametrize("game", GAMES)
def test_every_request_that_is_allowed_names_each_move_that_it_undoes(game):
    found, rng = find_game(game), Random(1)
    room, shuffle = Room.offline(found, found.settle_options({}), ("Ana", "Ben")), SeededShuffle(b"1" * 32)
    change, history, requests = deal(room, shuffle), [], 0
    while not change.room.outcome:
        room = change.room
        state = state_frame(room, None, change.entries)
        history += state["events"]
        for seat in room.takebacks.trail.movers:
            moves = room.takebacks.trail.moves_to_undo(seat)
            asked = state | {"offers": {"takeback": [seat], "takeback_moves": moves}}
            assert takebacks.what_is_undone(asked, history).startswith(f"It would undo: {room.names[seat]} ")
            requests += 1
        seat = room.waiting_for[0]
        change = play(room, seat, rng.choice(room.actions(seat)), shuffle)
    assert requests
