from functools import cache
from random import Random

import pytest

from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.splendor_duel import captions
from duelhall_client.boards.splendor_duel.draft import Draft
from duelhall_client.boards.splendor_duel.spots import Spot, neighbour
from duelhall_client.boards.splendor_duel.table import draw_table
from duelhall_client.boards.splendor_duel.words import WORDS
from duelhall_client.library import Session
from duelhall_protocol.seats import VIEWERS
from duelhall_server.games.splendor_duel import GAME
from duelhall_server.kit import Story, random_match
from duelhall_server.rooms.frames import seated_frame, state_frame
from tests.games.splendor_duel.census import style
from tests.screens.haste import in_haste
from tests.support.processes import until
from tests.support.screens import LARGE, SMALL, playing
from tests.support.staging import stage

OPENING = Story({}, {"first-player": [0]})
SIZES = {"small": SMALL, "medium": (100, 30), "large": LARGE}
BOARD_SIZES = [(80, 20), (100, 26), (118, 28), (120, 37)]
DECISIONS = ["colour", "match", "steal", "royal", "discard"]
SHORT_DEAL = 94


@cache
def match(seed):
    return list(random_match(GAME, seed, style=style))


def crowded():
    return match(9)[128]


def first_decision(phase):
    """The first time that Ana has a real choice of this kind."""
    moments = (moment for seed in range(9) for moment in match(seed))
    return next(each for each in moments if each.state["phase"] == phase and len(each.room.actions(0)) > 1)


def scene_of(moment, viewer):
    state = state_frame(moment.room, viewer, moment.log)
    return Scene.of(seated_frame(moment.room, viewer), state, state["events"], state["prompt"])


def drawn(scene, size=BOARD_SIZES[0], draft=None):
    canvas = Canvas(*size)
    areas = draw_table(canvas, scene, draft or Draft(scene.actions), None)
    rows = ("".join(segment.text for segment in canvas.segments(y)) for y in range(canvas.height))
    return "".join(row.rstrip() + "\n" for row in rows), areas


def picks_for(action):
    """What a player points at to put an action together."""
    match action.split():
        case ["take", first, *others]:
            return [Spot("cell", cell) for cell in (first, *others[-1:])]
        case ["privilege", cell]:
            return [Spot("button", "privilege"), Spot("cell", cell)]
        case ["replenish"]:
            return [Spot("button", "replenish")]
        case ["reserve", cell, source]:
            return [Spot("cell", cell), Spot("deck" if source.startswith("deck") else "card", source)]
        case ["buy", card, *gold]:
            return [Spot("card", card), *(Spot("token", kind) for kind in gold[1:])]
        case [verb, name]:
            return [Spot({"match": "cell", "steal": "loot", "royal": "royal"}.get(verb, "token"), name)]


def offered(screen):
    proposal = screen.board.proposal()
    return proposal and proposal.action


@pytest.fixture
def table(redis, server):
    return lambda story=OPENING, **more: stage(redis, server, "splendor-duel", story, **more)


@pytest.mark.parametrize("size", ["small", "large"])
async def test_opening(table, picture, size):
    ana, ben = await table()
    async with Session(ben), playing(ana, SIZES[size]) as screen:
        assert screen.text == picture


@pytest.mark.parametrize("size", SIZES)
async def test_crowded_late_position(table, picture, size):
    ana, ben = await table(crowded().story)
    async with Session(ben), playing(ana, SIZES[size]) as screen:
        assert screen.text == picture


@pytest.mark.parametrize(("phase", "size"), [*((phase, "small") for phase in DECISIONS), ("royal", "large")])
async def test_decision(table, picture, phase, size):
    ana, ben = await table(first_decision(phase).story)
    async with Session(ben), playing(ana, SIZES[size]) as screen:
        await screen.press("left")
        assert offered(screen) == screen.session.prompt["actions"][-1]
        assert screen.text == picture


def test_a_spectator_sees_blind_reserves_as_backs_and_no_prices(picture):
    assert drawn(scene_of(crowded(), None))[0] == picture


def test_a_crowded_position_in_plain_words(picture):
    scene = scene_of(crowded(), 0)
    notes = [f"{action}: {WORDS.action_in_words(scene, action)}" for action in scene.actions]
    assert "\n".join([*WORDS.position(scene), *notes, ""]) == picture


@pytest.mark.long
def test_every_viewer_can_be_drawn_up_to_the_end():
    for turn, moment in enumerate(match(2)[::-4]):
        for viewer in VIEWERS:
            scene = scene_of(moment, viewer)
            text, areas = drawn(scene, BOARD_SIZES[turn % len(BOARD_SIZES)])
            assert all(f"{side['progress']['points']}/20" in text for side in scene.view["sides"])
            for cursor in (None, *areas):
                lines = captions.caption(scene, Draft(scene.actions), cursor).split("\n")
                assert len(lines) == 2
                assert not (cursor and cursor.kind in ("card", "royal") and "…" in "".join(lines))


