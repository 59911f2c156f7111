"""How the boards explain themselves: the key, the reference and the tips, and what a takeback leaves."""

import re
from itertools import islice

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session
from duelhall_server.kit import Story, random_match
from tests.support.browsers import link_to
from tests.support.games import GAMES, part
from tests.support.processes import until
from tests.support.staging import CODE, stage

pytestmark = pytest.mark.long

HELP = "Symbols, cards and rules"
SHAPES = """root => [...root.querySelectorAll(
    ".dd-glyph path, .sw-glyph path, .sw-mark path, .sd-sign path, .sd-gem path, .icon path"
)].map(path => path.getAttribute("d"))"""
WORDS = """root => [root.textContent, ...[...root.querySelectorAll("[aria-label], [title]")].flatMap(
    element => [element.ariaLabel, element.title]
)].join(" ")"""
AN_ID = re.compile(r"[a-z]_[a-z]|\d-[a-z]+-[a-z]\b|royal-|deck-\d|undefined|\bnull\b|NaN")
# What the move bar and each piece say, and what is offered, selected or marked.
PICTURE = """board => [...board.querySelectorAll(".move-bar, button")].map(
    part => [part.textContent, part.ariaPressed, { ...part.dataset }]
)"""
KEEP_SOCKET = """{
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) { send.call(window.socket = this, text) };
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Blocked", "SecurityError") }
})"""


def moment_of(game, seed, moves):
    return next(islice(random_match(GAMES[game], seed, style=part(GAMES[game], "census").style), moves, None))


def entry(tab, name):
    return tab.page.locator(".reference li").filter(
        has=tab.page.get_by_role("heading", name=name, exact=True)
    )


def tip(tab):
    return tab.page.get_by_role("complementary", name="Tip")


@pytest.mark.parametrize(
    ("game", "moves", "parts"),
    [
        ("dream-duel", 13, ("places", "powers", "terrains")),
        ("seven-wonders-duel", 42, ("cards", "wonders", "progress_tokens")),
        ("splendor-duel", 155, ("jewels", "royals", "abilities", "tokens")),
    ],
)
async def test_the_key_has_every_symbol_and_the_reference_every_card(
    redis, server, browse, game, moves, parts
):
    tickets = await stage(redis, server, game, moment_of(game, 9, moves).story)
    tab = await (await browse()).take_seat(server, tickets[0])
    board, sheet = tab.page.locator(".board"), tab.page.get_by_role("dialog")
    await tab.press(HELP)
    drawn = set(await board.evaluate(SHAPES))
    assert len(drawn) > 8
    assert drawn <= set(await sheet.evaluate(SHAPES))
    assert await tab.layout_faults() + await tab.axe_faults() == []
    told = await board.evaluate(WORDS) + await sheet.evaluate(WORDS)

    fetched = len(tab.requests)
    await tab.press("All cards")
    catalogue = GAMES[game].catalogue
    firsts = [
        each for each in catalogue.get("cards", {}).values() if each["chain_to"] and not each["chain_from"]
    ]
    await expect(sheet.locator("li")).to_have_count(sum(len(catalogue[name]) for name in parts) + len(firsts))
    assert len(tab.requests) > fetched, "The reference is fetched only when it is opened."
    assert AN_ID.findall(told + await sheet.evaluate(WORDS)) == []
    await tab.page.get_by_label("Seen so far").select_option("Seen")
    await expect(sheet.locator("li[data-is-seen=false]")).to_have_count(0)
    await tab.page.get_by_label("Kind").select_option(index=1)
    await tab.check_looks(("small-phone", "laptop"))


async def test_the_reference_marks_only_what_its_viewer_may_know(redis, server, browse):
    game = GAMES["splendor-duel"]
    moment = moment_of(game.id, 9, 155)
    tickets = await stage(redis, server, game.id, moment.story)
    blind = [sum(each["blind"] for each in player["reserve"]) for player in moment.state["players"]]
    holder = blind.index(max(blind))
    assert blind[holder]
    view = game.view(moment.state, None)
    public = len(game.catalogue["jewels"]) - sum(tier["deck_size"] for tier in view["pyramid"]) - sum(blind)

    player = await (await browse()).take_seat(server, tickets[holder])
    watcher = await browse(link_to(server, CODE))
    await watcher.press("Watch")
    for tab, secrets in ((player, blind[holder]), (watcher, 0)):
        await tab.press("Menu", "All cards")
        await expect(tab.page.locator("li[data-is-seen=true]:has(.sd-face)")).to_have_count(public + secrets)
        await expect(tab.page.get_by_text("In your reserve, in secret.")).to_have_count(secrets)


