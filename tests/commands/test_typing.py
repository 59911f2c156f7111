"""What a person types at a real terminal, through a rematch and ahead of their turn."""

import re

import pytest

from duelhall_client.library import Session, Ticket
from tests.support.processes import DUELHALL, until
from tests.support.ptys import ENTERS_FULL_SCREEN, Pty
from tests.support.sealed import checked


@pytest.fixture
def terminal(started, tmp_path):
    return lambda *arguments: started(Pty(tmp_path / "ana", [*DUELHALL, *arguments]))


@pytest.fixture
async def ben(server, request):
    ticket = Ticket.to_create(
        server.address, "splendor-duel", name="Ben", sealed=getattr(request, "param", None)
    )
    async with checked(ticket) as session:
        yield session


def invite_of(server, session):
    return f"{server.address}/{session.seated['room']}"


def said(session):
    return [line["text"] for line in session.chat]


@pytest.mark.long
@pytest.mark.parametrize("ben", [None, "prefer"], ids=["fallback", "sealed"], indirect=True)
async def test_typing_goes_on_in_the_chat_while_a_rematch_starts(terminal, server, ben):
    ana = terminal("join", invite_of(server, ben), "--name", "Ana")
    await ana.expect("Sealed: not even" if ben.ticket.sealed else "Not sealed.")
    await ana.expect("Enter: Sit down")
    ana.type("y")
    await ana.expect("Replenish")
    await until(lambda: ben.state["view"])
    await ben.resign()
    await ana.expect("Scoresheet")
    ana.type("r")
    await ana.expect("You offer a rematch")
    ana.type("m")
    await ana.expect("Type a line")
    ana.type("that was ")
    await ben.offer("rematch")
    ana.type("quite close, ")
    async with checked(ben.ticket.to_rematch(ben.state["rematch"])) as again:
        await until(lambda: again.state["view"])
        ana.type("see a sunset\rand unsent")
        await until(lambda: again.chat or ana.process.poll() is not None)
        assert said(again) == ["that was quite close, see a sunset"]
    ana.type("\x03")
    for words in ("You win", "The rematch is in room", "Not sent to the chat: and unsent", "duelhall resume"):
        await ana.expect(words)
    # The terms had a screen, and both matches shared another.
    assert ana.output.count(ENTERS_FULL_SCREEN.encode()) == 2


@pytest.mark.long
@pytest.mark.parametrize("command", ["solo", "hotseat"])
async def test_a_local_rematch_keeps_the_screen(terminal, command):
    ana = terminal(command, "splendor-duel")
    await ana.expect("Replenish")
    ana.type("\x12")
    await ana.expect("Resign, and give")
    ana.type("y")
    await ana.expect("Scoresheet")
    ana.type("r")
    await ana.expect("Replenish")
    ana.type("q")
    await ana.expect("The rematch is in room")
    await ana.expect("duelhall resume")
    assert ana.output.count(ENTERS_FULL_SCREEN.encode()) == 1


@pytest.mark.long
async def test_plain_text_keeps_a_half_typed_line_and_the_mute_through_a_rematch(terminal, server, ben):
    ana = terminal("join", invite_of(server, ben), "--name", "Ana", "--plain")
    await ana.expect("Sit down?")
    ana.type("yes\n")
    await until(lambda: ben.state["view"])
    await ben.resign()
    ana.type("mute\nrematch\nsay Quite ")
    await ana.expect("Ana offers a rematch")
    await ben.offer("rematch")
    async with Session(ben.ticket.to_rematch(ben.state["rematch"])) as again:
        await ana.expect("Matches won")
        await again.say("unheard")
        ana.type("Close\n")
        await until(lambda: len(again.chat) == 2)
        assert said(again) == ["unheard", "Quite Close"]
    ana.type("quit\n")
    await ana.expect("duelhall resume")
    assert b"unheard" not in ana.output


async def test_plain_text_keeps_a_refused_line_and_plays_no_move_from_pasted_chat(terminal, server, ben):
    ana = terminal("join", invite_of(server, ben), "--name", "Ana", "--plain")
    await ana.expect("Sit down?")
    ana.type("yes\n")
    await until(lambda: ben.state["view"])
    if ben.prompt:
        await ben.act(next(action for action in ben.prompt["actions"] if action.startswith("take")))
    await ana.expect("Type a number")
    ana.type("say My list:\n1.\n")
    await ana.expect('"1." was not played')
    ana.type(f"say {'x' * 501}\n")
    await ana.expect('"say" alone tries again with')
    await until(lambda: said(ben), "her chat")
    assert (said(ben), ben.prompt) == (["My list:"], None)


@pytest.mark.long
async def test_in_plain_text_a_yes_to_closing_the_room_does_not_resign_to_a_new_guest(run, server):
    ana = run("ana", "host", "dream-duel", "--server", server.address, has_keyboard=True)
    invite = ana.invite()
    ana.type("resign")
    ana.expect("Close this room")
    async with Session(Ticket.to_join(invite, name="Ben")):
        ana.expect("Ben is connected")
        ana.type("yes")
        assert ana.expect("the room stays open|Match over")[0] == "the room stays open"


@pytest.mark.long
async def test_plain_solo_plays_no_line_typed_ahead_of_its_turn(terminal):
    ana = terminal("solo", "dream-duel", "--rival", "easy", "--plain")
    await ana.expect("Type a number")
    ana.type("1\n" * 40 + "quit\n")
    await ana.expect("duelhall resume")
    assert ana.output.count(b"Type a number") <= 2


@pytest.mark.long
async def test_plain_hot_seat_plays_no_line_typed_ahead_for_the_next_player(terminal):
    ana = terminal("hotseat", "seven-wonders-duel", "--plain")
    await ana.expect("Type a number")
    ana.type("1\n1\n")
    await ana.expect('"1" was not played. It was typed before this turn began.')


@pytest.mark.long
async def test_a_move_that_is_typed_ahead_in_its_listed_words_is_not_played_either(terminal):
    ana = terminal("hotseat", "splendor-duel", "--plain")
    await ana.expect("Type a number")
    ana.type("list take 1\n")
    await until(lambda: len(re.findall(rb"\d+\. Take 1 [^\r\n]*", ana.output)) > 10)
    words = re.findall(rb"\d+\. (Take 1 [^\r\n(]*?)(?:  \(|\r?\n)", ana.output)[9].decode()
    ana.type(f"1\n{words}\n")
    await ana.expect("was not played. It was typed before this turn began.")


@pytest.mark.long
async def test_plain_hot_seat_keeps_its_cover_up_for_an_enter_typed_ahead(terminal):
    ana = terminal("hotseat", "dream-duel", "--plain")
    await ana.expect("Press Enter to continue")
    ana.type("\n")
    await ana.expect("Type a number")
    ana.type("pause\n\n")
    await ana.expect("Press Enter to continue")
    ana.type("quit\n")
    await ana.expect("duelhall resume")
    assert ana.output.count(b"Type a number") == 1


@pytest.mark.long
@pytest.mark.parametrize(("command", "answer"), [("solo", ": Hello There"), ("hotseat", "has no chat")])
def test_plain_local_play_neither_changes_nor_swallows_chat(finished, command, answer):
    assert answer in finished("ana", command, "splendor-duel", lines=["say Hello There", "board"])