def test_every_listed_action_can_be_picked_and_has_a_preview_that_fits():
    verbs = set()
    for moment in [*match(9)[:-1:7], crowded(), *map(first_decision, DECISIONS)]:
        scene = scene_of(moment, moment.state["mover"])
        _, areas = drawn(scene)
        for action in scene.actions:
            draft = Draft(scene.actions)
            for spot in picks_for(action):
                assert spot in areas or spot in drawn(scene, draft=draft)[1]
                draft.pick(spot)
            assert draft.action == action
            assert max(map(len, captions.preview(scene, draft).split("\n"))) <= 64
            verbs.add("gold" if " gold " in action else draft.verb)
    assert verbs == {"take", "privilege", "replenish", "reserve", "buy", "gold", *DECISIONS}


@pytest.mark.parametrize("size", BOARD_SIZES, ids=str)
def test_the_arrows_reach_every_spot(size):
    for moment in (match(9)[0], crowded(), match(9)[-1]):
        _, areas = drawn(scene_of(moment, 0), size)
        reached = [Spot("cell", "c3")]
        for spot in reached:
            reached += {neighbour(areas, spot, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))} - set(
                reached
            )
        assert set(reached) == set(areas)


async def test_a_line_is_picked_by_its_ends_and_warns_of_the_privilege(table, picture):
    ana, ben = await table()
    async with Session(ben), playing(ana) as screen:
        await screen.press("space", "up", "left", "space", "right", "right", "space")
        assert screen.text == picture
        await screen.press("space")
        assert offered(screen) == "take b2 c2"
        await screen.press("escape")
        assert (offered(screen), screen.session.state["answered"]) == (None, 0)


async def test_the_keys_reserve_with_a_chosen_gold(table):
    ana, _ = await table()
    async with playing(ana) as screen:
        await screen.press("tab", "right", "r", "g")
        await screen.send()
        assert (
            screen.session.history[-2]["text"]
            == "Ana reserves a level 1 white card (1 crown) and takes the gold at e4."
        )


async def test_the_keys_spend_a_privilege_and_replenish(table):
    moves = [(1, "take a1 b1 c1"), (0, "take a2 a3"), (1, "take d1"), (0, "take a4"), (1, "buy 1-red-b")]
    ana, _ = await table(Story({}, {"first-player": [1], "level-1": ["1-red-b"]}, moves))
    async with playing(ana) as screen:
        await screen.press("p", "space")
        assert offered(screen) == "privilege c3"
        await screen.send()
        await screen.press("f")
        assert "Replenish the board with 3 black." in screen.text
        assert "Ben gains a privilege." in screen.text


async def test_one_key_goes_through_every_payment(table):
    ana, _ = await table(crowded().story)
    async with playing(ana) as screen:
        actions = screen.session.prompt["actions"]
        card = next(action.split()[1] for action in actions if " gold " in action)
        ways = [action for action in actions if action.split()[:2] == ["buy", card]]
        await screen.click_target(Spot("card", card))
        for way in [*ways, ways[0]]:
            assert offered(screen) == way
            await screen.press("g")


async def test_a_move_can_be_made_with_the_mouse_alone_and_cards_inspected_afterwards(table):
    ana, _ = await table()
    async with playing(ana) as screen:
        await screen.click("L3")
        await screen.click_target(Spot("cell", "e5"))
        await screen.click("Enter: send")
        await screen.sees("You reserved from the level 3 deck.")
        assert screen.session.state["view"]["board"][24] is None
        await screen.click_target(Spot("card", "2-white-b"))
        assert "Take a gem or a pearl from your opponent." in screen.text
        assert "Costs you 4 blue, 3 red. You are 6 short, even with gold." in screen.text


@pytest.mark.long
async def test_a_whole_match_survives_a_reconnect_in_a_decision(table, server, relay_to, picture):
    ana, ben = await table(None, seed=SHORT_DEAL)
    relay, choose, has_reconnected = await relay_to(server), style(Random(0)), False
    async with Session(ben) as opponent, playing(ana.model_copy(update={"server": relay.address})) as screen:
        session = screen.session
        while not session.state["outcome"]:
            if not session.prompt:
                await opponent.act(choose(1, opponent.prompt["actions"]))
                await until(lambda: session.state["version"] == opponent.state["version"])
                continue
            if session.state["view"]["phase"] in DECISIONS and not has_reconnected:
                await screen.settle()
                before, state = screen.text, session.state
                relay.cut()
                await until(lambda: session.state is not state and session.presence and not session.trouble)  # noqa: B023
                await screen.sees("Ben connected")
                assert screen.text == before
                has_reconnected = True
            action = choose(0, session.prompt["actions"])
            await until(lambda: screen.board.scene.prompt == session.prompt)
            with in_haste():
                for spot in picks_for(action):
                    await screen.pilot.click(screen.board, offset=screen.board.areas[spot][:2])
                assert offered(screen) == action
                await screen.send()
            await until(lambda: opponent.state["version"] == session.state["version"])
        await screen.sees("Scoresheet")
        assert has_reconnected
        assert screen.text == picture


async def test_scoresheet_and_final_board_on_a_large_terminal(table, picture):
    ana, _ = await table(match(9)[-1].story)
    async with playing(ana, LARGE) as screen:
        await screen.sees("You win on crowns.")
        scoresheet = screen.text
        await screen.press("escape")
        assert scoresheet + screen.text == picture
