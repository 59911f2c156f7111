"""Takebacks, proposals, replays and claims in plain text, with the real command."""

import asyncio
import re

import pytest

from duelhall_client.library import DuelhallError, Session, Ticket, TimeControl
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.plain import typed_ahead
from duelhall_client.plain.player import PlayerCommands
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.rematch import read_terms
from duelhall_client.plain.typed_ahead import TypedAheadCommands
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Online
from tests.support.processes import until
from tests.support.sealed import checked, settled
from tests.support.staging import CALLED, stage


async def expect(terminal, pattern):
    return await asyncio.to_thread(terminal.expect, pattern)


@pytest.mark.long
async def test_a_sealed_match_with_takebacks_a_replay_and_another_game_after_it(server, run):
    ticket = Ticket.to_create(server.address, "seven-wonders-duel", name="Ana", sealed="require")
    async with checked(ticket) as ana:
        invite = f"{server.address}/{ana.ticket.room}"
        watcher = run("cat", "--plain", "watch", invite, has_keyboard=True)
        ben = run("ben", "--plain", "join", invite, "--name", "Ben", "--sealed", has_keyboard=True)
        await expect(ben, "Sit down?")
        ben.type("yes")
        await expect(watcher, "You are watching")
        await until(lambda: ana.state["view"])
        await settled(ana)
        if not ana.prompt:
            await expect(ben, "Type a number")
            ben.type("1")
            await until(lambda: ana.prompt)
        await ana.act(ana.prompt["actions"][0])
        await ana.offer("takeback")
        await expect(
            ben, r'Ana asks for a takeback\. It would undo: Ana drafted .*Type "accept" or "decline"'
        )
        ben.type(" Accept ")
        await expect(watcher, "Ana takes back a move.")
        await until(lambda: ana.history[-1].get("kind") == "takeback")
        await ana.act(ana.prompt["actions"][-1])
        await ana.offer("takeback")
        await expect(ben, "Ana asks for a takeback")
        ben.type("undo")
        await expect(ben, "Ana has asked for one first")
        ben.type("no")
        await expect(ben, "Ben declines the takeback.")
        await ana.resign()
        await expect(ben, 'Or type "review", "replay" or "quit"')
        ben.type("replay")
        await expect(ben, "The deal:")
        await ana.offer("rematch", terms={**ana.terms, "game": "dream-duel", "options": {}, "sealed": False})
        ben.type("say one moment", "", "", "", "", "")
        await expect(ben, "(?s)later taken back:.*Takeback to")
        await until(lambda: ana.chat)
        ben.type("done")
        proposal = r"Ana proposes Dream Duel \(first edition; no clock; no longer sealed\)\. Whoever"
        await expect(ben, f"(?s)Match over.*{proposal}")
        ben.type("rematch splendor 3 days")
        await expect(ben, 'To avoid that: "rematch splendor 3 days unsealed"')
        await expect(watcher, r"Ben proposes Splendor Duel \(3 days for each move; sealed\)")
        ben.type("accept")
        await until(lambda: ana.state["rematch"])
    async with Session(ana.ticket.to_rematch(ana.state["rematch"])) as ana:
        await expect(ben, "(?s)Dream Duel, room.*Matches won: Ana 0, Ben 1")
        await expect(watcher, "Dream Duel, room")
        assert "is_sealed" not in ana.state


async def test_an_answer_that_was_waiting_when_the_question_came_is_refused(
    server, redis, monkeypatch, capsys
):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ana) as asker, Session(ben) as asked:
        printer = MatchPrinter(asked, MatchContext())
        commands = TypedAheadCommands(Online(asked), PlayerCommands(Online(asked), printer, None), printer)
        await asker.offer("takeback")
        await until(lambda: asked.state["offers"]["takeback"])
        with monkeypatch.context() as patch:
            patch.setattr(typed_ahead, "has_line_waiting", lambda: True)
            commands.before_printing(asked.state)
        printer.print_update({**asked.state, "events": asked.history})
        await commands.handle("yes")
        assert '"yes" is not taken as an answer' in capsys.readouterr().out
        assert asked.state["offers"]["takeback"]
        await commands.handle("yes")
        await until(lambda: asked.history[-1]["kind"] == "takeback")


