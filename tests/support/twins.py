"""Plays a story over real sockets, and keeps every byte that one viewer is sent."""

from dataclasses import replace

from tests.support.staging import CODE, stage
from tests.support.tap import Tap
from tests.support.wire import level


async def overhear(redis, server, dial, game, story, viewer, *, seed=0, compressed=False):
    """For the deal and then each move: what the viewer received. Last, what they receive on resuming.

    If it is `compressed`, that is both the frames and their payloads on the wire.
    """
    taps = {}
    tickets = await stage(redis, server, game, replace(story, moves=()), seed=seed)

    async def enter(seat):
        taps[seat] = Tap()
        wire = await dial(server, "msgpack", compression=None, extensions=[taps[seat]] * compressed)
        # With no `ref`, since a random one would come back in the answer.
        if seat is None:
            await wire.send("watch", room=CODE)
        else:
            await wire.send("join", room=CODE, name=tickets[seat].name, token=tickets[seat].token)
        await wire.expect("state")
        return wire

    def take_payloads():
        payloads = taps[viewer].compressed
        assert bool(payloads) == compressed
        taps[viewer].payloads.clear()
        taps[viewer].is_compressed.clear()
        return payloads

    wires = {seat: await enter(seat) for seat in (0, 1, None)}
    for wire in wires.values():
        while not any(
            frame.get("connected") == [True, True] and frame["spectators"] == 1 for frame in wire.frames
        ):
            await wire.receive()
    listener = wires[viewer]
    # How many `presence` frames tell of the three arrivals is a matter of timing.
    heard = [listener.raw[:3] + take_payloads()]
    for seat, action in story.moves:
        listener.raw.clear()
        mover = wires[seat]
        await mover.send("act", prompt=mover.state["prompt"]["id"], action=action)
        await mover.expect("state")
        await level(*wires.values())
        await listener.send("act", prompt=listener.state["answered"] + 1, action="no such action")
        await listener.expect("error")
        heard.append(listener.raw + take_payloads())
    resumed = await enter(viewer)
    heard.append(resumed.raw[:3] + take_payloads())
    for wire in (*wires.values(), resumed):
        await wire.socket.close()
    return heard


def first_difference(heard, twin_heard):
    """The number of the move at which the viewer could first tell the two apart, or None."""
    return next((n for n, (one, twin) in enumerate(zip(heard, twin_heard, strict=True)) if one != twin), None)
