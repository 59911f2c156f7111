"""Gets a record out of the page's scoresheet, and notes and positions into its storage."""

import json

from playwright.async_api import expect

from duelhall_protocol.records import parse_record
from duelhall_server.records import verify
from tests.support.browser_storage import stored


async def stored_notes(tab, work="", given=None):
    return await stored(tab.page, "notes", work, given)


async def stored_positions(tab, work="", given=None):
    return await stored(tab.page, "positions", work, given)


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
