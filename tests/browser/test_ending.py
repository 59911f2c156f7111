"""The scoresheet and the replay."""

import json

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session
from duelhall_server.kit import Story, random_match
from tests.support import long_history
from tests.support.browser_records import downloaded, finding_on_the_notes, resign
from tests.support.browsers import link_to
from tests.support.games import GAMES
from tests.support.staging import CALLED, CODE, shuffle_of, stage

pytestmark = pytest.mark.long

NAMES = ("Ana", "<b>Bartholomew Featherstonehaugh III</b>")


async def at_step(tab, step, place):
    await tab.page.locator(f'.replay main[aria-busy="false"] .board[data-version="{step}"]').wait_for()
    await expect(tab.page.get_by_role("slider")).to_have_attribute("aria-valuetext", place)


async def test_a_player_reads_the_result_and_steps_through_the_match(browse, redis, server):
    *_, last = random_match(GAMES["dream-duel"], 1, shuffle=shuffle_of(1))
    outcome, moves = last.room.outcome, len(last.story.moves)
    tickets = await stage(redis, server, "dream-duel", Story(moves=last.story.moves), seed=1, names=NAMES)
    tab = await (await browse()).take_seat(server, tickets[outcome["winner"]])
    sheet = tab.page.get_by_role("dialog", name="You win")
    await expect(sheet.get_by_role("columnheader")).to_have_text(["You", NAMES[1 - outcome["winner"]]])
    scores = sorted(outcome["scores"], reverse=True)
    await expect(sheet.get_by_role("row").last.get_by_role("cell")).to_have_text(list(map(str, scores)))
    for column, claims in enumerate(scores, start=2):
        await expect(sheet.locator(f"td:nth-child({column})", has_text=", won")).to_have_count(claims)
    await tab.sees("Fair play:")
    await expect(sheet.get_by_role("row").nth(-2)).to_be_in_viewport(ratio=0.9)
    await tab.check_looks(["small-phone", "small-phone-on-its-side"])
    await tab.page.locator("summary").click()
    await expect(sheet.get_by_role("row")).to_have_count(2)
    assert not any("replay_screen" in url for url in tab.requests)

    await tab.press("Replay")
    await at_step(tab, 0, "The deal")
    for key, step in [("ArrowLeft", 0), ("End", moves), ("ArrowRight", moves), ("ArrowLeft", moves - 1)]:
        await tab.page.keyboard.press(key)
        await at_step(tab, step, f"Move {step} of {moves}" if step else "The deal")
    await tab.page.get_by_role("slider").fill("4")
    await tab.page.get_by_role("slider").press("ArrowLeft")
    await tab.press("Next step", "Previous step", "Previous step")
    await at_step(tab, 2, f"Move 2 of {moves}")
    await tab.check_looks(["small-phone", "small-phone-on-its-side", "laptop"])

    locker = last.story.moves[1][0]
    for viewer, secrets in [(str(locker), 1), (str(1 - locker), 0), ("", 0)]:
        await tab.page.get_by_role("combobox", name="Whose view").select_option(viewer)
        await at_step(tab, 2, f"Move 2 of {moves}")
        await tab.press("What happened")
        await expect(tab.page.locator("[aria-current=step] h3")).to_have_text(f"Move 2 of {moves}")
        await expect(tab.page.locator("[aria-current=step] .only-you")).to_have_count(secrets)
        await expect(tab.page.locator("[aria-current=step]")).to_contain_text(
            ". (secret)" if secrets else "locks a card."
        )
        await tab.press("Close")
    await tab.page.keyboard.press("Home")
    await at_step(tab, 0, "The deal")
    await tab.page.keyboard.press("Escape")
    await expect(sheet).to_be_visible()

    await tab.page.go_forward()
    await at_step(tab, 0, "The deal")
    await tab.page.go_back()
    await tab.press("Replay")
    await at_step(tab, 0, "The deal")
    async with Session(tickets[1 - outcome["winner"]]) as loser:
        await loser.offer("rematch")
    await tab.sees("offers a rematch.")
    await tab.press("Answer")
    await expect(tab.button("Accept the rematch")).to_be_visible()


async def test_a_spectator_gets_the_record_and_the_end_of_a_long_match(browse, redis, server, dial):
    await long_history.stage_long_match(redis, 1100)
    player = await (await dial(server)).sit("join", room=long_history.CODE, token=long_history.TOKENS[0])
    await player.ask("resign")
    tab = await browse(link_to(server, long_history.CODE))
    await tab.press("Watch")
    await expect(tab.page.get_by_role("dialog", name="Борис wins")).to_contain_text("Zoë resigned.")
    await tab.sees("Fair play: 2 checks passed")
    assert "holds no player's notes" in finding_on_the_notes(await downloaded(tab))

    await tab.press("Replay")
    await at_step(tab, 0, "The deal")
    await tab.page.keyboard.press("End")
    await at_step(tab, 1101, "The end")
    await tab.page.keyboard.press("PageUp")
    await at_step(tab, 1091, "Move 1091 of 1100")


async def test_a_match_that_ended_before_the_deal_has_a_record_and_no_replay(browse, server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel", pledge="0" * 64)
    tab = await (await browse(link_to(server, ana.room))).sit_down("Bea")
    await tab.state("state.unrevealed.length === 1")
    await ana.ask("abort")
    sheet = tab.page.get_by_role("dialog", name="The match was aborted")
    await expect(sheet).to_contain_text("Fair play: 6 checks passed")
    await expect(sheet.get_by_role("table").or_(tab.button("Replay"))).to_have_count(0)
    assert finding_on_the_notes(await downloaded(tab)) == "The match ended before the deal."


async def test_the_page_says_why_there_is_no_replay(browse, redis, server):
    is_old = False

    def stand_between(page_side):
        def from_server(message):
            frame = json.loads(message)
            page_side.send(json.dumps(frame | {"features": []} if is_old and "features" in frame else frame))

        page_side.connect_to_server().on_message(from_server)

    tab = await browse()
    await tab.page.route_web_socket("**", stand_between)
    await tab.take_seat(server, (await stage(redis, server, "dream-duel", CALLED))[0])
    await resign(tab)
    await tab.press("Replay")
    await tab.sees("This match cannot be replayed")

    is_old = True
    await tab.page.reload()
    await tab.sees("This server is too old to replay a match.")
    await tab.press("Back to the result")
    await tab.sees("You resigned.")
    await expect(tab.page).to_have_title("Ben wins · Dream Duel")
    assert tab.page.url == link_to(server, CODE)
