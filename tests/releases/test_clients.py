"""One release's command and library play each other on the other release's server."""

import asyncio
import json
from pathlib import Path

import pytest

from duelhall_client.library import Refusal, Ticket, TimeControl
from duelhall_protocol.deal import pledge_of
from tests.support.wire import level, move

pytestmark = pytest.mark.long

BOT = Path(__file__).with_name("bot.py")
GAMES = ("dream-duel", "seven-wonders-duel", "splendor-duel")
# Each line takes the first action. No match has this many prompts for one seat.
MOVES = ["1"] * 2000


@pytest.fixture
def play_match(run, finished, tmp_path):
    def command_against_bot(client, server, game):
        record = tmp_path / "record.json"
        flags = ("--server", server.address, "--clock", "10+5")
        ana = run("ana", "--plain", "host", game, *flags, launcher=[client.duelhall])
        bot = run("bot", BOT, ana.invite(), record, launcher=[client.python])
        ana.expect("Beep")
        ana.type(*MOVES)
        assert bot.end() == 0, bot.output
        assert ana.end() == 0, ana.output
        assert "Verified: a fair deal" in ana.output
        assert json.loads(record.read_text())["outcome"]["reason"] not in ("resigned", "timeout")
        finished("bot", "verify", record, launcher=[client.duelhall])

    return command_against_bot


@pytest.mark.parametrize("game", GAMES)
def test_old_clients_play_on_todays_server(play_match, old, server, game):
    play_match(old, server, game)


@pytest.mark.parametrize("game", GAMES)
def test_todays_clients_play_on_the_old_server(play_match, today, old_server, game):
    play_match(today, old_server, game)


@pytest.mark.parametrize(("typed", "reason"), [("resign", "resigned"), ("draw", "agreed")])
async def test_the_old_client_verifies_a_match_that_was_not_played_out(old, server, run, sit, typed, reason):
    ana = await sit(Ticket.to_create(server.address, "dream-duel", name="Ana"))
    ben = run("ben", "join", f"{server.address}/{ana.session.ticket.room}", launcher=[old.duelhall])
    await ana.until(lambda: ana.session.state["status"] == "playing")
    await ana.session.offer("draw")
    ben.expect("offers a draw")
    ben.type(typed, "yes")
    ben.expect("Verified: a fair deal")
    await ana.until(lambda: ana.session.state["outcome"])
    assert ana.session.state["outcome"]["reason"] == reason


async def test_the_old_client_does_not_call_an_abort_a_forgery(old, server, run, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel", pledge=pledge_of("11" * 32))
    ben = run("ben", "join", f"{server.address}/{ana.room}", launcher=[old.duelhall])
    await ana.expect("state", unrevealed=[0])
    await ana.ask("abort")
    ben.expect("(?s)counts for neither player.*Not verified")
    assert (ben.end(), "CHECK FAILED" in ben.output) == (0, False)


async def test_the_old_client_plays_through_all_that_it_does_not_know(old, server, run, sit):
    """A clock of days, a request for a takeback, and an offer of another game."""
    clock = TimeControl(days=3)
    ana = await sit(Ticket.to_create(server.address, "splendor-duel", name="Ana", clock=clock, public=True))
    session = ana.session
    lobby = run("ben", "rooms", server.address, launcher=[old.duelhall])
    assert (lobby.end(), session.ticket.room in lobby.output) == (0, True)
    ben = run("ben", "join", f"{server.address}/{session.ticket.room}", launcher=[old.duelhall])
    await ana.until(lambda: session.state["status"] == "playing")
    if not session.prompt:
        ben.type("1")
        await ana.until(lambda: session.prompt)
    await session.act(next(action for action in session.prompt["actions"] if action.startswith("take")))
    await session.offer("takeback")
    ben.type("1")
    await ana.until(lambda: not session.state["offers"]["takeback"])
    await session.resign()
    await session.offer("rematch", terms=session.terms | {"game": "dream-duel"})
    ben.expect("Verified: a fair deal")
    assert (ben.end(), session.state["rematch"]) == (0, None)


async def test_the_old_client_does_not_call_a_takeback_a_forgery(old, server, run, dial, tmp_path):
    """It cannot agree to one, but it can resume a seat that has."""
    ana = await (await dial(server)).sit("create", game="dream-duel")
    invite = f"{server.address}/{ana.room}"
    assert await asyncio.to_thread(run("ben", "join", invite, launcher=[old.duelhall]).end) == 0
    (seat_file,) = (tmp_path / "ben" / "seats").glob("*.json")
    token = json.loads(seat_file.read_text())["token"]
    ben = await (await dial(server)).sit("join", room=ana.room, token=token)
    await level(ana, ben)
    caller = await move(ana, ben)
    for wire in sorted((ana, ben), key=lambda each: each is not caller):
        await wire.ask("offer", what="takeback")
    await level(ana, ben)
    client = run("ben", "resume", launcher=[old.duelhall])
    client.expect("takes back a move")
    client.type(*MOVES)
    while not ana.state["outcome"]:
        await (ana.act() if ana.state["prompt"] else ana.expect("state"))
    assert client.end() == 0
    assert ("Not verified" in client.output, "CHECK FAILED" in client.output) == (True, False)


async def test_todays_client_says_what_the_old_server_lacks(old_server, sit):
    with pytest.raises(Refusal, match="too old to keep a clock of days"):
        await sit(Ticket.to_create(old_server.address, "dream-duel", name="Ana", clock=TimeControl(days=1)))
    session = (await sit(Ticket.to_create(old_server.address, "dream-duel", name="Ana"))).session
    other_game = session.terms | {"game": "splendor-duel"}
    for request in (session.claim(), session.offer("takeback"), session.offer("rematch", terms=other_game)):
        with pytest.raises(Refusal, match="too old"):
            await request


async def test_todays_client_says_that_the_old_server_cannot_abort(old_server, sit):
    ana = await sit(Ticket.to_create(old_server.address, "dream-duel", name="Ana"))
    with pytest.raises(Refusal, match="too old"):
        await ana.session.abort()


def test_a_room_on_the_old_server_has_no_link_and_says_why(old_server, finished):
    output = finished("ana", "host", "dream-duel", "--server", old_server.address)
    assert "that server does not serve the browser client" in output
    assert ("duelhall join" in output, "http://" in output) == (True, False)
