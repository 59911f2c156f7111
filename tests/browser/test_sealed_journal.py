"""The journal's five rules, in a real browser's storage."""

import json

import pytest
from playwright.async_api import expect

from duelhall_client.library import Ticket
from duelhall_protocol.seat_links import find_seat_link
from tests.support.browser_duels import (
    Tap,
    confirm,
    level,
    open_file,
    sealed_duel,
    step,
    texts_of,
    until_locking,
)
from tests.support.browser_records import resign, stored_positions
from tests.support.browser_sealed import cover_of, stored_journals
from tests.support.browsers import link_to
from tests.support.processes import until
from tests.support.sealed import checked
from tests.support.stores import back_up

pytestmark = pytest.mark.long

SIZES = ("small-phone", "small-phone-on-its-side", "laptop")
# A full disk shows as a transaction that is aborted.
FILL_THE_DISK = (
    "IDBObjectStore.prototype.put = function (_, key) { key.length === 2 && this.transaction.abort() }; 0"
)
NOTE_WHAT_IS_ON_THE_DISK = """() => {
    window.early = [];
    let onDisk = null;
    const { transaction } = IDBDatabase.prototype;
    const [put, send] = [IDBObjectStore.prototype.put, WebSocket.prototype.send];
    IDBDatabase.prototype.transaction = function (...given) {
        const begun = transaction.apply(this, given);
        if (begun.durability === "strict") {
            begun.addEventListener("complete", () => onDisk = begun.cover ?? onDisk);
        }
        return begun;
    };
    IDBObjectStore.prototype.put = function (value, key) {
        if (key.length === 2) this.transaction.cover = value;
        return put.call(this, value, key);
    };
    WebSocket.prototype.send = function (data) {
        const { type, text, after } = JSON.parse(data);
        if (type === "post") early.push(onDisk?.outstanding !== text || onDisk.length !== after);
        send.call(this, data);
    };
}"""


def locks_in(texts):
    return [text for text in texts if text.startswith("lock ")]


async def test_each_post_is_on_the_disk_with_all_before_it_when_it_is_sent(browse, server):
    async with sealed_duel(browse, server) as (ana, tab):
        await tab.page.evaluate(NOTE_WHAT_IS_ON_THE_DISK)
        for _ in range(3):
            await step(ana, tab)
        early = await tab.page.evaluate("early")
    assert len(early) >= 3
    assert not any(early)


async def test_a_lock_outlasts_a_reload_and_is_signed_again_when_it_is_overtaken(browse, server):
    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, tab):
        action = (await until_locking(ana, tab))[-1]
        tap.lose_posts()
        await confirm(tab, action)
        await until(lambda: locks_in(tap.posts), "the lock")
        await tab.page.reload()
        await until(lambda: len(locks_in(tap.posts)) == 2, "the lock again")
        await tab.page.locator(".dd-table [data-choice]").first.click()
        await expect(tab.page.locator("[data-confirm]")).to_have_count(0)

        tap.mend()
        await ana.act(ana.prompt["actions"][0])
        await until(lambda: ana.state["view"]["clash"] == 2, "the reveal")
        assert len(set(locks_in(tap.posts))) == 1
        assert [text.split(" ", 2)[2] for text in texts_of(ana, 1) if text.startswith("open ")] == [action]

        await tab.play((await until_locking(ana, tab))[0])
        await tab.page.locator(".match-status", has_text="Ana's move").wait_for()
        before = await tab.page.locator(".dd-table").aria_snapshot()
        await tab.page.reload()
        await level(ana, tab)
        assert await tab.page.locator(".dd-table").aria_snapshot() == before
        assert (await step(ana, tab))["view"]["clash"] == 3


async def test_a_tab_that_has_not_heard_of_a_second_one_signs_nothing(browse, server):
    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, first):
        assert not await first.page.evaluate("'locks' in navigator")
        actions = await until_locking(ana, first)
        await first.choose(actions[0])
        tap.cut_off(ana.ticket.room)
        second = await browse(link_to(server, ana.ticket.room), beside=first)
        await second.play(actions[-1])

        await first.page.locator("[data-confirm]").click()
        await first.sees("Your seat is open somewhere else")
        assert locks_in(tap.posts) == []

        tap.mend()
        await first.press("Play here")
        await second.sees("Your seat is open somewhere else")
        assert (await step(ana, first))["view"]["clash"] == 2
        assert any(text.endswith(f" {actions[-1]}") for text in texts_of(ana, 1))


