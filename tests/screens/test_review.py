"""The review, Play from here and the hint, on the real screens."""

import json
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

import psutil
import pytest
from textual._xterm_parser import XTermParser

from duelhall_client.cli.match.replaying import load_replay
from duelhall_client.cli.saves.records import cursor_of
from duelhall_client.library import Session, Ticket
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Online, Solo
from duelhall_client.presentation.review.cursor import ReviewCursor
from duelhall_client.screens.match.screen import MatchScreen
from duelhall_client.screens.study.replay import ReplayScreen
from duelhall_client.screens.study.review.overview import OverviewScreen
from duelhall_client.screens.study.review.progress import ReviewProgress
from duelhall_protocol.records import parse_record
from duelhall_server import service
from duelhall_server.kit import random_match
from duelhall_server.review.judging import Judgement
from duelhall_server.review.of_record import decisions_of
from duelhall_server.review.summary import summarize
from tests.support.games import GAMES
from tests.support.processes import is_alive, until
from tests.support.screens import LARGE, showing

SEALED = Path(__file__).parents[1] / "stored" / "record-format-3"
# Each is a chance, a loss and its noise. A snapshot must not change whenever an evaluation is fitted again.
FIGURES = [(0.5, 0.0, 0.0), (0.55, 0.06, 0.01), (0.6, 0.03, 0.04), (0.7, 0.21, 0.02), (0.45, 0.12, 0.0)]


def judged(home, fields):
    cursor = cursor_of(home, parse_record(fields))
    decisions, judgements = decisions_of(cursor.study.played), []
    for question, (chance, loss, noise) in zip(decisions.questions, cycle(FIGURES)):
        others = [action for action in question.actions if loss and action != question.played]
        judgements.append(
            Judgement(others[-1] if others else question.played, chance, loss * bool(others), noise)
        )
    cursor.study.review = summarize(decisions, judgements)
    return cursor


def record_of(game):
    *_, end = random_match(GAMES[game], 4)
    return {"format": 1, "game": game, "players": ["Ana", "[b]Ben"], **vars(end.story)}


@pytest.mark.parametrize("game", GAMES)
async def test_a_costly_move_is_shown_on_the_board_and_can_be_played_from(game, tmp_path, picture):
    cursor = judged(tmp_path, record_of(game))
    review = cursor.study.review
    move = review["moves"][review["players"][0]["costliest"][1]]
    async with showing(lambda: ReviewProgress(cursor)) as screen:
        await screen.sees("Costliest")
        await screen.press("down", "down")
        overview = screen.text
        await screen.press("enter")
        board = screen.app.screen.table.board
        assert (board.scene.viewer, board.proposal().action) == (0, move["best"])
        assert overview + screen.text == picture
        await screen.press("enter")
        assert ("▶ Played" in screen.text, board.proposal().action) == (True, move["action"])
        await screen.press("x", "down")
        await screen.pilot.press("enter")
    start, rival = screen.app.return_value
    assert (start.step, start.seat, rival) == (move["step"], 0, "strong")


@pytest.mark.long
async def test_a_large_screen_lists_the_moves_and_a_click_chooses_one(tmp_path, picture):
    cursor = judged(tmp_path, record_of("dream-duel"))
    async with showing(lambda: ReplayScreen(cursor), LARGE) as screen:
        await screen.press("end", "x")
        assert "Nobody has a move to make here." in screen.text
        await screen.press("a")
        await screen.sees("Costliest")
        await screen.press("right", "right")
        assert screen.text == picture
        await screen.press("n")
        assert "Move 4 of" in screen.text
        await screen.click("-12 ", nth=0)
        assert "Mistake: " in screen.text
        await screen.press("enter", "q")
        await screen.sees("· replay")


async def test_a_key_that_closes_the_review_just_as_it_opens_does_so(tmp_path):
    cursor = judged(tmp_path, record_of("dream-duel"))
    async with showing(lambda: ReplayScreen(cursor)) as screen:
        overview = OverviewScreen(ReviewCursor(cursor, cursor.study.review), is_in_a_room=False)
        screen.app.push_screen(overview)
        await screen.app.run_action("dismiss", overview)
        await screen.settle()
        assert "· replay" in screen.text


