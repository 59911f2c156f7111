"""The record that the page gives verifies an honest match, and never accuses an honest server."""

import hashlib
import json

import pytest

from duelhall_protocol.records import BadRecord, Unverifiable
from tests.support.browser_records import (
    download,
    downloaded,
    finding_on_the_notes,
    resign,
    stored_notes,
)
from tests.support.browsers import link_to
from tests.support.stores import back_up

pytestmark = pytest.mark.long

# Every `open` goes unanswered from then on, and so does every write on a connection that is open.
STALL_THE_DATABASE = """
    IDBFactory.prototype.open = () => ({});
    IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ put() {} }) });
    0"""


@pytest.fixture
async def ana(server, dial):
    """She has opened a room."""
    return await (await dial(server)).sit("create", game="dream-duel")


async def sit_down(tab, server, ana):
    await tab.page.goto(link_to(server, ana.room))
    await tab.sit_down("Bea")
    await ana.expect("state", status="playing")
    return tab


async def play(tab, ana, moves=1, choice=0):
    """Ana moves whenever she can. Returns once the page has drawn her last move."""
    for number in range(moves + 1):
        while ana.state["prompt"]:
            await ana.act()
        state = await tab.state(f"state.version >= {ana.state['version']}")
        await tab.has_drawn(state)
        if number < moves:
            await ana.reach((await tab.play(state["prompt"]["actions"][choice]))["version"])


async def until_stored(tab):
    await tab.page.wait_for_function("() => !Object.keys(localStorage).join().includes(':unstored:0')")


async def take_seat_elsewhere(browse, tab):
    await tab.press("Menu", "Your private seat link", "Show the link")
    link = await tab.page.get_by_role("textbox", name="Your private seat link").input_value()
    await (other := await browse(link)).press("Take your seat")
    await tab.sees("Your seat is open somewhere else")
    return other


async def test_a_match_is_verified_across_a_reload_a_closed_tab_and_two_tabs(browse, server, ana, finished):
    tab = await sit_down(await browse(), server, ana)
    await play(tab, ana)
    await tab.page.reload()
    await play(tab, ana)
    await until_stored(tab)

    second = await browse(link_to(server, ana.room), beside=tab)
    await play(second, ana)
    await until_stored(second)
    await second.page.evaluate(STALL_THE_DATABASE)
    await play(second, ana)
    await second.page.close()

    await tab.press("Play here")
    await play(tab, ana)
    await resign(tab)
    await tab.sees("Fair play: 7 checks passed")
    path = await download(tab)
    output = finished("verifier", "verify", str(path))
    assert "Verified." in output
    assert "Every view and prompt that you were shown was true" in output
    seen = json.loads(path.read_text(encoding="utf-8"))["witness"]["seen"]
    assert [each["since"] for each in seen].count("resumed") == 4


async def test_lost_notes_leave_a_match_unverified(browse, server, ana):
    tab = await sit_down(await browse(), server, ana)
    await play(tab, ana, 2)
    await resign(tab)
    await tab.sees("Fair play: 7 checks passed")
    await until_stored(tab)

    for loss, reason in [
        ("store.delete(given.find(([, [kind]]) => kind === 'sent')[0])", "lost or damaged"),
        ("store.clear()", "this computer has no notes of that moment"),
    ]:
        await stored_notes(tab, loss, await stored_notes(tab))
        await tab.page.reload()
        await tab.sees("not checked")
        with pytest.raises(Unverifiable, match=reason):
            finding_on_the_notes(await downloaded(tab))


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'indexedDB', { get() { throw new DOMException('Blocked') } })",
        "IDBObjectStore.prototype.put = function () { this.transaction.abort() }",
    ],
    ids=["blocked", "full"],
)
async def test_without_a_database_only_the_notes_of_one_visit_verify(browse, server, ana, fault):
    tab = await browse()
    await tab.page.add_init_script(fault)
    await play(await sit_down(tab, server, ana), ana)
    await resign(tab)
    assert "Every view" in finding_on_the_notes(await downloaded(tab))

    await tab.page.reload()
    with pytest.raises(Unverifiable, match="could not all be saved"):
        finding_on_the_notes(await downloaded(tab))


async def test_a_database_that_never_answers_holds_up_neither_play_nor_the_record(browse, server, ana):
    tab = await browse()
    await tab.page.add_init_script(STALL_THE_DATABASE)
    await tab.page.clock.install()
    await play(await sit_down(tab, server, ana), ana)
    await resign(tab)
    await tab.page.wait_for_function("() => received.record")
    for _ in range(2):
        await tab.page.clock.run_for(3_000)
    assert "Every view" in finding_on_the_notes(await downloaded(tab))


