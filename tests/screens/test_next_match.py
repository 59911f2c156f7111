"""After a match on the full screen: proposals, the replay, and claiming a win on a clock of days."""

from contextlib import asynccontextmanager
from functools import partial

import pytest

from duelhall_client.cli.match.replaying import load_replay
from duelhall_client.library import Session, Ticket, TimeControl
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Online
from duelhall_client.screens import answers
from duelhall_client.screens.match.screen import MatchScreen
from tests.support.keys import keys_for
from tests.support.processes import until
from tests.support.screens import playing, showing
from tests.support.sealed import sealed_pair
from tests.support.staging import CALLED, stage

SPLENDOR = {
    "game": "splendor-duel",
    "options": {},
    "clock": {"seconds": 600, "increment": 5},
    "sealed": False,
}


@pytest.fixture(autouse=True)
def quick_reader(monkeypatch):
    monkeypatch.setattr(answers, "READING_SECONDS", 0)


@asynccontextmanager
async def dealt(server, game, **settings):
    async with (
        Session(Ticket.to_create(server.address, game, name="Ana", **settings)) as ana,
        Session(Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben")) as ben,
    ):
        await until(lambda: ana.state["view"] and ben.state["view"])
        yield ana, ben


def staying(session, context=None):
    """The screen stays open when a rematch is agreed."""
    return showing(
        lambda: MatchScreen(Online(session), context or MatchContext(), on_rematch=lambda: None),
        session=session,
    )


@pytest.mark.long
async def test_a_proposal_is_countered_and_only_the_one_that_was_read_is_accepted(server, redis, picture):
    ana, ben = await stage(redis, server, "seven-wonders-duel")
    async with Session(ana) as player, Session(ben) as opponent, staying(player) as screen:
        await opponent.resign()
        await opponent.offer("rematch", terms=SPLENDOR)
        await screen.sees("Ben proposes Splendor Duel (10 minutes each, plus 5 s a turn).")
        await screen.press("g", "right", "down", "down", "right", "enter")
        await screen.sees("You propose Dream Duel (second edition; 20 minutes each")
        assert screen.text == picture
        (early,) = keys_for("y")
        await opponent.offer("rematch", terms=SPLENDOR | {"clock": {"days": 3}})
        await screen.sees("3 days for each move")
        screen.app.post_message(early)
        await screen.sees("too soon to be an answer")
        await screen.press("y")
        await until(lambda: player.state["rematch"])
        assert player.ticket.rematch_terms == SPLENDOR | {"clock": {"days": 3}}


@pytest.mark.long
async def test_the_rules_of_one_edition_do_not_stay_open_over_a_match_of_the_other(server):
    async with (
        dealt(server, "dream-duel") as (first, _),
        dealt(server, "dream-duel") as (same, _),
        dealt(server, "dream-duel", options={"edition": "2"}) as (other, _),
        staying(first) as screen,
    ):
        match_screen = screen.app.screen
        await screen.press("question_mark")
        for session, stays_open in ((same, True), (other, False)):
            screen.session = session
            match_screen.show_next(Online(session), MatchContext())
            await screen.settle()
            assert (screen.app.screen is not match_screen) == stays_open
        assert "Second edition." in screen.text


@pytest.mark.long
async def test_an_opponent_who_knows_no_proposals_can_still_get_a_rematch(server, redis):
    ana, ben = await stage(redis, server, "dream-duel")
    async with Session(ana) as player, Session(ben) as opponent, staying(player) as screen:
        await opponent.resign()
        await screen.sees("Scoresheet")
        await screen.press("g", "left", "enter")
        await screen.sees("You propose Splendor Duel (no clock). Waiting for Ben.")
        await opponent.offer("rematch")
        await screen.sees("Ben offers the same match again instead. Press r to accept.")
        assert player.state["rematch"] is None
        player.features.remove("rematch_terms")
        await screen.press("g")
        await screen.sees("This server is too old")
        await screen.press("r")
        await screen.sees("The rematch is starting")


@pytest.mark.long
async def test_a_sealed_match_suggests_leaving_sealed_play_for_a_clock_of_days(server):
    async with sealed_pair(server.address) as (ana, ben), staying(ana) as screen:
        await ben.resign()
        await screen.sees("Scoresheet")
        await screen.press("g", "down", "down", *"3d", "down")
        assert "Choose Not sealed" in screen.text
        await screen.press("right", "enter")
        await screen.sees("You propose Dream Duel (first edition; 3 days for each move; no longer")
        await until(lambda: "terms" in ben.state["offers"])
        await ben.offer("rematch", terms=ben.state["offers"]["terms"][0])
        await until(lambda: ana.state["rematch"])
        assert ana.ticket.to_rematch(ana.state["rematch"]).sealed is None


@pytest.mark.long
async def test_the_replay_counts_takebacks_and_returns_to_the_scoresheet(server, tmp_path):
    async with dealt(server, "dream-duel") as (ana, ben):
        caller, other = (ana, ben) if ana.prompt else (ben, ana)
        await caller.act("call age")
        await caller.offer("takeback")
        await until(lambda: other.state["offers"]["takeback"])
        await other.offer("takeback")
        await until(lambda: caller.state["version"] == other.state["version"])
        await caller.act("call height")
        await ben.resign()
        async with staying(ana, MatchContext(load_replay=partial(load_replay, ana, tmp_path))) as screen:
            await screen.sees("p Replay")
            await screen.press("p")
            await screen.sees("The deal")
            await ben.offer("rematch")
            await ben.say("again?")
            await until(lambda: screen.app.screen_stack[0].conversation.unread)
            for place in ("Move 1, later taken back", "Takeback to the deal", "Move 1 of 1", "The end"):
                await screen.press("right")
                assert place in screen.text
            await screen.press("q")
            await screen.sees("Ben offers a rematch. Press r to accept.")
            assert "1 unread" in screen.text


async def test_a_clock_of_days_shows_what_is_left_and_says_why_there_is_no_claim(server, redis):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with playing(ana) as screen:
        await screen.press("ctrl+l")
        await screen.sees("Only a match with a clock of days can be claimed.")
    async with (
        dealt(server, "splendor-duel", clock=TimeControl(days=2.5)) as (ana, ben),
        staying(ben if ana.prompt else ana) as screen,
    ):
        await screen.sees("▸2d 12h left")
        await screen.press("o")
        await screen.click("Claim the win")
        await screen.sees("has 2 days 12 hours left to move.")


@pytest.mark.long
async def test_past_the_deadline_both_are_told_and_the_opponent_claims(server):
    async with sealed_pair(server.address, "splendor-duel", clock=TimeControl(days=2 / 86_400)) as pair:
        late, waiting = pair if pair[0].prompt else reversed(pair)
        async with staying(late) as late_screen, staying(waiting) as screen:
            await late_screen.sees("You: past the deadline")
            assert "Time is short" not in late_screen.text
            await screen.sees("Or go on waiting.")
            await screen.press("ctrl+l")
            assert "Claim the win, and end the match?" in screen.text
            await screen.press("y")
            await screen.sees("You win")
