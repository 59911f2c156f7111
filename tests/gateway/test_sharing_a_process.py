"""One address takes neither all of a process's time nor all of a room's places for spectators."""

import asyncio
import logging
from types import SimpleNamespace

import pytest

from duelhall_server.gateway.rates import BURST_PERIODS
from tests.support.processes import PATIENCE, until
from tests.support.stores import try_to_join
from tests.support.visitors import NEIGHBOUR, NEWCOMER, PEST, assert_refused, prolong, seat_both
from tests.support.wire import move


@pytest.fixture
def frozen_rates(monkeypatch):
    """No allowance grows back, however slow the machine is."""
    monkeypatch.setattr("duelhall_server.gateway.rates.time", SimpleNamespace(monotonic=lambda: 0))


@pytest.fixture
def rests(monkeypatch):
    """Connections that are told to wait do so until `may_go_on` is set."""
    rests = SimpleNamespace(seconds=[], may_go_on=asyncio.Event())

    async def sleep(seconds):
        if seconds:
            rests.seconds.append(seconds)
            await rests.may_go_on.wait()

    monkeypatch.setattr("duelhall_server.gateway.throttle.asyncio", SimpleNamespace(sleep=sleep))
    return rests


async def test_the_connections_of_an_address_share_one_rate_and_are_only_slowed(
    limited, dial_from, frozen_rates, rests, caplog
):
    caplog.set_level(logging.INFO)
    server = await limited(address_messages_per_second=16)
    match = await seat_both(*[await dial_from(NEIGHBOUR, server) for _ in range(2)])
    pests = [await dial_from(PEST, server) for _ in range(4)]
    for pest in pests:
        for _ in range(16 * BURST_PERIODS + 8):
            await pest.send("ping")
    await until(lambda: len(rests.seconds) == len(pests))
    assert rests.seconds == [0.5, 1, 1.5, 2]
    await move(*match)
    assert f"{PEST} ran into --address-messages-per-second" in caplog.text

    rests.may_go_on.set()
    for pest in pests:
        for _ in range(16 * BURST_PERIODS + 8):
            assert (await pest.receive())["type"] == "pong"


@pytest.mark.parametrize("request_type", ["watch", "join", "record"])
async def test_a_long_history_is_not_sent_to_one_address_again_and_again(
    limited, dial_from, frozen_rates, rests, request_type
):
    rests.may_go_on.set()
    roomy, server = await limited(), await limited(address_messages_per_second=6, long_match_moves=40)
    long, short = [
        await seat_both(*[await dial_from(NEIGHBOUR, roomy) for _ in range(2)], "splendor-duel")
        for _ in range(2)
    ]
    await prolong(long, 40)
    await long[0].ask("resign")
    pest = await (await dial_from(PEST, server)).sit("watch", room=long[0].room)
    fields = {"room": long[0].room, "name": "Ana", "token": long[0].token}
    answers = [await pest.ask(request_type, **fields) for _ in range(20)]
    assert answers[0]["type"] != "error"
    assert_refused(answers[-1], "rate_limited", "This match is long")

    assert (await try_to_join(pest, short[0].room, short[0].token))["type"] == "seated"
    await (await dial_from(NEWCOMER, server)).sit("watch", room=long[0].room)


async def test_an_address_that_holds_every_spectators_place_gives_some_up(limited, dial_from):
    server = await limited(max_spectators=4)
    match = await seat_both(*[await dial_from(NEIGHBOUR, server) for _ in range(2)])
    room = match[0].room
    pests = [await (await dial_from(PEST, server)).sit("watch", room=room) for _ in range(4)]
    newcomers = [await (await dial_from(NEWCOMER, server)).sit("watch", room=room) for _ in range(2)]
    for pest in pests[2:]:
        assert_refused(await pest.expect("error"), "room_full", "your address had the most")
        async with asyncio.timeout(PATIENCE):
            await pest.socket.wait_closed()
        assert pest.socket.close_code == 1013
    for address in (PEST, NEWCOMER):
        refusal = await (await dial_from(address, server)).ask("watch", room=room)
        assert_refused(refusal, "room_full", "another spectator")
    await move(*match, *pests[:2], *newcomers)
