"""Short matches to practise from, and against a rival."""

from duelhall_protocol.records import RECORD_FORMAT, parse_record
from tests.support.wire import move


async def resigned_after(moves, *wires):
    """Returns the seat that has a move at each step before the resignation. Seat 0 comes first if both do."""
    movers = [wires.index(await move(*wires)) for _ in range(moves)]
    await wires[0].ask("resign")
    return movers


async def practise(wire, source, step, seat, **fields):
    start = {"room": source.room, "step": step, "seat": seat}
    return await wire.sit("create", game=source.seated["game"], rival="easy", start=start, **fields)


async def own_turn(wire):
    """Wait until only this seat has a move, so that the rival will change nothing."""
    while wire.state["waiting_for"] != [wire.seated["seat"]]:
        await wire.expect("state")
    return wire.state["prompt"]


async def record_of(wire):
    await wire.ask("resign")
    return parse_record((await wire.ask("record", format=RECORD_FORMAT))["record"])


async def replayed_events(wire, viewer):
    page = await wire.ask("replay", viewer=viewer)
    assert len(page["steps"]) == page["length"]
    return [event for step in page["steps"] for event in step["events"]]
