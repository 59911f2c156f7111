"""What a browser stored of a match: two visits, the second closed with a move not yet in IndexedDB.

The sample is never made again.
"""

import json

import pytest

from tests.support.browser_records import downloaded, finding_on_the_notes, resign, stored_notes
from tests.support.browsers import link_to
from tests.support.samples import STORED, restore

SAMPLE = STORED / "browser-notes-1"


@pytest.mark.long
async def test_notes_of_format_1_are_carried_on_and_verify(browse, redis, server):
    code = restore(redis, SAMPLE / "room.json")["code"]
    storage = json.loads((SAMPLE / "storage.json").read_text(encoding="utf-8"))
    tab = await browse(link_to(server, "healthz"))
    await tab.page.evaluate("(saved) => Object.assign(localStorage, saved) && 0", storage["localStorage"])
    await stored_notes(tab, "for (const [key, note] of given) store.put(note, key)", storage["indexedDB"])

    await tab.page.goto(link_to(server, code))
    await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][0])
    await resign(tab)
    record = await downloaded(tab)
    seen = [note for _, (kind, note) in storage["indexedDB"] if kind == "seen"]
    assert record["witness"]["seen"][: len(seen)] == seen
    assert sorted(move["prompt"] for move in record["witness"]["sent"]) == [1, 2, 3, 4]
    assert "Every view and prompt" in finding_on_the_notes(record)