async def test_escape_and_a_letter_that_arrive_together_are_both_keys(tmp_path):
    cursor = judged(tmp_path, record_of("dream-duel"))
    async with showing(lambda: ReplayScreen(cursor)) as screen:
        await screen.press("h")
        parser = XTermParser()
        for key in [*parser.feed("\x1be"), *parser.feed("")]:
            screen.app.post_message(key)
        await screen.sees("Seen as Ana")
        assert isinstance(screen.app.screen, ReplayScreen)


async def test_a_move_from_a_hand_that_was_never_disclosed_says_so(tmp_path):
    cursor = judged(tmp_path, json.loads((SEALED / "claimed.json").read_text()))
    async with showing(lambda: ReviewProgress(cursor)) as screen:
        await screen.sees("Not judged. Its maker held a card that this sealed match never disclosed.")
        await screen.press("enter", "x")
        assert screen.app.screen.table.scene.viewer is None
        assert "✗ The mover held a card" in screen.text


async def test_a_game_with_no_board_of_its_own_has_the_better_move_chosen_in_the_list(tmp_path):
    cursor = judged(tmp_path, record_of("dream-duel"))
    cursor = replace(cursor, seated_for=lambda viewer: cursor.study.played.seated(viewer) | {"game": "other"})
    best = cursor.study.review["moves"][1]["best"]
    async with showing(lambda: ReviewProgress(cursor)) as screen:
        await screen.sees("Costliest")
        await screen.press("n", "enter")
        assert (f"│▶ {best}" in screen.text, f"▶ Better: {best}" in screen.text) == (True, True)


def judging_processes():
    children = psutil.Process().children()
    leaders = [each for each in children if is_alive(each) and "review_process" in " ".join(each.cmdline())]
    return [process for leader in leaders for process in (leader, *leader.children())]


@pytest.mark.long
async def test_the_scoresheet_leads_to_a_review_that_can_be_cancelled_and_loses_no_offer(server, tmp_path):
    async with (
        Session(Ticket.to_create(server.address, "dream-duel", name="Ben")) as ben,
        Session(Ticket.to_join(f"{server.address}/{ben.ticket.room}", name="Ana")) as ana,
    ):
        await until(lambda: ana.state["view"] and ben.state["view"])
        await (ana if ana.prompt else ben).act("call age")
        context = MatchContext(load_replay=partial(load_replay, ana, tmp_path))
        async with showing(lambda: MatchScreen(Online(ana), context), session=ana) as screen:
            await screen.press("a")
            assert "✗ There is no hint against a person." in screen.text
            await ben.resign()
            await screen.sees("a Review")
            await screen.press("a")
            await until(lambda: len(judging_processes()) > 1)
            processes = judging_processes()
            await screen.press("escape")
            await screen.sees("Scoresheet")
            await until(lambda: not any(map(is_alive, processes)))
            await screen.press("a")
            await screen.sees("Played: Call Age")
            await ben.offer("rematch")
            await ben.say("again?")
            await until(lambda: screen.app.screen_stack[0].conversation.unread)
            await screen.press("q")
            await screen.sees("Ben offers a rematch. Press r to accept.")
            assert ("1 unread" in screen.text, judging_processes()) == (True, [])


@pytest.mark.long
async def test_a_hint_asks_first_and_leaves_its_move_ready_to_send(started, tmp_path):
    async with service.local(tmp_path) as (server, socket):
        ticket = Ticket.to_create("localhost", "splendor-duel", name="Ana", rival="easy")
        async with Session(ticket, socket=socket) as session:
            await until(lambda: session.prompt)
            solo = Solo(session, server.rivals.may_move)
            async with showing(lambda: MatchScreen(solo, MatchContext()), session=session) as screen:
                await screen.press("a")
                assert "marks this match as" in screen.text
                await screen.press("n")
                assert "is_practice" not in session.state
                await screen.press("a", "y")
                await screen.sees("% to win")
                await screen.sees("Practice: hint")
                assert screen.board.proposal().action == (await session.hint())["action"]
                await screen.send()
                await session.resign()
                await screen.sees("Practice: a hint was taken, so this match counts in no score.")
