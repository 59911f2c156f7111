"""Gets a record out of the page's scoresheet, and notes and positions into its storage."""

import json

from playwright.async_api import expect

from duelhall_protocol.records import parse_record
from duelhall_server.records import verify

_WITH_THE_STORE = """(given) => new Promise((resolve, reject) => {
    const request = indexedDB.open("duelhall-STORE", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("STORE");
    request.onsuccess = () => {
        const transaction = request.result.transaction("STORE", "readwrite");
        const store = transaction.objectStore("STORE");
        WORK;
        const [keys, notes] = [store.getAllKeys(), store.getAll()];
        transaction.oncomplete = () => resolve(keys.result.map((key, index) => [key, notes.result[index]]));
        transaction.onabort = reject;
    };
})"""


async def stored_notes(tab, work="", given=None):
    """Each key and note in IndexedDB, after some JavaScript has had its `store` and what is `given`."""
    return await _stored(tab, "notes", work, given)


async def stored_positions(tab, work="", given=None):
    return await _stored(tab, "positions", work, given)


async def _stored(tab, store, work, given):
    return await tab.page.evaluate(_WITH_THE_STORE.replace("STORE", store).replace("WORK", work), given)


async def download(tab):
    """The file that the open scoresheet gives."""
    button = tab.button("Download the record")
    await expect(button).to_be_enabled()
    async with tab.page.expect_download() as started:
        await button.click()
    return await (await started.value).path()


async def downloaded(tab):
    return json.loads((await download(tab)).read_text(encoding="utf-8"))


def finding_on_the_notes(record):
    """What `duelhall verify` says last. It raises unless the record is verified."""
    return verify(parse_record(record))[-1]


async def resign(tab):
    await tab.press("Menu", "Resign", "Resign")
