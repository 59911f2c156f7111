"""What a sealed match looks like in the page, and each way in which one ends."""

import pytest
from playwright.async_api import expect

from duelhall_client.library import Sealing, Session, Ticket
from tests.support.browser_duels import Tap, confirm, sealed_duel, step, texts_of, until_locking
from tests.support.browser_records import downloaded, finding_on_the_notes, resign
from tests.support.browser_sealed import cover_of, stored_journals
from tests.support.browsers import link_to
from tests.support.processes import until
from tests.support.sealed import checked

pytestmark = pytest.mark.long

SIZES = ("small-phone", "small-phone-on-its-side", "laptop")
# A slow machine must not be taken for a slow opponent, so the page's three seconds of patience never run out.
NOTE_EACH_PICTURE = """() => {
    const after = setTimeout;
    window.setTimeout = (work, wait) => after(work, wait === 3000 ? 600000 : wait);
    const picture = () => [
        document.querySelector(".match-status").textContent,
        document.querySelector(".board").dataset.version,
    ].join();
    window.pictures = [picture()];
    new MutationObserver(() => picture() === pictures.at(-1) || pictures.push(picture()))
        .observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
}"""


async def test_each_move_is_drawn_once_with_its_cards_and_the_codes_agree(browse, server):
    async with sealed_duel(browse, server) as (ana, tab):
        assert await tab.match_code() == ana.sealing.code
        await tab.press("Menu", "Sealed on trust")
        await tab.sees("but not from a changed server or page")
        await tab.sees(f"Match code {ana.sealing.code}")
        await tab.check_looks(SIZES)
        await tab.press("Close")

        await tab.page.evaluate(NOTE_EACH_PICTURE)
        expected = []
        # Two clashes, each of which takes about ten posts.
        for _ in range(6):
            state = await step(ana, tab)
            expected.append(("Your move" if state["prompt"] else "Ana's move") + f",{state['version']}")
        assert (await tab.page.evaluate("pictures"))[1:] == expected
        await tab.press("History")
        history = await tab.page.locator(".history").inner_text()
        assert history.count("Bea locks ") == 2
        assert "Bea locks a card" not in history


async def test_a_card_that_waits_for_an_absent_opponent_says_so(browse, server, tmp_path):
    async with sealed_duel(browse, server, journal=tmp_path / "ana") as (ana, tab):
        actions = await until_locking(ana, tab)
        await ana.act(ana.prompt["actions"][0])
    await tab.page.wait_for_function("() => !received.presence.connected[0]")
    await tab.play(actions[0])
    await tab.sees("The next card needs Ana, who is away.")
    await expect(tab.page.locator(".match-status")).to_have_text("Waiting for a card")
    await tab.check_looks(SIZES)

    async with checked(ana.ticket, tmp_path / "ana"):
        await tab.has_drawn(await tab.state("state.view.clash === 2 && !state.seal.owing.length"))
        await expect(tab.page.get_by_text("Waiting for a card")).to_have_count(0)
        await expect(tab.page.get_by_text("who is away")).to_have_count(0)


async def test_an_offer_is_withdrawn_before_a_move_and_a_draw_leads_to_a_sealed_rematch(browse, server):
    async with sealed_duel(browse, server) as (ana, tab):
        actions = await until_locking(ana, tab)
        await tab.press("Menu", "Offer a draw", "Offer a draw")
        await tab.sees("You have offered a draw.")
        await tab.play(actions[0])
        await until(lambda: texts_of(ana, 1)[-1].startswith("lock "), "the page's lock")
        assert texts_of(ana, 1)[-3:-1] == ["offer draw", "withdraw"]

        await ana.offer("draw")
        await tab.press("Dismiss", "Accept", "Accept the draw")
        await tab.sees("You both agreed to a draw.")
        await tab.sees("Fair play: 4 checks passed")
        await until(lambda: not ana.sealing.match.transcript.referee.seal(1)["yours"], "the closing shares")
        first = await cover_of(tab.page)

        await tab.press("Rematch")
        await ana.offer("rematch")
        code = await until(lambda: ana.state["rematch"], "the rematch")
    async with checked(ana.ticket.to_rematch(code)) as ana:
        await tab.page.wait_for_url(f"**/{code}")
        await tab.page.wait_for_function(f"() => received.seated.room === '{code}'")
        await step(ana, tab)
        assert await tab.match_code() == ana.sealing.code
        assert (await cover_of(tab.page))["secret"] != first["secret"]

        await resign(tab)
        await tab.sees("You resigned.")
        assert "resign" in await until(lambda: ana.state["outcome"] and texts_of(ana, 1), "the resignation")

    await tab.press("Leave", f"Forget Bea’s seat in room {code}", "Forget it")
    await tab.sees("Earlier matches")
    covers = [value for key, value in await stored_journals(tab.page) if len(key) == 2]
    assert [cover["secret"] for cover in covers] == [first["secret"]]


