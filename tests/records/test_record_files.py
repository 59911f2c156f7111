"""A room's code can recur, so a saved record stands in for a new one only if it is of the very same match."""

import json
from pathlib import Path

import pytest

from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.cli.saves.record_files import save_record
from tests.support.processes import until
from tests.support.sealed import checked, sealed_pair, step

STORED = Path(__file__).parents[1] / "stored"
ORDINARY = json.loads((STORED / "summed-journal" / "record.json").read_text(encoding="utf-8"))


@pytest.fixture
async def two_sealed_records(server):
    records = []
    for _ in range(2):
        async with sealed_pair(server.address) as (ana, _):
            await ana.resign()
            records.append(await ana.record())
    return json.loads(json.dumps(records))


async def test_another_match_of_the_same_name_gets_a_file_of_its_own(tmp_path, two_sealed_records):
    records = [*two_sealed_records, ORDINARY]
    saved = [save_record(tmp_path, "match.json", record) for record in records]
    assert [record for _, record in saved] == records
    assert [json.loads(path.read_text(encoding="utf-8")) for path, _ in saved] == records
    assert [save_record(tmp_path, "match.json", record) for record in records] == saved


async def test_a_seat_that_lost_its_journal_and_resigned_does_not_accuse_the_server(server, tmp_path):
    async with sealed_pair(server.address, folder=tmp_path) as (ana, ben):
        await step(ana, ben)
        unfinished = await Auditor(ana, tmp_path)()
        await ana.close()
        (tmp_path / "ana.sealed").unlink()
        async with checked(ana.ticket, tmp_path / "ana.sealed") as again:
            await again.resign()
            await until(lambda: again.state["outcome"], "the resignation")
            assert not again.sealing.is_sealed
            audit = await Auditor(again, tmp_path)()
    assert audit.finding.endswith("The outcome is only the server's claim.")
    assert audit.record == unfinished.record
    assert json.loads(audit.record.read_text(encoding="utf-8"))["outcome"]["reason"] == "resigned"