async def test_a_piped_rematch_does_not_accept_another_game(server, run):
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana:
        ben = run("ben", "join", f"{server.address}/{ana.ticket.room}", "--name", "Ben", "--no-sealed")
        ben.type("rematch")
        await expect(ben, "A rematch will be offered")
        await ana.resign()
        await ana.offer("rematch", terms={**ana.terms, "game": "splendor-duel"})
        await expect(ben, "Ana proposes Splendor Duel")
        ben.type("rematch", "time")
        await expect(ben, "This match has no clock")
        await until(lambda: len(ana.state["offers"]["rematch"]) == 2)
        assert ana.state["rematch"] is None
        ben.type("accept")
        await expect(ben, "The rematch is in room")


async def test_a_claim_in_plain_text(server, run):
    clock = TimeControl(days=1 / 86_400)
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana", clock=clock)) as ana:
        ben = run("ben", "join", f"{server.address}/{ana.ticket.room}", "--name", "Ben", "--no-sealed")
        await until(lambda: ana.state["view"])
        if not ana.prompt:
            await expect(ben, "You are past the deadline. Until you move, Ana may claim the win.")
            ben.type("claim")
            await expect(ben, "There is nothing to claim: it is not Ana's move.")
            ben.type("1")
        await expect(ben, 'Ana is past the deadline. Type "claim"')
        ben.type("claim", "yes")
        await expect(ben, "Match over. Ben wins")
        assert "Time is short" not in ben.output


@pytest.mark.long
def test_piped_moves_go_on_after_an_undo_and_the_next_solo_match_is_another_game(finished, tmp_path):
    lines = ["rematch dream duel", "replay", "1", "undo", "2", "undo", "undo", "resign", "yes", "1"]
    output = finished("ana", "solo", "seven-wonders-duel", "--rival", "easy", "--name", "Ana", lines=lines)
    assert output.count("Ana takes back a move") >= 2
    assert re.search("(?s)Not undone. You have no move.*Practice: .*Takeback to.*Dream Duel, room", output)
    saved = [seat.ticket for seat in SeatFolder(tmp_path / "ana").list().seats]
    assert [ticket.options for ticket in saved if ticket.game == "dream-duel"] == [{"edition": "2"}]


@pytest.mark.long
def test_at_one_terminal_a_takeback_is_asked_behind_the_cover(finished):
    lines = ["", "rematch splendor-duel", "1", "undo", "yes", "", "resign", "yes"]
    output = finished("both", "hotseat", "dream-duel", lines=lines)
    question = (
        r"\n{50}Player \d asks for a takeback\. It would undo: Player \d called Age\. Player \d, do you"
    )
    assert re.search(rf"(?s){question}.*takes back a move.*look away.*Splendor Duel, room", output)


@pytest.mark.long
def test_at_one_terminal_a_takeback_is_asked_without_lifting_the_cover(finished):
    lines = ["", "1", "1", "undo", "", "quit"]
    output = finished("both", "hotseat", "dream-duel", lines=lines)
    assert re.search(
        r"(?s)locks a card.*Press Enter to continue.\s+Not undone.*a lock is final.*Press Enter", output
    )


async def test_the_words_after_rematch(server, redis):
    ana, _ = await stage(redis, server, "dream-duel")
    async with Session(ana) as session:

        def read(typed, is_local=False):
            terms = read_terms(session, typed, is_local=is_local)
            return terms["game"], terms["options"], terms["clock"]

        assert read("7 wonders duel draft = pass 3 days") == (
            "seven-wonders-duel",
            {"draft": "pass"},
            {"days": 3},
        )
        assert read("10 + 5 wonders") == (
            "seven-wonders-duel",
            {"draft": "rulebook"},
            {"seconds": 600, "increment": 5},
        )
        assert read("7") == ("dream-duel", {}, {"seconds": 420, "increment": 0})
        assert read("dream duel") == read("edition=2 edition=1") == ("dream-duel", {}, None)
        assert read("edition = 2") == ("dream-duel", {"edition": "2"}, None)
        assert read("splendor_duel no clock") == ("splendor-duel", {}, None)
        for typed, error in {
            "chess": "not a game or a clock",
            "duel": "could be any of",
            "draft=pass": "has no option",
            "edition=3": "is one of: 1, 2",
            "wonders edition=1": "has no option",
            "wonders draft=": "is one of",
            "99d": "at most 30 days",
        }.items():
            with pytest.raises(DuelhallError, match=error):
                read(typed)
        with pytest.raises(DuelhallError, match="over the network"):
            read("10+5", is_local=True)
