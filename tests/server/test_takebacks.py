"""Asking to take a move back, agreeing and declining, over sockets and across two servers."""

from random import Random

import pytest

from duelhall_protocol.events.takebacks import standing_events
from duelhall_protocol.records import parse_record
from duelhall_server.games.trail import MOST_MOVES
from duelhall_server.kit import Story
from duelhall_server.records import replay, verify
from tests.support.games import GAMES
from tests.support.staging import CALLED, CODE, stage
from tests.support.wire import level, move

ANA_STARTS = Story({}, {"first-player": [0, 1]})


@pytest.fixture
def staged(redis, server, second_server, dial):
    async def sit_down(game, story=ANA_STARTS):
        tickets = await stage(redis, server, game, story)
        wires = await dial(server), await dial(second_server, "msgpack")
        for wire, ticket in zip(wires, tickets, strict=True):
            await wire.sit("join", room=CODE, token=ticket.token)
        await level(*wires)
        return wires

    return sit_down


def starting(verb):
    return lambda actions: next(action for action in actions if action.startswith(verb))


async def offer(wire, *others, kind="offer"):
    answer = await wire.ask(kind, what="takeback", version=wire.state["version"])
    await level(wire, *others)
    return answer


async def refusal(wire):
    answer = await offer(wire)
    assert (answer["type"], answer["code"]) == ("error", "illegal_action")
    return answer["message"]


@pytest.mark.parametrize("game", GAMES)
async def test_an_agreed_takeback_restores_the_position_and_voids_the_open_prompt(
    duel, server, second_server, dial, game
):
    wires = await duel(server, second_server, game)
    watcher = await (await dial(server)).sit("watch", room=wires[0].room)
    everyone = [*wires, watcher]
    before, histories = [each.state for each in everyone], [each.events for each in everyone]
    mover = await move(*wires, choose=starting(("call", "draft", "take")))
    (opponent,) = set(wires) - {mover}
    voided, seat = opponent.state["prompt"], mover.seated["seat"]

    offers = (await offer(mover, *everyone))["offers"]
    assert (offers["takeback"], offers["takeback_moves"]) == ([seat], 1)
    await offer(opponent, *everyone)
    for wire, earlier, history in zip(everyone, before, histories, strict=True):
        state = wire.state
        assert (state["view"], state["waiting_for"]) == (earlier["view"], earlier["waiting_for"])
        assert (state["version"], state["offers"]["takeback"]) == (earlier["version"] + 3, [])
        assert state["events"][-1]["text"] == f"{state['players'][seat]['name']} takes back a move."
        assert standing_events(wire.events) == history
    assert mover.state["prompt"]["id"] == mover.state["answered"] + 1
    late = await opponent.ask("act", prompt=voided["id"], action=voided["actions"][0])
    assert late["code"] == "stale_prompt"

    await move(*wires)
    await mover.ask("resign")
    assert "Upgrade" in (await mover.ask("record", format=3))["message"]
    fields = (await mover.ask("record", format=4))["record"]
    assert (fields["takebacks"], len(fields["moves"])) == ([{"after": 1, "seat": seat}], 2)
    assert "had 1 takeback" in " ".join(verify(parse_record(fields)))


async def test_the_opponents_reply_is_undone_too(staged):
    ana, ben = await staged("splendor-duel")
    view = ana.state["view"]
    for _ in range(2):
        await move(ana, ben, choose=starting("take"))
    assert (await offer(ana, ben))["offers"]["takeback_moves"] == 2
    await offer(ben, ana)
    assert (ana.state["view"], ana.events[-1]["text"]) == (
        view,
        "Ana takes back a move, and the move after it.",
    )
    assert await refusal(ben) == "You have no move that can be taken back."


async def test_the_refusal_says_what_was_revealed_and_by_whose_move(staged):
    ana, ben = await staged("splendor-duel")
    await move(ana, ben, choose=starting("take"))
    await move(ana, ben, choose=lambda actions: next(each for each in actions if "deck" in each))
    assert (
        await refusal(ben)
        == "That cannot be taken back: your last move drew the top card of the level 1 deck."
    )
    assert "your opponent's reply drew the top card" in await refusal(ana)
    await move(ana, ben, choose=starting("take"))
    assert (await offer(ana))["offers"]["takeback"] == [0]


async def test_a_lock_is_final_for_both_players(staged):
    ana, ben = await staged("dream-duel", CALLED)
    await ben.act()
    await level(ana, ben)
    assert "your last move locked a card, and a lock is final" in await refusal(ben)
    assert "your opponent's reply locked a card" in await refusal(ana)


