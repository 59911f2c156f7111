"""A key that cannot do its job says why."""

import pytest
from rich.cells import cell_len

from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.seven_wonders_duel import reasons as wonders_reasons
from duelhall_client.boards.splendor_duel import reasons as splendor_reasons
from duelhall_client.boards.splendor_duel.draft import Draft
from duelhall_client.boards.splendor_duel.table import draw_table
from duelhall_client.library import Session, Ticket
from duelhall_server.kit import Story
from tests.screens import test_seven_wonders_duel as wonders
from tests.screens import test_splendor_duel as splendor
from tests.support.screens import playing, watching
from tests.support.staging import CODE, stage

ANA_FIRST = Story({}, {"first-player": [0]})


async def reasons_for(screen, *keys):
    found = []
    for key in keys:
        await screen.press(key)
        found.append(screen.text.splitlines()[-2].partition("✗ ")[2][:64].strip())
    return found


async def test_splendor_duel(server, redis):
    ana, _ = await stage(redis, server, "splendor-duel", ANA_FIRST)
    async with playing(ana) as screen:
        assert await reasons_for(screen, "f", "p", "b", "g", "tab") == [
            "The bag is empty, so the board cannot be replenished.",
            "You have no privilege to spend.",
            "Point at a card first. Tab jumps to the cards.",
            "Choose a card to buy or reserve first.",
            "",
        ]
        await screen.press("r", "b")
        assert all(words in screen.text for words in ("Reserve the", "short of this card", "Enter: send"))


@pytest.mark.long
async def test_seven_wonders_duel(server, redis):
    def has_only_dear_wonders(moment):
        verbs = {action.split()[0] for action in moment.room.actions(0)}
        return "discard" in verbs and "wonder" not in verbs

    story = next(filter(has_only_dear_wonders, wonders.match())).story
    ana, _ = await stage(redis, server, "seven-wonders-duel", story)
    async with playing(ana) as screen:
        no_card, _, no_wonder, no_number = await reasons_for(screen, "b", "right", "w", "5")
        assert no_card == "Choose an uncovered card first, with ← →."
        assert no_wonder.startswith("Your cheapest wonder costs")
        assert no_number == "Nothing here has the number 5."


async def test_dream_duel_and_the_match_screen(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", ANA_FIRST)
    async with Session(ana) as opponent, playing(ben) as screen:
        assert await reasons_for(screen, "s", "6", "enter", "ctrl+p") == [
            "It is not your move. Waiting for Ana.",
            "There is no card 6.",
            "It is not your move. Waiting for Ana.",
            "Only a solo or hot-seat match can be paused.",
        ]
        await opponent.resign()
        await screen.sees("Scoresheet")
        await screen.press("escape")
        assert await reasons_for(screen, "s", "ctrl+d", "ctrl+r") == ["The match is over."] * 3


async def test_before_a_guest_has_come(server):
    async with playing(Ticket.to_create(server.address, "dream-duel", name="Ana")) as screen:
        assert await reasons_for(screen, "m", "h", "ctrl+d") == ["Your opponent has not joined yet."] * 3


async def test_a_spectator_on_the_board_the_scoresheet_and_in_the_chat(server, redis):
    ana, _ = await stage(redis, server, "splendor-duel", ANA_FIRST)
    async with Session(ana) as player, watching(f"{server.address}/{CODE}") as screen:
        assert await reasons_for(screen, "f", "space", "ctrl+r") == ["You are only watching."] * 3
        await screen.press("m", "x")
        await screen.sees("A spectator can only read the chat.")
        await screen.press("escape")
        await player.resign()
        await screen.sees("Scoresheet")
        await screen.press("r")
        await screen.sees("You are only watching.")


def fits(reason):
    return reason is None or cell_len(reason) <= 62


def test_in_splendor_duel_a_pick_has_a_reason_only_if_it_would_choose_nothing():
    for moment in splendor.match(9)[:-1:3]:
        scene = splendor.scene_of(moment, moment.state["mover"])
        for spot in draw_table(Canvas(80, 20), scene, Draft(scene.actions), None):
            draft = Draft(scene.actions)
            reason = splendor_reasons.why_not_pick(scene, draft, spot)
            draft.pick(spot)
            assert (bool(reason), fits(reason)) == (not draft.picked, True), (spot, reason)


@pytest.mark.parametrize("verb", ["build", "discard", "wonder"])
def test_in_seven_wonders_duel_a_use_has_a_reason_only_if_it_is_not_listed(verb):
    for moment in wonders.match():
        scene = wonders.scene_of(moment, 0)
        cards = [slot["card"] for slot in scene.view["layout"] if slot] if scene.actions else []
        for card in cards:
            is_listed = any(each.startswith(verb) and each.endswith(f" {card}") for each in scene.actions)
            reason = wonders_reasons.why_not_use(scene, card, verb)
            assert (bool(reason), fits(reason)) == (not is_listed, True), (card, reason)
