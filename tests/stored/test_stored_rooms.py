"""Rooms in each stage of life, as each format stored them. Each sample has what its viewers were sent."""

import secrets
import time
from random import Random

import pytest

from duelhall_protocol.deal import pledge_of
from duelhall_protocol.records import parse_record
from duelhall_server.records import verify
from tests.support.in_process import serving
from tests.support.samples import STORED, cut_to, restore
from tests.support.stores import field_of, listed, try_to_join
from tests.support.wire import finish, level, move

FOLDERS = ["release-0.1/rooms", "room-format-2", "room-format-3"]
SAMPLES = ["before-rematch", "clock-and-chat", "finished", "rematch-waiting", "rival", "undealt", "unjoined"]


class Samples:
    def __init__(self, folder, redis, prefix, server, dial):
        self._folder, self._redis, self._dial = folder, redis, dial
        self.prefix, self.server = prefix, server

    def restore(self, name):
        return restore(self._redis, STORED / self._folder / f"{name}.json", self.prefix)

    async def watch(self, sample):
        return await (await self._dial(self.server)).sit("watch", room=sample["code"])

    async def resume(self, sample):
        tickets = [seat["ticket"] for seat in sample["seats"]]
        return [await self.join(sample, token=ticket["token"]) for ticket in tickets]

    async def join(self, sample, **fields):
        return await (await self._dial(self.server)).sit("join", room=sample["code"], **fields)


@pytest.fixture(params=FOLDERS)
async def samples(request, redis, tmp_path, dial):
    prefix = secrets.token_hex(4)
    async with serving(tmp_path, redis_url=redis.url, key_prefix=prefix, no_rate_limits=True) as server:
        yield Samples(request.param, redis, prefix, server, dial)


def assert_same_state(then, now, seconds_run=0):
    """A running clock was shown at another moment than that of its last stamp, and runs on during a test."""
    assert [event["text"] for event in now["events"]] == [event["text"] for event in then["events"]]
    if then["clock"]:
        for seat, left in enumerate(then["clock"]["remaining"]):
            charged = seconds_run * (seat in then["clock"]["running"])
            assert left - charged - 0.5 <= now["clock"]["remaining"][seat] <= left + 0.5
        now = now | {"clock": now["clock"] | {"remaining": then["clock"]["remaining"]}}
    assert cut_to(then, now) == then


async def assert_verifies(wire):
    assert verify(parse_record((await wire.ask("record"))["record"]))


@pytest.mark.parametrize("name", SAMPLES)
async def test_every_viewer_is_sent_what_they_were_sent_then(samples, name):
    sample = samples.restore(name)
    watcher = await samples.watch(sample)
    assert_same_state(sample["spectator"], watcher.state)
    await watcher.expect("presence")
    assert [frame for frame in watcher.frames if frame["type"] == "chat"] == sample["chat"]
    began = time.monotonic()
    for seat, wire in zip(sample["seats"], await samples.resume(sample), strict=True):
        assert_same_state(seat["state"], wire.state, time.monotonic() - began)


@pytest.mark.parametrize("samples", FOLDERS[1:], indirect=True)
@pytest.mark.parametrize(
    "name", ["dream-duel", "seven-wonders-duel", "splendor-duel", "converted-from-format-1"]
)
async def test_the_moves_after_a_checkpoint_still_lead_to_the_same_position(samples, redis, name):
    """This fails if a change to a game's rules would change a stored match."""
    sample = samples.restore(f"mid-{name}")
    head = field_of(redis, sample["code"], "head", samples.prefix)
    assert head["log_length"] - head["checkpoint_length"] >= 5
    began = time.monotonic()
    wires = await samples.resume(sample)
    for seat, wire in zip(sample["seats"], wires, strict=True):
        assert_same_state(seat["state"], wire.state, time.monotonic() - began)
    await move(*wires)
    await wires[0].ask("resign")
    await assert_verifies(wires[0])


async def test_a_rival_whose_turn_it_was_plays_on(samples):
    (ana,) = await samples.resume(samples.restore("rival"))
    assert ana.state["waiting_for"] == [1]
    while not ana.state["prompt"]:
        await ana.expect("state")
    await ana.act()
    await ana.ask("resign")
    await assert_verifies(ana)
    assert (await ana.ask("offer", what="rematch"))["rematch"]