@pytest.mark.parametrize("mover", [0, 1])
async def test_any_move_cancels_the_request_and_a_resent_one_stays_dead(staged, mover):
    wires = ana, ben = await staged("splendor-duel")
    for _ in range(2 - mover):
        await move(ana, ben, choose=starting("take"))
    version = ana.state["version"]
    await offer(ana, ben)
    await move(wires[mover], *wires, choose=starting("take"))
    for wire in wires:
        view = wire.state["view"]
        answer = await wire.ask("offer", what="takeback", version=version)
        assert (answer["offers"]["takeback"], answer["view"]) == ([], view)


async def test_requests_cannot_be_used_to_pester(staged):
    ana, ben = await staged("splendor-duel")
    for _ in range(3):
        await move(ana, ben, choose=starting("take"))
        version = (await offer(ana, ben))["version"]
        assert (await offer(ana, kind="decline"))["version"] == (await offer(ana))["version"] == version
        assert (await offer(ben, ana, kind="decline"))["offers"]["takeback"] == []
        assert "already since the last move" in await refusal(ana)
        await move(ana, ben, choose=starting("take"))
    assert "last 3 requests" in await refusal(ana)
    assert (await offer(ben))["offers"]["takeback"] == [1]


async def test_a_request_that_is_sent_again_is_no_agreement_to_the_opponents(staged):
    ana, ben = await staged("splendor-duel")
    for _ in range(2):
        await move(ana, ben, choose=starting("take"))
    version = ben.state["version"]
    await offer(ben, ana)
    await offer(ana, ben, kind="decline")
    await offer(ana, ben)
    assert (await ben.ask("offer", what="takeback", version=version))["offers"]["takeback"] == [0]


async def test_agreeing_to_a_takeback_is_not_a_move_that_bars_an_abort(staged):
    ana, ben = await staged("dream-duel", CALLED)
    await offer(ana, ben)
    await offer(ben, ana)
    assert "Ben is connected" in (await ana.ask("abort"))["message"]


async def test_a_request_ends_with_the_match(staged):
    ana, ben = await staged("dream-duel", CALLED)
    await offer(ana, ben)
    assert (await ben.ask("resign"))["offers"]["takeback"] == []
    assert await refusal(ben) == "The match is over."


async def own_turn(wire):
    while not (wire.state["prompt"] or wire.state["outcome"]):
        await wire.expect("state")
    return wire.state


@pytest.mark.parametrize("game", GAMES)
async def test_against_a_rival_undo_is_immediate_crosses_reveals_and_marks_practice(server, dial, game):
    ana, rng, views = await (await dial(server)).sit("create", game=game, rival="standard"), Random(0), []
    # With a seventh move of Dream Duel, the rival could have its five claims already.
    for _ in range(6):
        views.append((await own_turn(ana))["view"])
        await ana.act(rng.choice(ana.state["prompt"]["actions"]))
    assert ("is_practice" in await own_turn(ana), ana.state["has_rival"]) == (False, True)
    for view in reversed(views[-5:]):
        # In Dream Duel the rival locks again at once, which makes a request that names a version stale.
        answer = await ana.ask("offer", what="takeback")
        assert answer["is_practice"]
        assert game == "dream-duel" or answer["view"] == view
    assert sum("now practice" in event["text"] for event in ana.events) == 1
    for _ in range(6):
        await ana.act(rng.choice((await own_turn(ana))["prompt"]["actions"]))
    await ana.ask("resign")
    record = parse_record((await ana.ask("record", format=4))["record"])
    assert "was practice" in " ".join(verify(record))
    assert (await ana.ask("peek", room=ana.room))["is_practice"]
    code = (await ana.ask("offer", what="rematch"))["rematch"]
    await ana.sit("join", room=code, token=ana.token)
    assert ana.state["series"] == {"wins": [0, 0], "draws": 0}


async def test_undo_goes_back_past_checkpoints_and_the_replay_follows(server, second_server, dial):
    ana, rng = await (await dial(server)).sit("create", game="splendor-duel", rival="easy"), Random(1)
    while (await own_turn(ana))["version"] < MOST_MOVES + 8:
        await ana.act(rng.choice(ana.state["prompt"]["actions"]))
    ana = await (await dial(second_server)).sit("join", room=ana.room, token=ana.token)
    undone = 0
    while (answer := await ana.ask("offer", what="takeback"))["type"] == "state":
        undone += answer["events"][-1]["moves"]
    assert MOST_MOVES // 2 < undone <= MOST_MOVES
    await ana.act()
    await ana.ask("resign")
    played, steps = replay(parse_record((await ana.ask("record", format=4))["record"])), []
    while page := (await ana.ask("replay", viewer=0, start=len(steps)))["steps"]:
        steps += page
    assert [step["view"] for step in steps] == [
        played.state(at, 0)["view"] for at in range(len(played.steps))
    ]
    assert [event for step in steps for event in step["events"]] == ana.events
