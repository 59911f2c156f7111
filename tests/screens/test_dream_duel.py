import re

import pytest

from duelhall_client.library import Session
from duelhall_server.kit import Story
from tests.screens.haste import in_haste
from tests.support.games import GAMES
from tests.support.processes import until
from tests.support.screens import LARGE, SMALL, playing
from tests.support.staging import stage

DECKS = {
    "first-player": [0],
    "deck-0": ["harbour", "keeps", "keeps", "quarter", "gate", "bazaar", "lighthouse", "forum", "palace"],
    "deck-1": ["forum", "palace", "lighthouse", "gate", "bazaar", "keeps", "quarter"],
}
SECOND = {"edition": "2"}
TWO_CLASHES = [
    *[(0, "call grandeur"), (0, "lock harbour"), (1, "lock forum")],
    *[(1, "call age"), (0, "lock keeps spark"), (1, "lock palace spark")],
]
THIRD_CALL = [*TWO_CLASHES, (0, "call legend")]


@pytest.fixture
def table(redis, server):
    return lambda moves=(), **more: stage(redis, server, "dream-duel", Story({}, DECKS, moves), **more)


async def test_opening(table, picture):
    ana, ben = await table()
    async with Session(ben), playing(ana) as screen:
        assert screen.text == picture


async def test_preview_of_a_call(table, picture):
    ana, ben = await table(TWO_CLASHES)
    async with Session(ben), playing(ana) as screen:
        await screen.press("right")
        assert screen.text == picture


@pytest.mark.parametrize("size", [SMALL, (100, 30), LARGE], ids=["small", "medium", "large"])
async def test_lost_card_beside_the_hand(table, picture, size):
    ana, ben = await table([*THIRD_CALL, (1, "lock gate")])
    async with Session(ben), playing(ana, size) as screen:
        await screen.press("6")
        assert screen.board.proposal().action == "lock harbour spark"
        assert screen.text == picture


async def test_own_lock_shows_after_resuming(table, picture):
    ana, _ = await table([*THIRD_CALL, (0, "lock quarter spark height")])
    async with playing(ana) as screen:
        assert screen.text == picture


async def test_nothing_is_sent_until_enter_and_escape_backs_out(table):
    ana, _ = await table()
    async with playing(ana) as screen:
        await screen.press("enter", "2", "escape", "enter")
        assert screen.board.proposal() is None
        await screen.press("3")
        await screen.send()
        assert (screen.session.state["answered"], screen.session.state["view"]["called"]) == (1, "grandeur")


async def test_the_barred_rating_cannot_be_chosen(table):
    ana, _ = await table(TWO_CLASHES)
    async with playing(ana) as screen:
        await screen.press("1")
        await screen.click("Age barred")
        assert screen.board.proposal() is None


@pytest.mark.long
async def test_the_keys_reach_every_listed_action(table):
    ana, _ = await table(THIRD_CALL)
    async with playing(ana) as screen:
        offered = set()
        for key in ["right", "s", "s", "s"] * 6:
            await screen.press(key)
            offered.add(screen.board.proposal().action)
        assert offered == set(screen.session.prompt["actions"])


async def test_a_move_can_be_made_with_the_mouse_alone(table):
    ana, _ = await table([(0, "call age")])
    async with playing(ana) as screen:
        await screen.click("Keeps")
        await screen.click("Twin")
        await screen.click("Enter: send")
        await screen.sees("You have locked Sister Keeps with a Spark")


async def test_the_opponents_lock_does_not_undo_a_selection(table):
    ana, ben = await table([(0, "call age")])
    async with Session(ben) as opponent, playing(ana) as screen:
        await screen.press("2", "s")
        await opponent.act("lock gate")
        await screen.sees("Locked")
        assert screen.board.proposal().action == "lock keeps spark"


async def test_a_whole_match_ends_on_its_scoresheet(table, picture):
    ana, ben = await table()
    async with Session(ben) as opponent, playing(ana) as screen:
        with in_haste():
            while not screen.session.state["outcome"]:
                if screen.session.prompt:
                    await screen.press("right", "s")
                    await screen.send()
                    await until(lambda: opponent.state["version"] == screen.session.state["version"])
                else:
                    await opponent.act(opponent.prompt["actions"][0])
                    await screen.reach(opponent.state["version"])
        await screen.sees("Scoresheet")
        assert screen.text == picture


async def test_the_second_edition_is_named_and_shows_its_own_cards(redis, server):
    ana, _ = await stage(redis, server, "dream-duel", Story(SECOND, DECKS, []))
    catalogue = GAMES["dream-duel"].catalogue_for(SECOND)
    async with playing(ana) as screen:
        assert "Second edition." in screen.text
        hand = [catalogue["places"][card] for card in screen.session.state["view"]["hand"]]
        for rating in catalogue["ratings"]:
            drawn = re.findall(rf"{rating.title()} +(\d)[ │]", screen.text)
            assert drawn == [str(place["ratings"][rating]) for place in hand]
        await screen.press("k")
        assert f"1 to {len(hand) + 1} " in screen.text
