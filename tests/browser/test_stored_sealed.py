"""What a browser stored of a sealed Dream Duel: one clash played, and a lock that the server has not had.

Beside it are the room, the file that the seat was then moved into, and the opponent's ticket and journal. The
samples are never made again.
"""

import json

import pytest

from duelhall_client.library import Ticket
from duelhall_client.library.sealed.journal import Content, SealedJournal
from tests.support.browser_duels import open_file, step, texts_of
from tests.support.browser_sealed import stored_journals
from tests.support.browsers import link_to
from tests.support.processes import until
from tests.support.samples import STORED, restore
from tests.support.sealed import checked

SAMPLE = STORED / "browser-sealed-1"


def sample(name):
    return json.loads((SAMPLE / name).read_text(encoding="utf-8"))


@pytest.mark.long
@pytest.mark.parametrize("source", ["storage", "file"])
async def test_a_sealed_seat_of_format_1_sends_its_lock_and_plays_on(browse, redis, serve, tmp_path, source):
    code = restore(redis, SAMPLE / "room.json", prefix=source)["code"]
    server = serve("--redis-url", redis.url, "--key-prefix", source)
    if source == "storage":
        tab, storage = await browse(link_to(server, "healthz")), sample("storage.json")
        await tab.page.evaluate("(saved) => Object.assign(localStorage, saved) && 0", storage["localStorage"])
        await stored_journals(
            tab.page, "for (const [key, value] of given) store.put(value, key)", storage["indexedDB"]
        )
        await tab.page.goto(link_to(server, code))
    else:
        tab = await browse(link_to(server))
        await open_file(tab, SAMPLE / "seat.json")
        await tab.press("Play here")

    opponent, journal = sample("opponent.json"), sample("seat.json")["sealed_journal"]
    SealedJournal.create(tmp_path / "ana", Content.model_validate(opponent["journal"]))
    ticket = Ticket.model_validate(opponent["ticket"] | {"server": server.address})
    async with checked(ticket, tmp_path / "ana") as ana:
        await until(lambda: journal["outstanding"] in texts_of(ana, 1), "the outstanding lock")
        assert (await step(ana, tab))["view"]["clash"] == 3
        assert any(text.endswith(f" {journal['locks'][-1][0]}") for text in texts_of(ana, 1)[-3:])