async def test_a_rematch_keeps_its_seat_for_the_player_it_waits_for(samples, dial):
    earlier, sample = samples.restore("before-rematch"), samples.restore("rematch-waiting")
    assert earlier["spectator"]["rematch"] == sample["code"]
    (ana,) = await samples.resume(sample)
    assert (await try_to_join(await dial(samples.server), sample["code"]))["code"] == "room_full"
    ben = await samples.join(sample, token=earlier["seats"][1]["ticket"]["token"])
    await ana.ask("reveal", entropy=sample["seats"][0]["ticket"]["entropy"])
    await level(ana, ben)
    assert await listed(ana) == [sample["code"]]
    await finish(ana, ben)
    assert sum(ana.state["series"]["wins"]) + ana.state["series"]["draws"] == 2
    await assert_verifies(ben)


async def test_a_clock_runs_on_and_the_chat_counts_on(samples):
    sample = samples.restore("clock-and-chat")
    ana, ben = await samples.resume(sample)
    await ana.send("chat", text="sent again", ref=51)
    assert (await ana.expect("chat", ref=51))["text"] == "line 52"
    assert (await ben.ask("chat", text="new"))["number"] == sample["chat"][-1]["number"] + 1
    before, rng = sum(ana.state["clock"]["remaining"]), Random(0)
    for _ in range(40):
        await move(ana, ben, choose=rng.choice)
    assert (sum(ana.state["clock"]["remaining"]) > before, ana.state["offers"]["draw"]) == (True, [])
    await ana.ask("resign")
    await assert_verifies(ana)


async def test_an_undealt_room_is_dealt_at_the_missing_reveal(samples):
    sample = samples.restore("undealt")
    ana, ben = await samples.resume(sample)
    await ben.ask("reveal", entropy=sample["seats"][1]["ticket"]["entropy"])
    await level(ana, ben)
    assert ana.seated["options"] == {"draft": "pass"}
    await finish(ana, ben)
    await assert_verifies(ana)


async def test_an_invite_that_nobody_had_accepted_still_works(samples):
    sample, entropy = samples.restore("unjoined"), secrets.token_hex(32)
    ben = await samples.join(sample, pledge=pledge_of(entropy))
    (ana,) = await samples.resume(sample)
    await ana.ask("reveal", entropy=sample["seats"][0]["ticket"]["entropy"])
    await ben.ask("reveal", entropy=entropy)
    await level(ana, ben)
    await finish(ana, ben)
    await assert_verifies(ana)


async def test_a_finished_room_gives_the_same_record_and_a_rematch(samples):
    sample = samples.restore("finished")
    assert (await (await samples.watch(sample)).ask("record"))["record"] == sample["record"]
    ana, ben = await samples.resume(sample)
    await ana.ask("offer", what="rematch")
    code = (await ben.ask("offer", what="rematch"))["rematch"]
    assert (await ben.ask("record"))["record"] == sample["record"]
    await ana.sit("join", room=code, token=ana.token)
    assert ana.state["series"] == {"wins": [1, 0], "draws": 0}


async def test_a_draw_offer_that_stood_can_be_accepted(samples):
    wires = await samples.resume(samples.restore("clock-and-chat"))
    (maker,) = wires[0].state["offers"]["draw"]
    # The version before the offer is that of the last move, which formats 1 and 2 did not store.
    taker, moved_at = wires[1 - maker], wires[0].state["version"] - 1
    assert (await taker.ask("offer", what="draw", version=moved_at - 1))["outcome"] is None
    assert (await taker.ask("offer", what="draw", version=moved_at))["outcome"]["reason"] == "agreed"


@pytest.mark.parametrize("samples", FOLDERS[2:], indirect=True)
async def test_an_offer_that_outlasted_its_makers_move_lapses_at_the_opponents(samples):
    ana, ben = await samples.resume(samples.restore("draw-offered"))
    assert ana.state["offers"]["draw"] == [0]
    assert (await ben.act())["offers"]["draw"] == []


@pytest.mark.parametrize("samples", FOLDERS[2:], indirect=True)
async def test_an_aborted_room_gives_the_same_record(samples):
    sample = samples.restore("aborted")
    assert (await (await samples.watch(sample)).ask("record", format=2))["record"] == sample["record"]
    assert verify(parse_record(sample["record"]))
