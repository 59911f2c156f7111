"""What a release stored and said. The samples are never made again: a new format adds a folder of its own."""

import asyncio
import json
import re
import shutil
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.library import Session, Witness
from duelhall_client.library.files import read_json
from duelhall_client.library.saved_seats import read_ticket
from duelhall_protocol.records import parse_record
from duelhall_server.records import verify
from tests.support.processes import until
from tests.support.samples import cut_to, restore
from tests.support.wire import level

RELEASE = Path(__file__).parent / "release-0.1"
GAMES = ["dream-duel", "seven-wonders-duel", "splendor-duel"]


async def play_out(session):
    rng = Random(0)
    async for prompt in session.turns():
        eager = [action for action in prompt["actions"] if action.startswith("buy")]
        await session.act(rng.choice(eager or prompt["actions"]))


@pytest.mark.parametrize("game", GAMES)
async def test_a_stored_room_and_its_seats_play_on_to_a_verified_end(server, redis, tmp_path, game):
    then = restore(redis, RELEASE / game / "room.json")["state"]
    tickets = [
        read_ticket(RELEASE / game / f"seat-{seat}.json").changed(server=server.address) for seat in (0, 1)
    ]
    witness = Witness(shutil.copyfile(RELEASE / game / "seat-0.journal", tmp_path / "journal"))
    assert witness.notes["sent"]
    async with Session(tickets[0], witness=witness) as ana:
        now = ana.state | {"events": ana.history, "ref": None}
        assert cut_to(then, now) == then
        await until(lambda: [line["text"] for line in ana.chat] == ["good luck"])
        async with Session(tickets[1]) as ben:
            await asyncio.gather(play_out(ana), play_out(ben))
        audit = await Auditor(ana, tmp_path)()
    assert audit.is_sound, audit.finding


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_record_verifies(game):
    assert "Every view and prompt" in verify(parse_record(read_json(RELEASE / game / "record.json")))[-1]


def test_an_exported_seat_imports(finished, tmp_path):
    assert "Dream Duel as Ana against Bèn 李" in finished(
        "ana", "seat", "import", RELEASE / "exported-seat.json"
    )
    (journal,) = tmp_path.glob("ana/seats/*.journal")
    assert Witness(journal).notes == read_json(RELEASE / "exported-seat.json")["notes"]


@pytest.mark.parametrize("codec", ["json", "msgpack"])
async def test_a_version_1_conversation_gets_the_same_answers(server, redis, dial, codec):
    # The room is there already, since that is the only way to fix the server's share of the deal.
    restore(redis, RELEASE / "conversation-room.json")
    wires = {who: await dial(server, codec) for who in ("ana", "ben", "cat")}
    for line in (RELEASE / "conversation.jsonl").read_text(encoding="utf-8").splitlines():
        turn = json.loads(line)
        wire, request = wires[turn["from"]], turn["request"]
        answer = await wire.ask(request.pop("type"), **request)
        assert cut_to(turn["answer"], answer) == turn["answer"]
        if answer["type"] == "seated":
            await wire.expect("state")
        await level(*(each for each in wires.values() if each.state))
    assert wires["ana"].state["rematch"]


def test_the_names_that_are_promised_are_just_those_that_are_exported():
    page = (Path(__file__).parents[2] / "docs" / "compatibility.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(duelhall_[\w.]+)` \| (.*)", page, re.MULTILINE)
    assert len(rows) == 6
    for name, row in rows:
        module, promised = import_module(name), set(re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", row)))
        assert promised <= set(dir(module))
        assert promised == set(getattr(module, "__all__", promised))
