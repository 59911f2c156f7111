"""A game that raises where no request can be refused for it leaves nobody waiting."""

import secrets
from dataclasses import replace

import pytest

from duelhall_protocol.records import parse_record
from duelhall_server.games.registry import find_game, installed_games
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.records import verify
from tests.support.wire import finish, move

GAME = find_game("dream-duel")


@pytest.fixture
async def server(redis, serve_here):
    return await serve_here(redis.url, key_prefix=secrets.token_hex(4))


@pytest.fixture
def fragile(monkeypatch):
    """Installs the game with these parts in place of its own, and gives its id."""

    def install(**parts):
        monkeypatch.setitem(installed_games(), "fragile", replace(GAME, id="fragile", **parts))
        return "fragile"

    return install


@pytest.fixture
def choices(monkeypatch):
    """What the rival has chosen. It always wants its first action, and needs no process to think in."""
    chosen = []

    async def choose(self, address, room, seat, level, state):
        chosen.append(state["prompt"]["actions"][0])
        return chosen[-1]

    monkeypatch.setattr(RivalQueue, "choose", choose)
    return chosen


def fail(*_):
    raise LookupError("a secret card")


def view_that_fails_for_spectators(state, viewer):
    return fail() if viewer is None and state["called"] else GAME.view(state, viewer)


async def play_until(wire, is_done):
    while not is_done():
        await (wire.act() if wire.state["prompt"] else wire.expect("state"))


async def test_a_rival_whose_move_fails_makes_another(server, dial, fragile, choices, caplog):
    rivals_moves = []

    def apply(state, seat, action, shuffle):
        if seat == 1:
            if action == choices[0] and not rivals_moves:
                fail()
            rivals_moves.append(action)
        return GAME.apply(state, seat, action, shuffle)

    ana = await (await dial(server)).sit("create", game=fragile(apply=apply), rival="easy")
    await play_until(ana, lambda: ana.state["outcome"])
    assert rivals_moves[0] != choices[0]
    assert ana.state["outcome"]["reason"] != "resigned"
    assert (caplog.text.count("LookupError"), "a secret card" in caplog.text) == (1, False)


async def test_a_rival_whose_every_move_fails_resigns(server, dial, fragile, choices, caplog):
    game = fragile(apply=lambda state, seat, *rest: fail() if seat else GAME.apply(state, seat, *rest))
    ana = await (await dial(server)).sit("create", game=game, rival="easy")
    # Ana only gives the rival its turn. A move of hers after that could cross with its resignation.
    await play_until(ana, lambda: ana.state["outcome"] or 1 in ana.state["waiting_for"])
    while not ana.state["outcome"]:
        await ana.expect("state")
    assert (ana.state["outcome"]["winner"], ana.state["outcome"]["reason"]) == (0, "resigned")
    assert (len(choices), caplog.text.count("LookupError")) == (1, 1)


async def test_a_match_whose_scores_fail_can_be_resigned(server, duel, fragile):
    ana, _ = await duel(server, game=fragile(scores=fail))
    assert (await ana.ask("resign")).get("outcome") == {"winner": 1, "reason": "resigned", "scores": [0, 0]}
    assert verify(parse_record((await ana.ask("record"))["record"]))


async def test_a_spectator_whose_view_fails_is_told_and_the_players_play_on(server, duel, dial, fragile):
    wires = await duel(server, game=fragile(view=view_that_fails_for_spectators))
    spectator = await (await dial(server)).sit("watch", room=wires[0].room)
    await finish(*wires)
    assert [frame for wire in wires for frame in wire.frames if frame["type"] == "error"] == []
    await spectator.expect("error", code="internal")
    await spectator.socket.wait_closed()
    assert spectator.socket.close_code == 1011


async def test_a_view_that_fails_in_a_long_first_state_is_named(server, duel, dial, fragile, monkeypatch):
    monkeypatch.setattr("duelhall_server.live.sending.audience.LONG_HISTORY", 0)
    wires = await duel(server, game=fragile(view=view_that_fails_for_spectators))
    await move(*wires)
    spectator = await dial(server)
    await spectator.send("watch", room=wires[0].room)
    await spectator.expect("error", code="internal")