async def test_the_reference_is_searched_before_the_deal(server, browse, dial):
    ana = await (await dial(server)).sit("create", game="seven-wonders-duel")
    tab = await browse(link_to(server, ana.room))
    await tab.press("Watch", "Rules", "Symbols", "All cards")
    await tab.page.get_by_role("searchbox").fill("  STATUE ")
    await expect(tab.page.locator(".reference h4").first).to_have_text("Statue")
    await expect(entry(tab, "Theater → Statue → Gardens")).to_be_visible()
    await expect(tab.page.locator(".reference-places")).to_have_count(0)
    await tab.page.get_by_label("Colour").select_option("Red")
    await tab.sees("Nothing matches.")
    await tab.press("Show everything")

    await (await dial(server)).sit("join", room=ana.room, name="Ben")
    await expect(entry(tab, "Palace")).to_contain_text("Not dealt yet.")
    await expect(tab.page.get_by_text("On offer in the draft.")).to_have_count(4)


async def test_dream_duel_names_the_claims_and_calls_its_ratings_fictional(redis, server, browse):
    deal = {"first-player": [1], "deck-0": ["forum"], "deck-1": ["quarter"]}
    story = Story({}, deal, [(1, "call height"), (1, "lock quarter"), (0, "lock forum")])
    ana, _ = await stage(redis, server, "dream-duel", story)
    tab = await (await browse()).take_seat(server, ana)
    await tab.sees("Call any rating but Height.")
    await expect(tip(tab)).to_have_count(0)
    await tab.button("Claimed: Leaning Quarter.").click()
    await expect(tab.page.locator(".dd-claimed li")).to_have_text(["Leaning Quarter"])
    await tab.press("Close", "Menu")
    await expect(tab.page.get_by_label("Tips")).to_have_count(0)
    await tab.press("All cards")
    await tab.sees("their ratings are fictional")
    await expect(entry(tab, "Leaning Quarter")).to_contain_text("Ben: 1 claimed, 3 in the hand or deck.")


async def start_against_a_rival(tab, server, title):
    await tab.page.goto(link_to(server))
    await tab.press(f"Play the computer at {title}")
    await tab.page.get_by_label("Your name").fill("Cy")
    await tab.page.get_by_label("Easy").check()
    await tab.press("Start the match")


async def test_a_first_match_against_a_rival_has_a_tip_for_each_kind_of_decision(server, browse):
    tab = await browse()
    await start_against_a_rival(tab, server, "7 Wonders Duel")
    await expect(tip(tab)).to_contain_text("Draft four wonders")
    await expect(tab.page.locator("#app > [data-announcer]")).to_contain_text("Tip: Draft four wonders")
    await tab.page.reload()
    await expect(tip(tab)).to_contain_text("Draft four wonders")
    await tab.press("Got it")
    await tab.page.reload()
    while (state := await tab.state("state.prompt"))["view"]["draft"]:
        await tab.has_drawn(state)
        await expect(tip(tab)).to_have_count(0)
        await tab.play(state["prompt"]["actions"][0])

    await expect(tip(tab)).to_contain_text("Take an uncovered card")
    # Nothing of the board is covered, or pushed out of sight.
    await tab.check_looks(("small-phone", "small-phone-on-its-side", "laptop"))
    await tab.press("No tips")
    await tab.page.reload()
    await tab.press("Menu")
    await expect(tip(tab)).to_have_count(0)
    await tab.page.get_by_label("Tips").check()
    await tab.press("Close")
    await expect(tip(tab)).to_contain_text("Take an uncovered card")


async def test_tips_work_where_storage_is_blocked(server, browse):
    tab = await browse()
    await tab.page.add_init_script(BLOCK_STORAGE)
    await start_against_a_rival(tab, server, "Splendor Duel")
    await expect(tip(tab)).to_contain_text("Take up to three")
    assert await tab.layout_faults() == []
    await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][-1])
    await tab.has_drawn(await tab.state("state.prompt"))
    await expect(tip(tab).filter(has_text="Take up to three")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "story", "verb"),
    [
        ("dream-duel", Story({}, {"first-player": [0]}, []), "call"),
        ("seven-wonders-duel", Story({"draft": "preset"}, {"first-player": [0]}, []), "build"),
        ("splendor-duel", Story({}, {"first-player": [0]}, []), "take"),
    ],
)
async def test_a_takeback_leaves_the_board_as_it_was(redis, server, browse, game, story, verb):
    tickets = await stage(redis, server, game, story)
    tab = await browse(size="laptop", reduced_motion="no-preference")
    await tab.page.add_init_script(KEEP_SOCKET)
    await tab.take_seat(server, tickets[1])
    board = tab.page.locator(".board")
    async with Session(tickets[0]) as ana:
        await expect(tab.page.locator(".player-away")).to_have_count(0)
        before = await board.evaluate(PICTURE)
        await ana.act(next(action for action in ana.prompt["actions"] if action.startswith(verb)))
        await tab.choose((await tab.state("state.prompt"))["prompt"]["actions"][0])
        await ana.offer("takeback")
        await tab.state("state.offers.takeback.length")
        await tab.page.evaluate("socket.send(JSON.stringify({ type: 'offer', what: 'takeback' }))")
        await until(lambda: ana.history[-1].get("kind") == "takeback")
        await tab.has_drawn(ana.state)
        await expect(board.locator(".leaving")).to_have_count(0)
        assert await board.evaluate(PICTURE) == before
        await expect(tab.page.locator(".history s").first).to_contain_text("Ana")