async def test_an_abort_before_the_deal_is_signed(browse, server):
    tap, ticket = Tap(), Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="prefer")
    async with Session(ticket, sealing=Sealing(is_deferred=True)) as ana:
        pass
    tab = await tap.open(browse, link_to(server, ana.ticket.room))
    await tab.sit_down("Bea")
    await tab.sees("Waiting for Ana to connect and help with the shuffle")
    await tab.state("received.posts.length === 1")
    await tab.press("Abort", "Abort")
    await tab.sees("It counts for neither player.")
    await tab.sees("Fair play: 4 checks passed")
    asked = [request for request in tap.sent if request["type"] in ("abort", "post")]
    assert [request.get("text", "")[:5] for request in asked] == ["hello", "abort"]


async def test_an_abort_after_the_deal_is_left_to_the_server(browse, serve, redis):
    server, tap = serve("--redis-url", redis.url, "--abort-seconds", "0"), Tap()
    async with sealed_duel(browse, server, tap=tap) as (_, tab):
        pass
    await tab.press("Abort", "Abort")
    await tab.sees("The server says that the match was aborted.")
    assert "abort" not in tap.posts


async def test_a_timeout_is_shown_as_the_servers_claim_and_discloses_nothing(browse, server):
    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, tab):
        await until_locking(ana, tab)
        posts = tap.posts
        ending = {"status": "over", "outcome": {"winner": 0, "reason": "timeout", "scores": [0, 0]}}
        tap.downstream = lambda frame: frame | ending if frame["type"] == "state" else frame
        await ana.act(ana.prompt["actions"][0])
        await tab.sees("The server says that you ran out of time. No signed post bears that out.")
        await tab.sees("the server did not hand over the record")
        assert tap.posts == posts


async def test_a_seat_with_a_post_outstanding_resigns_unsigned(browse, server):
    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, tab):
        actions = await until_locking(ana, tab)
        tap.lose_posts()
        await confirm(tab, actions[0])
        await until(lambda: tap.posts[-1].startswith("lock "), "the lock")
        await resign(tab)
        await tab.sees("The server says that you resigned.")
        await tab.sees("Fair play: 3 passed, 1 not checked")
        await tab.check_looks(SIZES)
        record = await downloaded(tab)
    assert tap.posts[-1].startswith("lock ")
    assert record["is_claimed"]
    assert record["journal"]["length"] == len(record["posts"])
    assert finding_on_the_notes(record)


async def test_checks_that_cannot_be_loaded_are_not_blamed_on_the_record(browse, server):
    async with sealed_duel(browse, server) as (ana, tab):
        spectator = await browse(link_to(server, ana.ticket.room))
        await spectator.press("Watch")
        await spectator.has_drawn(await step(ana, tab))
        await spectator.page.route("**/assets/*.js", lambda route: route.abort())
        await ana.resign()
        await spectator.sees("Not checked. The part of the page that plays sealed matches could not be")
        await spectator.page.unroute_all()
        await spectator.press("Reload")
        await spectator.sees("Fair play: 3 checks passed")


async def test_a_changed_record_fails_the_pages_checks_and_a_spectator_checks_signatures(browse, server):
    def with_another_link(frame):
        if frame["type"] == "record":
            frame["record"]["posts"][2][1] = f"link {'0' * 64} {'0' * 64}"
        return frame

    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, tab):
        spectator = await browse(link_to(server, ana.ticket.room))
        await spectator.press("Watch")
        await spectator.has_drawn(await step(ana, tab))
        tap.downstream = with_another_link
        await ana.resign()
        await tab.sees("Fair play: 2 checks failed")
        await tab.sees("Post 3 is another.")
        await tab.sees("That post is not signed by its seat")
        await spectator.sees("Fair play: 3 checks passed")
        assert "journal" not in await downloaded(spectator)
