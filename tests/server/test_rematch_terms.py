"""A rematch of another game, or with other options or another clock."""

import pytest

from duelhall_server.rooms.rematch import MOST_PROPOSALS
from tests.support.wire import level

CLOCK = {"seconds": 600, "increment": 5}


@pytest.fixture
async def played(duel, server, second_server):
    ana, ben = await duel(server, second_server, "seven-wonders-duel", options={"draft": "pass"}, clock=CLOCK)
    await ben.ask("resign")
    await level(ana, ben)
    return ana, ben


async def offer(wire, **terms):
    return await wire.ask("offer", what="rematch", **terms)


async def test_only_the_same_terms_accept_and_the_score_carries_on(played):
    ana, ben = played
    terms = {"game": "splendor-duel", "options": {}, "clock": CLOCK, "sealed": False}
    assert (await offer(ana, game=" Splendor-Duel"))["offers"]["terms"] == [terms, None]
    for other in ({}, {"game": "dream-duel"}, {"game": "splendor-duel", "clock": None}):
        answer = await offer(ben, **other)
        assert (answer["rematch"], answer["offers"]["rematch"]) == (None, [0, 1])
    code = (await offer(ben, **terms))["rematch"]
    assert (await offer(ana, game="dream-duel"))["rematch"] == code
    for wire in played:
        await wire.sit("join", room=code, token=wire.token)
    assert (ben.seated["game"], ben.state["status"]) == ("splendor-duel", "playing")
    assert (ben.state["series"], ben.state["clock"]["seconds"]) == ({"wins": [1, 0], "draws": 0}, 600)


async def test_a_bare_offer_is_the_match_just_played_and_can_be_accepted_after_all(played):
    ana, ben = played
    await offer(ana, options={"draft": "preset"}, clock={"days": 3})
    await offer(ben)
    answer = await offer(ana, game="seven-wonders-duel", options={"draft": "pass"}, clock=CLOCK)
    assert "terms" not in answer["offers"]
    assert (await ana.ask("peek", room=answer["rematch"]))["options"] == {"draft": "pass"}


@pytest.mark.parametrize(("clock", "days"), [({"days": 3}, 3), (None, None)])
async def test_the_clock_can_change_or_go(played, clock, days):
    for wire in played:
        code = (await offer(wire, clock=clock))["rematch"]
    peeked = await wire.ask("peek", room=code)
    assert (peeked["clock"] and peeked["clock"]["days"], peeked["options"]) == (days, {"draft": "pass"})


async def test_bad_terms_are_refused_and_leave_the_offer_that_stood(played):
    ana, _ = played
    await offer(ana)
    assert (await offer(ana, game="chess"))["code"] == "unknown_game"
    assert "no option" in (await offer(ana, game="dream-duel", options={"draft": "pass"}))["message"]
    assert (await ana.ask("peek", room=ana.room))["rematch_offers"] == [0]


async def test_a_seat_cannot_change_its_offer_for_ever_but_can_still_accept(played):
    ana, ben = played
    for minutes in range(1, MOST_PROPOSALS + 1):
        assert (await offer(ana, clock={"seconds": 60 * minutes, "increment": 1}))["type"] == "state"
    assert "can now only accept" in (await offer(ana, game="dream-duel"))["message"]
    await offer(ben)
    assert (await offer(ana))["rematch"]


async def test_a_rival_agrees_to_any_game(server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel", rival="easy")
    await ana.ask("resign")
    assert "cannot be sealed" in (await offer(ana, sealed=True))["message"]
    await ana.sit("join", room=(await offer(ana, game="splendor-duel"))["rematch"], token=ana.token)
    assert (ana.seated["game"], ana.state["players"][1]) == ("splendor-duel", {"name": "Easy rival"})
