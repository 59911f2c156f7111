"""The page says what a player will get, and holds the server to their choice."""

import pytest
from playwright.async_api import expect

from duelhall_client.library import DuelhallError, Session, Ticket
from tests.support.browser_duels import Tap, sealed_duel, step
from tests.support.browser_records import downloaded, finding_on_the_notes, resign
from tests.support.browser_sealed import stored_journals
from tests.support.browsers import link_to
from tests.support.processes import until
from tests.support.sealed import checked

pytestmark = pytest.mark.long

SIZES = ("small-phone", "small-phone-on-its-side", "laptop")
WARNING = "Whoever runs this server could see your cards."
SAVED_MODES = """Object.entries(localStorage).filter(([key]) => key.includes(":seat:"))
    .map(([, text]) => JSON.parse(text).ticket.mode ?? null)"""


def host(server, **wish):
    return checked(Ticket.to_create(server.address, "dream-duel", name="Ana", **wish))


def without_the_wish(request):
    return {name: value for name, value in request.items() if name != "sealed"}


def deals_in(tap):
    return [request["type"] for request in tap.sent if request["type"] in ("reveal", "act", "post")]


async def test_a_downgrade_after_a_sealed_invitation_waits_for_a_tap(browse, server):
    tap = Tap()
    async with host(server, sealed="prefer") as ana:
        tab = await tap.open(browse, link_to(server, ana.ticket.room))
        await tab.sees("A sealed match lives in this browser. In a browser, sealing hides your cards")
        await expect(tab.page.get_by_text(WARNING)).to_have_count(0)
        await tab.check_looks(SIZES)
        tap.upstream = without_the_wish
        await tab.sit_down("Bea")
        await tab.sees(WARNING)
        await tab.check_looks(SIZES)
        await tab.page.reload()
        await tab.sees("This match is not sealed")
        assert deals_in(tap) == []
        assert await tab.page.evaluate(SAVED_MODES) == [None]

        await tab.press("Play anyway")
        await tab.state("state.view")
        tap.downstream = lambda frame: frame | {"is_sealed": True}
        await tab.page.reload()
        await expect(tab.page.locator(".match-title")).to_have_text("Not sealed · Dream Duel")
        assert await tab.page.evaluate(SAVED_MODES) == ["ordinary"]
        await resign(tab)
        await tab.sees(WARNING)
        record = await downloaded(tab)
        assert record["witness"]["is_fallback"]
        assert finding_on_the_notes(record)


async def test_an_ordinary_invitation_warns_and_its_match_never_becomes_sealed(browse, server):
    tap = Tap()
    async with host(server) as ana:
        tab = await tap.open(browse, link_to(server, ana.ticket.room))
        await tab.sees(WARNING)
        await expect(tab.page.get_by_text("Sealed on trust")).to_have_count(0)
        await tab.sit_down("Bea")
        await expect(tab.page.locator(".match-title")).to_have_text("Not sealed · Dream Duel")
        await tab.state("state.view")

        seal = {"rules": 1, "after": 0, "posts": [], "duties": ["hello"], "owing": [1], "decks": {}}
        tap.downstream = lambda frame: frame | {"seal": seal} if frame["type"] == "state" else frame
        await tab.page.reload()
        await tab.sees("The server now runs this ordinary match as a sealed one.")
        assert deals_in(tap) == ["reveal"]


async def test_a_sealed_match_never_becomes_ordinary_and_nor_does_its_rematch(browse, server):
    def as_ordinary(frame):
        if frame["type"] != "state":
            return frame
        ordinary = {name: value for name, value in frame.items() if name not in ("seal", "is_sealed")}
        return ordinary | {"unrevealed": [0, 1]}

    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, tab):
        tap.downstream = as_ordinary
        await tab.page.reload()
        await tab.sees("The server now runs this sealed match as an ordinary one.")
        tap.downstream = lambda frame: frame | {"options": {"hand": "6"}}
        await tab.page.reload()
        await tab.sees("or other options, than this seat began with.")
        tap.mend()
        await tab.page.reload()
        await ana.resign()
        await tab.press("Rematch")
        await ana.offer("rematch")
        code = await until(lambda: ana.state["rematch"], "the rematch")
        await tab.sees("Waiting for your opponent to join the rematch")
    tap.downstream, posts = as_ordinary, tap.posts
    async with checked(ana.ticket.to_rematch(code)):
        await tab.sees("This seat requires a sealed match, so you have not been dealt in.")
    await expect(tab.button("Play anyway")).to_have_count(0)
    assert tap.posts == posts
    assert "reveal" not in deals_in(tap)


async def new_room(browse, server, *, is_sealed):
    tab = await browse(link_to(server))
    await tab.page.get_by_role("button", name="friend").first.click()
    await tab.page.get_by_label("Your name").fill("Bea")
    await tab.sees(WARNING)
    if is_sealed:
        await tab.page.get_by_label("Seal the match").check()
        await tab.sees("but not from a changed server or page")
        await tab.check_looks(SIZES)
    await tab.press("Open the room")
    await tab.sees("Send this link to a friend")
    return tab, f"{server.address}/{tab.page.url.rpartition('/')[2]}"


async def test_a_room_from_the_front_page_is_ordinary_unless_it_is_asked_to_be_sealed(browse, server):
    tab, invite = await new_room(browse, server, is_sealed=False)
    async with checked(Ticket.to_join(invite, name="Ana", sealed="prefer")) as ana:
        await tab.has_drawn(await tab.state("state.view"))
        assert ana.sealing.mode == "ordinary"
        await expect(tab.page.locator(".match-title")).to_have_text("Dream Duel")

    tab, invite = await new_room(browse, server, is_sealed=True)
    with pytest.raises(DuelhallError, match="requires a sealed match"):
        async with Session(Ticket.to_join(invite, name="Cy")):
            pass
    async with checked(Ticket.to_join(invite, name="Ana", sealed="require")) as ana:
        await step(ana, tab)
        assert await tab.match_code() == ana.sealing.code


async def test_a_browser_that_saves_nothing_is_told_that_it_gets_an_ordinary_match(browse, server):
    async with host(server, sealed="prefer") as ana:
        tab = await browse()
        await tab.page.add_init_script("Storage.prototype.setItem = () => { throw new Error() }")
        await tab.page.goto(link_to(server, ana.ticket.room))
        await tab.sees(f"so the match cannot be sealed. {WARNING}")
        await tab.sit_down("Bea")
        assert "seal" not in await tab.state("state.view")
        assert await stored_journals(tab.page) == []