async def test_a_seat_that_leaves_by_its_link_and_returns_verifies_in_both_browsers(browse, server, ana):
    first = await sit_down(await browse(), server, ana)
    await play(first, ana)
    second = await take_seat_elsewhere(browse, first)
    await play(second, ana)
    await resign(second)
    assert "What another did in this seat" in finding_on_the_notes(await downloaded(second))

    await first.press("Play here")
    assert "What another did in this seat" in finding_on_the_notes(await downloaded(first))
    await first.page.locator("summary").click()
    await first.sees("Your seat has a link, so you may have done that somewhere else.")


async def test_moves_that_were_lost_and_made_again_elsewhere_accuse_nobody(browse, redis, server, ana, dial):
    first = await sit_down(await browse(), server, ana)
    await play(first, ana, 0)
    restore = back_up(redis, ana.room)
    await play(first, ana, 3)
    second = await take_seat_elsewhere(browse, first)
    await second.state()

    restore()
    ana = await (await dial(server)).sit("join", room=ana.room, token=ana.token)
    # The backup also has the seat's earlier holder.
    await second.press("Play here")
    await second.state(f"state.version === {ana.state['version']}")
    await play(second, ana, 4, choice=-1)
    await ana.ask("resign")
    with pytest.raises(Unverifiable, match="took the match back"):
        finding_on_the_notes(await downloaded(second))

    await first.press("Play here")
    with pytest.raises(Unverifiable, match="took the match back"):
        finding_on_the_notes(await downloaded(first))


async def test_a_rematch_that_was_begun_elsewhere_is_not_verified(browse, server, ana, dial):
    tab = await sit_down(await browse(), server, ana)
    token = await tab.page.evaluate(
        "JSON.parse(Object.entries(localStorage).find(([key]) => key.includes(':seat:'))[1]).ticket.token"
    )
    elsewhere = await (await dial(server)).sit("join", room=ana.room, token=token)
    await elsewhere.ask("resign")
    await elsewhere.ask("offer", what="rematch")
    rematch = (await ana.ask("offer", what="rematch"))["rematch"]
    for wire, name in [(ana, "Ana"), (elsewhere, "Bea")]:
        await wire.sit("join", room=rematch, token=wire.token, name=name)

    await tab.press("Play here", "Go to the rematch")
    await tab.sees("You began this rematch elsewhere")
    await tab.press("Play here")
    await resign(tab)
    await tab.sees("Ana leads the series 2–0.")
    await tab.sees("not checked")
    with pytest.raises(Unverifiable, match="made on another computer"):
        finding_on_the_notes(await downloaded(tab))


async def test_a_server_that_plays_another_move_than_was_sent_is_caught(browse, server, ana):
    def stand_between(page_side):
        server_side, legal = page_side.connect_to_server(), []

        def from_page(message):
            request = json.loads(message)
            server_side.send(json.dumps(request | {"action": legal[-1]} if "action" in request else request))

        def from_server(message):
            if prompt := json.loads(message).get("prompt"):
                legal[:] = prompt["actions"]
            page_side.send(message)

        page_side.on_message(from_page)
        server_side.on_message(from_server)

    tab = await browse()
    await tab.page.route_web_socket("**", stand_between)
    await play(await sit_down(tab, server, ana), ana)
    await resign(tab)
    await tab.sees("Fair play: 1 check failed")
    await tab.sees("which you did not send")
    await tab.check_looks(["small-phone"])
    with pytest.raises(BadRecord, match="which you did not send") as caught:
        finding_on_the_notes(await downloaded(tab))
    assert caught.type is BadRecord


def saved_seat(number, status):
    """The entries in localStorage of a seat with notes. A higher number was saved later."""
    ticket = {"room": f"0000-{number:04}", "name": "Bea", "token": "t", "entropy": "00"}
    seat = {"format": 1, "ticket": ticket, "progress": {"status": status}, "savedAt": number}
    name = f"{ticket['room']}:{hashlib.sha256(b't').hexdigest()[:12]}"
    return {f"duelhall:/:seat:{name}": json.dumps(seat), f"duelhall:/:notes:{name}:place": "{}"}


async def test_notes_go_with_their_seat_and_beyond_a_hundred_seats(browse, server, ana):
    tab, saved = await browse(link_to(server, "healthz")), saved_seat(100, "over")
    for number in range(100):
        saved |= saved_seat(number, "playing")
    await tab.page.evaluate("(saved) => Object.assign(localStorage, saved) && 0", saved)
    names = [key.removeprefix("duelhall:/:seat:") for key in saved if ":seat:" in key]
    keys = [["/", name] for name in [*names, "GONE-0000:0"]] + [["/other-server/", "KEPT-0000:0"]]
    await stored_notes(tab, "for (const key of given) store.put(['asked', 'draw'], [...key, '1', 0])", keys)

    await play(await sit_down(tab, server, ana), ana, 0)
    kept = {ana.room, *(f"0000-{number:04}" for number in range(1, 100))}
    assert {key[1].partition(":")[0] for key, _ in await stored_notes(tab)} == kept | {"KEPT-0000"}
    local = await tab.page.evaluate("Object.keys(localStorage)")
    assert {key.split(":")[3] for key in local if ":notes:" in key} == kept