async def test_both_seats_lost_posts_are_sent_again_with_no_step_back(browse, redis, server, tmp_path):
    tap = Tap()
    async with sealed_duel(browse, server, tap=tap, journal=tmp_path / "ana") as (ana, tab):
        restore = back_up(redis, ana.ticket.room)
        for _ in range(3):
            before = await step(ana, tab)
        posts = ana.sealing.match.transcript.posts
    await tab.page.wait_for_function("() => !received.presence.connected[0]")
    sent = len(tap.posts)
    restore()
    await tap.drop()
    await until(lambda: tap.posts[sent:][-1:] == [posts[-1].text], "the last lost post")
    after = await tab.state(f"received.sockets > 2 && received.posts.length === {len(posts)}")
    assert after["view"] == before["view"]
    assert {post.seat for post in posts if post.text in tap.posts[sent:]} == {0, 1}
    await expect(tab.page.get_by_text("The server has lost the last moves")).to_have_count(0)

    async with checked(ana.ticket, tmp_path / "ana") as ana:
        await step(ana, tab)


def forge(post):
    post[1] = f"lock {'0' * 64}"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda seal: forge(seal["posts"][0]), "That post is not signed by its seat"),
        (lambda seal: seal.update(after=seal["after"] - 1), "is not the one that this seat accepted before"),
        (lambda seal: seal.update(after=seal["after"] + 1), "has left out some of the match's posts"),
        (lambda seal: seal.update(duties=["share nothing#1"]), "does not fit the match's posts"),
    ],
    ids=["forged", "conflicting", "skipped", "senseless"],
)
async def test_a_state_that_does_not_extend_the_journal_stops_the_seat(browse, server, change, words):
    def lie(frame):
        if frame.get("seal", {}).get("posts"):
            change(frame["seal"])
        return frame

    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, tab):
        await until_locking(ana, tab)
        posts, tap.downstream = tap.posts, lie
        await ana.act(ana.prompt["actions"][0])
        await tab.sees(words)
        await expect(tab.page.locator(".match-status")).to_have_text("Cannot play here")
        assert tap.posts == posts


async def test_a_journal_that_is_old_damaged_or_lost_stops_the_seat_which_can_watch_and_resign(
    browse, server
):
    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, tab):
        await until_locking(ana, tab)
        older = await stored_journals(tab.page)
        await step(ana, tab)
        posts, put_back = tap.posts, "store.clear(); for (const [key, value] of given) store.put(value, key)"
        for stored, words in [
            (older, "it has been played from another copy"),
            (older[:-1], "is damaged"),
            ([], "secret is not in this browser"),
        ]:
            await stored_journals(tab.page, put_back, stored)
            await tab.page.reload()
            await tab.sees(words)
        await tab.check_looks(SIZES)
        assert await stored_journals(tab.page) == []

        await tab.press("Watch")
        await ana.act(ana.prompt["actions"][0])
        await tab.has_drawn(ana.state)
        await expect(tab.page.get_by_role("region", name="Your hand")).to_have_count(0)
        await resign(tab)
        await tab.sees("The server says that you resigned.")
        await tab.sees("Fair play: 2 passed, 2 not checked")
    assert tap.posts == posts


async def test_a_journal_that_cannot_be_written_sends_nothing_and_goes_on_once_it_can(browse, server):
    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, tab):
        actions = await until_locking(ana, tab)
        await tab.choose(actions[0])
        await tab.page.evaluate(FILL_THE_DISK)
        await tab.page.locator("[data-confirm]").click()
        await tab.sees("Its storage is full or blocked.")
        await tab.sees("You can still watch and resign.")
        assert locks_in(tap.posts) == []
        await tab.page.reload()
        await tab.play(actions[-1])


@pytest.mark.parametrize(
    ("game", "options"),
    [("dream-duel", {}), ("seven-wonders-duel", {"draft": "pass"}), ("splendor-duel", {})],
)
async def test_a_sealed_seats_link_has_only_its_token(browse, server, game, options):
    async with sealed_duel(browse, server, game, options=options) as (ana, tab):
        if game == "splendor-duel":
            state = await (step(ana, tab) if ana.prompt else level(ana, tab))
            await tab.play(next(action for action in state["prompt"]["actions"] if action.endswith("deck-1")))
            await until(lambda: ana.prompt, "the blind reserve")
        await tab.press("Menu", "Your private seat link")
        await tab.sees("Whoever has it can watch, and resign for you")
        await tab.press("Show the link")
        await tab.check_looks(SIZES[:1])
        link = await tab.page.get_by_role("textbox", name="Your private seat link").input_value()
        seat = find_seat_link(link).seat
        assert (seat.entropy, seat.pledges, seat.is_pledged_elsewhere) == ("0" * 64, None, True)

        other = await browse(link)
        await other.sees("The link alone can watch and resign.")
        await other.press("Take your seat")
        await other.sees("secret is not in this browser")
        await other.press("Watch")
        await other.check_looks(SIZES[:1])
        assert await stored_journals(other.page) == []

        await tab.page.goto(link)
        await tab.press("Take your seat")
        await other.sees("Your seat is open somewhere else")
        for _ in range(2):
            await step(ana, tab)


