"""Release 0.1's server starts a match, and today's finishes it."""

import asyncio
import time

import pytest

from duelhall_client.library import Spectator, Ticket, TimeControl
from tests.releases.players import play
from tests.support.processes import until

pytestmark = pytest.mark.long

# Well into a match, and short of the earliest end that random play reaches.
MOVES = {"dream-duel": 12, "seven-wonders-duel": 34, "splendor-duel": 60}


@pytest.fixture
def old_server(old, serve, redis):
    return serve("--redis-url", redis.url, "--no-rate-limits", launcher=[old.duelhall])


@pytest.fixture
def upgrade(old_server, today):
    async def stop_and_start(*players):
        returns = [player.reconnection() for player in players]
        assert await asyncio.to_thread(old_server.stop) == 0
        old_server.launcher = [today.duelhall]
        await asyncio.to_thread(old_server.start)
        await asyncio.gather(*returns)

    yield stop_and_start
    assert "ERROR" not in old_server.log


def shown(player):
    """What a player has been shown, apart from the clock."""
    fields = ("version", "status", "players", "view", "prompt", "answered", "pledges", "offers")
    # Release 0.1 has no takebacks, and so lists nobody as asking for one.
    state = player.session.state | {"offers": {"takeback": []} | player.session.state["offers"]}
    return {name: state[name] for name in fields}, list(player.session.history)


@pytest.mark.parametrize("game", MOVES)
async def test_two_players_go_on_with_their_position_clock_chat_and_offer(
    old_server, upgrade, sit, check_ending, game
):
    clock = TimeControl(seconds=600, increment=30)
    ana = await sit(Ticket.to_create(old_server.address, game, name="Ana", clock=clock))
    invite = f"{old_server.address}/{ana.session.ticket.room}"
    ben = await sit(Ticket.to_join(invite, name="Ben"))
    await ana.session.say("Good luck")
    await play(ana, ben, moves=MOVES[game])
    await ben.session.say("Back in a moment")
    began = time.monotonic()
    await ana.session.offer("draw")
    await ben.reach(ana.session.state["version"])
    before, clock_before = [shown(ana), shown(ben)], ana.session.state["clock"]

    await upgrade(ana, ben)

    assert [shown(ana), shown(ben)] == before
    clock_after, pause = ana.session.state["clock"], time.monotonic() - began
    assert clock_after["running"] == clock_before["running"]
    for seat in (0, 1):
        charged = clock_before["remaining"][seat] - clock_after["remaining"][seat]
        assert 0 <= charged <= (pause + 0.01 if seat in clock_before["running"] else 0)
    await ana.session.say("Welcome back")
    async with Spectator(invite) as newcomer:
        await until(lambda: len(newcomer.chat) == 3, "the chat")
    for chat in (newcomer.chat, ana.session.chat):
        lines = [(line["number"], line["seat"], line["text"]) for line in chat]
        assert lines == [(1, 0, "Good luck"), (2, 1, "Back in a moment"), (3, 0, "Welcome back")]
    await play(ana, ben)
    await check_ending(ana, ben)


async def test_a_rival_goes_on(old_server, upgrade, sit, check_ending):
    ana = await sit(Ticket.to_create(old_server.address, "seven-wonders-duel", name="Ana", rival="easy"))
    await play(ana, moves=12)
    before = shown(ana)

    await upgrade(ana)

    assert shown(ana) == before
    await play(ana)
    await check_ending(ana)
    assert "plays at random" not in old_server.log
