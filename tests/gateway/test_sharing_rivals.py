"""The rivals' thinking is shared among addresses."""

import asyncio
from types import SimpleNamespace

import pytest

from duelhall_protocol.deal import pledge_of
from duelhall_server.rivals.pool import RivalPool
from tests.support.processes import until
from tests.support.stores import key_of
from tests.support.visitors import NEIGHBOUR, NEWCOMER, PEST, assert_refused, create

ENTROPY = "00" * 32
PLEDGE = pledge_of(ENTROPY)


@pytest.fixture
def rivals(monkeypatch):
    """Each turn is noted by its player's name. A strong rival thinks until it is released."""
    rivals = SimpleNamespace(begun=[], cancelled=0, release=asyncio.Semaphore(0))

    async def choose(pool, game, level, options, seat, state):
        rivals.begun.append(state["players"][0]["name"])
        try:
            if level == "strong":
                await rivals.release.acquire()
        except asyncio.CancelledError:
            rivals.cancelled += 1
            raise
        return state["prompt"]["actions"][0]

    monkeypatch.setattr(RivalPool, "choose", choose)
    return rivals


@pytest.fixture
def against_rival(dial_from):
    """A match that has not come to the rival's turn: `challenge` does that."""

    async def start(address, server, level, name="Pest"):
        wire = await dial_from(address, server)
        return await wire.sit("create", game="dream-duel", rival=level, name=name, pledge=PLEDGE)

    return start


async def challenge(wire):
    if (await wire.ask("reveal", entropy=ENTROPY))["waiting_for"] == [0]:
        await wire.act()
    return wire


async def play_out(wire):
    while not wire.state["outcome"]:
        await (wire.act() if wire.state["prompt"] else wire.expect("state"))


@pytest.mark.long
async def test_a_hundred_strong_rivals_of_one_address_hold_up_no_other(
    limited, dial_from, against_rival, rivals
):
    server = await limited()
    pests = await asyncio.gather(*(against_rival(PEST, server, "strong") for _ in range(100)))
    await asyncio.gather(*map(challenge, pests))

    # Not one of the strong rivals finishes meanwhile.
    await play_out(await challenge(await against_rival(NEWCOMER, server, "easy", "Ana")))
    assert rivals.begun.count("Pest") == 1
    assert_refused(await create(await dial_from(PEST, server), rival="strong"), "rate_limited", "all busy")


async def test_addresses_take_turns_and_so_do_the_levels_of_one(limited, against_rival, rivals):
    server = await limited(rival_workers=1)
    for address, level, name in [
        *[(PEST, "strong", "Pest")] * 5,
        (PEST, "easy", "Sibling"),
        (NEIGHBOUR, "strong", "Ben"),
        (NEWCOMER, "strong", "Ana"),
    ]:
        await challenge(await against_rival(address, server, level, name))
    for _ in range(5):
        rivals.release.release()
    await until(lambda: "Sibling" in rivals.begun)
    assert rivals.begun[:3] == ["Pest", "Ben", "Ana"]
    assert rivals.begun[: rivals.begun.index("Sibling")].count("Pest") == 2


async def test_a_turn_that_finds_the_queue_full_needs_no_retry(limited, against_rival, rivals, monkeypatch):
    monkeypatch.setattr("duelhall_server.live.presence._RENEW_SECONDS", 3600)
    server = await limited(rival_workers=1, max_rival_queue=0)
    first, second = [await against_rival(PEST, server, "strong", name) for name in ("Ana", "Ben")]
    await challenge(first)
    await challenge(second)
    await first.ask("resign")
    rivals.release.release()
    await until(lambda: rivals.begun == ["Ana", "Ben"], timeout=10)


async def test_leaving_kills_no_worker_and_drops_a_waiting_turn(limited, against_rival, rivals, redis):
    server = await limited(rival_workers=1)
    pests = [await challenge(await against_rival(PEST, server, "strong")) for _ in range(2)]
    for pest in pests:
        await pest.see_connected(True, True)
        await pest.socket.close()
        await until(lambda pest=pest: not redis.client.exists(key_of(pest.room, "presence")))
    assert rivals.cancelled == 0
    rivals.release.release()
    await play_out(await challenge(await against_rival(PEST, server, "easy", "Ana")))
    assert rivals.begun.count("Pest") == 1


async def test_a_spectators_backlog_does_not_hold_up_the_player_who_returns(
    limited, dial_from, against_rival, rivals
):
    elsewhere, server = await limited(rival_workers=1), await limited()
    await challenge(await against_rival(PEST, elsewhere, "strong"))
    ana = await challenge(await against_rival(NEWCOMER, elsewhere, "easy", "Ana"))
    await challenge(await against_rival(PEST, server, "strong"))
    await (await dial_from(PEST, server)).sit("watch", room=ana.room)
    assert "Ana" not in rivals.begun
    await play_out(await (await dial_from(NEWCOMER, server)).sit("join", room=ana.room, token=ana.token))


async def test_without_rate_limits_one_address_has_every_worker(limited, against_rival, rivals):
    server = await limited(no_rate_limits=True)
    for _ in range(3):
        await challenge(await against_rival(PEST, server, "strong"))
    await until(lambda: rivals.begun == ["Pest"] * 2)
