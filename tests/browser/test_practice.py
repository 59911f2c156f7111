"""Hints, and practice from a position of a review."""

import pytest
from playwright.async_api import expect

from duelhall_protocol.records import Unverifiable, parse_record
from duelhall_server.records import verify
from tests.support.browser_records import downloaded, resign
from tests.support.browser_reviews import at_move, opened_review, resigned_match
from tests.support.browsers import link_to
from tests.support.own_browser import BrowserCommand
from tests.support.staging import CALLED, stage

pytestmark = pytest.mark.long

FIRST_HINT = "Hint, which marks the match as practice"


async def play_the_hint(tab):
    """Confirms the move that has been asked for, with no tap on the board."""
    await tab.sees("Your winning chance is then about")
    hint = await tab.received("hint")
    await tab.page.locator(f'[data-confirm="{hint["action"]}"]').click()
    await tab.state(f"state.answered >= {hint['prompt']}")
    await expect(tab.page.get_by_role("complementary", name="Hint")).to_have_count(0)


async def test_a_hint_asks_first_and_its_match_is_practice_and_still_verified(browse, server):
    tab = await browse(link_to(server))
    await tab.press("Play the computer at Splendor Duel")
    await tab.page.get_by_label("Your name").fill("Cy")
    await tab.page.get_by_label("Easy").check()
    # The notice goes by itself, which may be before a rival that moves first has started.
    await tab.press("Start the match", "Dismiss")
    await tab.has_drawn(await tab.state("state.prompt"))
    await tab.press(FIRST_HINT, "Not now")
    assert "is_practice" not in await tab.state()
    await tab.page.keyboard.press("h")
    await tab.press("Show the hint")
    await tab.sees("Your winning chance is then about")
    await tab.check_looks(["small-phone", "small-phone-on-its-side"])
    await tab.press("Undo the last choice")
    await expect(tab.page.locator("[data-confirm]")).to_have_count(0)
    await tab.press("Hint")
    await play_the_hint(tab)

    await resign(tab)
    await tab.sees("Practice: a hint was taken, so it counts in no score.")
    await tab.sees("Fair play: 7 checks passed")
    assert verify(parse_record(await downloaded(tab)))


async def test_the_page_of_duelhall_solo_plays_on_from_its_review(started, browse, tmp_path):
    solo = started(BrowserCommand(tmp_path / "cy", "solo", "dream-duel", "--rival", "easy"))
    tab = await browse(await solo.opened())
    await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][0])
    await resign(tab)
    await tab.press("Review")
    await opened_review(tab)
    await tab.press("Close", "Play from here", "Start the match")
    await tab.state("!state.outcome && state.prompt")
    await tab.sees("Practice · Dream Duel")


async def test_against_a_person_there_is_no_hint(browse, redis, server):
    tab = await (await browse()).take_seat(server, (await stage(redis, server, "dream-duel", CALLED))[0])
    await tab.page.keyboard.press("h")
    await expect(tab.button("Hint").or_(tab.page.get_by_role("dialog"))).to_have_count(0)


async def test_practice_from_the_second_seat_is_not_verified_and_counts_in_no_score(
    browse, redis, server, dial
):
    ana, _ = await resigned_match(redis, server, dial, "splendor-duel", moves=4)
    tab = await (await browse(size="laptop")).take_seat(server, ana)
    await tab.press("Review")
    move = next(move for move in (await opened_review(tab))["moves"][1:] if move["seat"] == 1)
    for key in ["Home", *["ArrowRight"] * move["step"]]:
        await tab.page.keyboard.press(key)
    await at_move(tab, move)
    await tab.page.keyboard.press("p")
    await tab.sees(f"side from move {move['step'] + 1}")
    await tab.page.get_by_label("Easy").check()
    await tab.press("Start the match")
    state = await tab.state("state.rival_seat === 0 && state.prompt")
    assert [player["name"] for player in state["players"]] == ["Easy rival", "Ana"]
    assert move["action"] in state["prompt"]["actions"]

    await tab.page.go_back()
    await at_move(tab, move)
    await tab.page.go_forward()
    await tab.sees("Practice starts here.")
    await tab.press("Hint")
    await play_the_hint(tab)
    await tab.state("state.prompt")
    await tab.press("Undo your move")
    await tab.sees("Taken back:")
    await resign(tab)
    await tab.sees("Practice: it began from a position, a hint was taken and a move was undone, so it counts")
    await tab.sees("Not verified: practice from a position")
    await expect(tab.page.locator('.check-report li:not([data-result="passed"])')).to_have_count(1)
    with pytest.raises(Unverifiable, match="from a position"):
        verify(parse_record(await downloaded(tab)))
    await tab.press("Leave")
    await tab.sees("You lost · Practice")
    await expect(tab.page.get_by_role("row", name="Ben")).to_have_count(1)
    await expect(tab.page.get_by_role("row", name="Easy rival")).to_have_count(0)
