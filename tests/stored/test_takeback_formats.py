"""Room format 5, seat file format 3 and record format 4. The samples are never made again."""

import secrets
import shutil

import pytest

from duelhall_client.library.files import read_json
from duelhall_client.library.saved_seats import read_ticket
from duelhall_protocol.records import parse_record
from duelhall_server.records import verify
from tests.support.samples import STORED, cut_to, restore
from tests.support.sealed import checked, settled, step
from tests.support.wire import level

ROOMS = STORED / "room-format-5"


@pytest.fixture
def restored(redis, serve_here):
    async def put_back(name):
        prefix = secrets.token_hex(4)
        return restore(redis, ROOMS / f"{name}.json", prefix), await serve_here(redis.url, key_prefix=prefix)

    return put_back


@pytest.fixture
def resumed(restored, dial):
    async def resume(name):
        (sample, server), wires = await restored(name), []
        for seat in sample["seats"]:
            wires.append(await (await dial(server)).sit("join", room=sample["code"], token=seat["token"]))
            then, now = seat["state"], wires[-1].state
            if then["clock"]:
                assert now["clock"]["remaining"] == pytest.approx(then["clock"]["remaining"], abs=600)
                then["clock"]["remaining"] = now["clock"]["remaining"]
            assert cut_to(then, now) == then
        return wires

    return resume


async def findings(wire):
    await wire.ask("resign")
    return " ".join(verify(parse_record((await wire.ask("record", format=4))["record"])))


async def test_a_request_that_stood_can_be_agreed_to(resumed):
    wires = await resumed("days-and-takebacks")
    (asker,) = wires[0].state["offers"]["takeback"]
    assert (await wires[1 - asker].ask("offer", what="takeback"))["events"][-1]["moves"] == 2
    await level(*wires)
    assert "drew the top card" in (await wires[asker].ask("offer", what="takeback"))["message"]
    assert "had 9 takebacks" in await findings(wires[0])


async def test_other_terms_that_stood_can_be_accepted(resumed):
    ana, ben = await resumed("other-terms")
    code = (await ben.ask("offer", what="rematch", **ben.state["offers"]["terms"][0]))["rematch"]
    peeked = await ana.ask("peek", room=code)
    assert (peeked["options"], peeked["clock"]["days"]) == ({"draft": "pass"}, 2)


async def test_a_practice_match_can_be_undone_further(resumed):
    (ana,) = await resumed("practice")
    await ana.ask("offer", what="takeback")
    assert "practice: it had 2 takebacks" in await findings(ana)


async def test_a_sealed_request_that_stood_can_be_agreed_to(restored, tmp_path):
    sample, server = await restored("sealed/room")
    folder = shutil.copytree(ROOMS / "sealed", tmp_path / "seats")
    tickets = [read_ticket(folder / f"seat-{seat}.json").changed(server=server.address) for seat in (0, 1)]
    assert (tickets[0].format, tickets[0].clock.days) == (3, 3)
    async with (
        checked(tickets[0], folder / "seat-0.sealed") as ana,
        checked(tickets[1], folder / "seat-1.sealed") as ben,
    ):
        (asker,) = sample["spectator"]["offers"]["takeback"]
        await (ana, ben)[1 - asker].offer("takeback")
        await settled(ana, ben)
        assert (await step(ana, ben)).seat == asker
        await ana.resign()
        assert "had 7 takebacks" in " ".join(verify(parse_record(await ana.record())))


@pytest.mark.parametrize("name", ["ordinary", "practice", "sealed"])
def test_a_record_verifies(name):
    record = parse_record(read_json(STORED / "record-format-4" / f"{name}.json"))
    assert (record.format, "takeback" in " ".join(verify(record))) == (4, True)