async def move_out(tab, path):
    await tab.press("Menu", "Move this seat")
    await tab.check_looks(SIZES[:1])
    async with tab.page.expect_download() as started:
        await tab.press("Save the file")
    await (await started.value).save_as(path)
    await tab.sees("Never play from an older copy")
    await tab.check_looks(SIZES[:1])
    assert await stored_journals(tab.page) == []


async def test_a_seat_moves_to_another_browser_with_its_outstanding_lock(browse, server, tmp_path):
    tap, path, bad = Tap(), tmp_path / "seat.json", tmp_path / "bad.json"
    async with sealed_duel(browse, server, tap=tap) as (ana, first):
        action = (await until_locking(ana, first))[-1]
        tap.lose_posts()
        await confirm(first, action)
        [lock] = await until(lambda: locks_in(tap.posts), "the lock")
        await move_out(first, path)

        second, fields = await browse(link_to(server)), json.loads(path.read_text())
        unsigned = fields["sealed_journal"] | {"posts": [[0, "resign", "00"]]}
        for text, words in [
            ("a shopping list", "That is not a seat's file"),
            (json.dumps(fields | {"sealed_journal": unsigned}), "or it is damaged"),
            (json.dumps(fields | {"format": 4}), "saved by a newer Duelhall"),
            (json.dumps(fields | {"token": "t" * 40}), "does not know that seat"),
        ]:
            bad.write_text(text)
            await open_file(second, bad)
            await second.sees(words)
            await second.press("Close")
        await open_file(second, path)
        await second.press("Play here")
        await until(lambda: locks_in(texts_of(ana, 1)) == [lock], "the same lock")
        # A page that has had no answer for eight seconds connects again, and repeats its post.
        assert set(locks_in(tap.posts)) == {lock}
        assert (await step(ana, second))["view"]["clash"] == 2

        await second.page.goto(link_to(server))
        await open_file(second, path)
        await second.press("Play here")
        assert (await cover_of_when_seated(second))["length"] > len(fields["sealed_journal"]["posts"])
        await step(ana, second)


async def cover_of_when_seated(tab):
    await tab.page.locator(".board").wait_for()
    return await cover_of(tab.page)


async def test_a_seat_moves_from_a_terminal_with_a_warning_and_back(browse, server, run, finished, tmp_path):
    there, back = tmp_path / "there.json", tmp_path / "back.json"
    async with checked(Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="prefer")) as ana:
        room = ana.ticket.room
        terminal = run("bea", "join", f"{server.address}/{room}", "--name", "Bea")
        await until(lambda: ana.state["view"] and not ana.state["seal"]["owing"], "the deal")
        terminal.kill()
        finished("bea", "seat", "export", room, "--to", there)
        offered = [{"game": "splendor-duel", "options": {}, "clock": {"days": 3}, "sealed": False}]
        there.write_text(json.dumps(json.loads(there.read_text()) | {"format": 3, "terms_offered": offered}))

        tab = await browse(link_to(server))
        await open_file(tab, there)
        await tab.sees("a host who has changed the server or the page could see your cards")
        await tab.check_looks(SIZES)
        await tab.press("Play here")
        await tab.play((await until_locking(ana, tab))[0])
        await move_out(tab, back)
        fields = json.loads(back.read_text())
        assert (fields["mode"], fields["server"]) == ("trusting", link_to(server).replace("http", "ws"))
        assert fields["terms_offered"] == offered
        assert await stored_positions(tab) == []

        # Only the browser knows that name.
        finished("bea", "seat", "import", back, "--server", server.address)
        run("bea", "resume", room)
        await ana.act(ana.prompt["actions"][0])
        await until(lambda: ana.state["view"]["clash"] == 2, "the terminal to open the page's lock")
