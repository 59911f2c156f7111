"""The home screen while its servers answer, and with more to show than fits."""

from concurrent.futures import Future

import pytest

from duelhall_client.presentation import departures
from duelhall_client.presentation.guest_terms import GuestTerms
from duelhall_client.presentation.menu import Menu, MenuItem, Picked
from duelhall_client.screens.setup.guest_terms import GuestTermsScreen
from duelhall_client.screens.setup.home import HomeScreen
from tests.support.screens import showing

ITEMS = [MenuItem(f"Match {number}", "their move when you left") for number in range(12)]


@pytest.mark.parametrize(("keys", "chosen"), [((), 12), (("down",), 1)])
async def test_answers_reorder_the_list_but_never_move_a_highlight_that_the_player_set(keys, chosen):
    answers = Future()
    menu = Menu("What?", ITEMS, can_join=True, refresh=lambda: answers)
    async with showing(lambda: HomeScreen(menu, name="Ana")) as screen:
        await screen.press(*keys)
        answers.set_result({12: MenuItem("A rematch", "your move", is_urgent=True), 0: ITEMS[0], 1: ITEMS[1]})
        await screen.sees("● A rematch")
        assert screen.text.index("A rematch") < screen.text.index("Match 0")
        await screen.pilot.press("enter")
    assert screen.app.return_value == Picked("Ana", chosen)


async def test_a_long_summary_and_a_long_list_both_scroll_in_a_small_window():
    summary = "\n".join(f"[b]Line {number}." for number in range(20))
    menu = Menu("What?", ITEMS, first=11, can_join=True, notice=summary, problem="One.\nTwo.")
    async with showing(lambda: HomeScreen(menu, name="Ana")) as screen:
        for words in ("D U E L", "[b]Line 0.", "Match 11", "Your name", "Two.", "for more"):
            await screen.sees(words)
        await screen.press("shift+tab", "end")
        await screen.sees("Line 19.")


async def test_guest_terms(picture):
    clock = {"seconds": 600, "increment": 5, "remaining": [600, 600], "running": []}
    room = {"game": "seven-wonders-duel", "title": "7 Wonders Duel", "options": {"draft": "pass"}}
    terms = GuestTerms(room | {"players": [{"name": "[b]Ana"}, None], "clock": clock}, "Ben", True)
    async with showing(lambda: GuestTermsScreen(terms)) as screen:
        await screen.sees("Enter: Sit down")
        await screen.sees("esc Not now")
        assert screen.text == picture


def test_after_several_matches_the_summary_begins_with_the_last():
    with departures.watch_departure() as departure:
        for result in ("First won.", "Second lost."):
            departures.note_said(result)
            departures.note_next_match()
        departures.note_said("Third drawn.")
    assert departure.summary == "Third drawn.\n\nSecond lost.\n\nFirst won."
