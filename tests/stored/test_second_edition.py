"""Dream Duel's second edition, whose cards can never change. The samples are never made again."""

import secrets
import shutil
from random import Random

import pytest

from duelhall_client.library.files import read_json
from duelhall_client.library.saved_seats import read_ticket
from duelhall_protocol.records import BadRecord, parse_record
from duelhall_server.records import verify
from tests.support.samples import STORED, cut_to, restore
from tests.support.sealed import checked, play_out, settled
from tests.support.wire import finish

SAMPLES = STORED / "second-edition"
SECOND = {"edition": "2"}


@pytest.fixture
def restored(redis, serve_here):
    async def put_back(name):
        prefix = secrets.token_hex(4)
        return restore(redis, SAMPLES / name, prefix), await serve_here(redis.url, key_prefix=prefix)

    return put_back


async def test_a_room_has_the_same_cards_and_plays_to_its_end(restored, dial):
    (sample, server), wires = await restored("room.json"), []
    for seat in sample["seats"]:
        wires.append(wire := await (await dial(server)).sit("join", room=sample["code"], token=seat["token"]))
        assert cut_to(seat["state"], wire.state) == seat["state"]
        assert (wire.seated["options"], wire.seated["catalogue"]) == (SECOND, sample["catalogue"])
    await finish(*wires)
    assert verify(parse_record((await wires[0].ask("record"))["record"]))


async def test_a_sealed_room_plays_to_its_end(restored, tmp_path):
    _, server = await restored("sealed/room.json")
    folder = shutil.copytree(SAMPLES / "sealed", tmp_path / "seats")
    tickets = [read_ticket(folder / f"seat-{seat}.json").changed(server=server.address) for seat in (0, 1)]
    async with (
        checked(tickets[0], folder / "seat-0.sealed") as ana,
        checked(tickets[1], folder / "seat-1.sealed") as ben,
    ):
        await settled(ana, ben)
        assert (ana.sealing.is_sealed, ana.seated["options"]) == (True, SECOND)
        await play_out(Random(0), ana, ben)
        assert verify(parse_record(await ana.record()))


@pytest.mark.parametrize("name", ["ordinary", "sealed"])
def test_a_record_verifies_only_as_the_second_edition(name):
    fields = read_json(SAMPLES / f"{name}.json")
    assert (fields["options"], bool(verify(parse_record(fields)))) == (SECOND, True)
    with pytest.raises(BadRecord):
        verify(parse_record(fields | {"options": {}}))
