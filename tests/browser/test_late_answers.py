"""Answers that come after the player has gone on to something else."""

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session
from tests.support.browser_duels import sealed_duel
from tests.support.browser_reviews import resigned_match
from tests.support.processes import until
from tests.support.staging import CALLED, stage

pytestmark = pytest.mark.long

TOO_LONG = "On this server a line of chat has up to 10 characters."
HOLD_REQUESTS = """(type) => {
    const [{ send }, held] = [WebSocket.prototype, []];
    WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).type === type) held.push(() => send.call(this, text));
        else send.call(this, text);
    };
    window.release = () => held.splice(0).forEach((go) => go());
}"""
HOLD_WRITES = """() => {
    const { transaction } = IDBDatabase.prototype;
    let isHeld = true;
    IDBDatabase.prototype.transaction = function (...given) {
        const begun = transaction.apply(this, given);
        // A transaction stays open for as long as it has a request.
        const wait = () => isHeld && (begun.objectStore(begun.objectStoreNames[0]).count().onsuccess = wait);
        wait();
        return begun;
    };
    window.release = () => isHeld = false;
}"""


async def test_a_refused_line_of_chat_comes_back_though_its_sheet_was_closed(browse, redis, serve):
    server = serve("--redis-url", redis.url, "--max-chat-length", "10")
    tickets = await stage(redis, server, "dream-duel", CALLED)
    ana = await (await browse()).take_seat(server, tickets[0])
    field = ana.page.get_by_label("Your message")
    await ana.page.evaluate(HOLD_REQUESTS, "chat")
    await ana.press("Chat")
    await field.fill("Good luck to you")
    await ana.press("Send", "Close", "Chat")
    await field.fill("and")
    await ana.page.evaluate("release()")
    await expect(field).to_have_value("Good luck to you and")
    await expect(ana.page.get_by_role("alert")).to_have_text(TOO_LONG)

    await ana.press("Send", "Close")
    await ana.page.evaluate("release()")
    await ana.sees(f"Your line was not sent. {TOO_LONG}")
    await ana.press("Edit")
    await expect(field).to_have_value("Good luck to you and")


async def test_a_proposal_that_is_stored_late_leaves_the_chat_open(browse, redis, server):
    tickets = await stage(redis, server, "dream-duel", CALLED)
    ana = await (await browse()).take_seat(server, tickets[0])
    async with Session(tickets[1]) as ben:
        await ben.resign()
        await ana.page.evaluate(HOLD_REQUESTS, "offer")
        await ana.press("Another game", "Propose it", "Close", "Chat")
        await ana.page.evaluate("release()")
        await until(lambda: ben.state["offers"]["rematch"], "the proposal")
        await ben.say("Gladly")
        await ana.sees("Gladly")
        await expect(ana.page.get_by_label("Your message")).to_be_visible()


async def test_a_seat_that_is_moved_late_can_still_be_saved_again(browse, server):
    async with sealed_duel(browse, server) as (_, bea):
        await bea.page.evaluate(HOLD_WRITES)
        await bea.press("Menu", "Move this seat", "Save the file", "Close")
        await expect(bea.page.get_by_role("dialog")).to_have_count(0)
        async with bea.page.expect_download() as first:
            await bea.page.evaluate("release()")
        await bea.sees("The file now has your seat")
        async with bea.page.expect_download() as second:
            await bea.press("Save it again")
        files = [(await (await each.value).path()).read_text() for each in (first, second)]
        assert files[0] == files[1]
        assert "sealed_journal" in files[0]


@pytest.mark.parametrize(
    ("keys", "step"), [(["End"], 13), (["End", "PageUp"], 3), (["End", "Home", "ArrowRight"], 1)]
)
async def test_keys_pressed_before_a_replay_has_come_take_effect(browse, redis, server, dial, keys, step):
    tickets = await resigned_match(redis, server, dial, "splendor-duel", moves=12)
    ana = await (await browse()).take_seat(server, tickets[0])
    await ana.page.evaluate(HOLD_REQUESTS, "replay")
    await ana.press("Replay")
    await ana.sees("Fetching the moves")
    for key in keys:
        await ana.page.keyboard.press(key)
    await ana.page.wait_for_function("() => release() ?? document.querySelector('.replay .board')")
    await expect(ana.page.locator(".replay .board")).to_have_attribute("data-version", str(step))
