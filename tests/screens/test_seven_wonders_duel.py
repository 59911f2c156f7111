from dataclasses import replace
from functools import cache
from random import Random

import pytest
from textual import events

from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.seven_wonders_duel import glyphs, pages, table
from duelhall_client.boards.seven_wonders_duel.frame import Frame
from duelhall_client.boards.seven_wonders_duel.selection import Selection, heading, price_lines, proposal
from duelhall_client.boards.words import words_for
from duelhall_client.library import Session
from duelhall_protocol.seats import VIEWERS
from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.kit import Story, random_match
from duelhall_server.rooms.frames import seated_frame, state_frame
from tests.games.seven_wonders_duel.census import DECISIONS, style
from tests.screens.haste import in_haste
from tests.support.processes import until
from tests.support.screens import SMALL, playing
from tests.support.staging import stage

WIDE = (120, 41)
each_size = pytest.mark.parametrize("size", [SMALL, WIDE], ids=["small", "large"])
OPENING = Story({"draft": "preset"}, {"first-player": [0]})


@cache
def match(seed=1, draft="rulebook"):
    """The default one meets every kind of decision, and goes to the last card."""
    return list(random_match(GAME, seed, options={"draft": draft}, style=style))


def first(test):
    return next(moment for moment in match() if test(moment.state))


def deciding(kind):
    return first(lambda state: state["decision"] and state["decision"]["kind"] == kind)


def late():
    return first(lambda state: state["age"] == 3 and state["layout"].count(None) == 4)


def scene_of(moment, viewer):
    state = state_frame(moment.room, viewer, moment.log)
    return Scene.of(seated_frame(moment.room, viewer), state, state["events"], state["prompt"])


def drawn(scene, page="table", size=(80, 20)):
    canvas = Canvas(*size)
    table.draw(canvas, scene, page, Selection())
    return canvas


def text_of(canvas):
    return "".join(
        "".join(part.text for part in canvas.segments(y)).rstrip() + "\n" for y in range(canvas.height)
    )


@pytest.fixture
def seats(redis, server):
    async def staged(story, mover=0):
        tickets = await stage(redis, server, GAME.id, story)
        return tickets[mover], tickets[1 - mover]

    return staged


@pytest.mark.parametrize("draft", ["rulebook", "pass"])
async def test_draft(seats, picture, draft):
    moves = [(0, "draft colossus"), (1, "draft piraeus"), (0, "draft mausoleum")] if draft == "pass" else []
    ana, ben = await seats(Story({"draft": draft}, {"first-player": [0]}, moves))
    async with Session(ben), playing(ana) as screen:
        await screen.press("2")
        assert screen.text == picture


@each_size
async def test_opening(seats, picture, size):
    ana, ben = await seats(OPENING)
    async with Session(ben), playing(ana, size) as screen:
        assert screen.text == picture


@each_size
async def test_late_position(seats, picture, size):
    mover, waiter = await seats(late().story, late().state["turn"])
    async with Session(waiter), playing(mover, size) as screen:
        await screen.press("left")
        assert screen.text == picture


@pytest.mark.parametrize("kind", DECISIONS)
async def test_decision(seats, picture, kind):
    mover, waiter = await seats(deciding(kind).story, deciding(kind).state["turn"])
    async with Session(waiter), playing(mover) as screen:
        await screen.press("right")
        assert screen.text == picture


@each_size
async def test_scoresheet(seats, picture, size):
    ana, _ = await seats(match()[-1].story)
    async with playing(ana, size) as screen:
        await screen.sees("Scoresheet")
        assert screen.text == picture


@pytest.mark.parametrize("page", ["table", "cities", "wonders"])
def test_a_spectators_page(picture, page):
    assert text_of(drawn(scene_of(late(), None), page)) == picture


def test_plain_words(picture):
    assert "\n".join(words_for(GAME.id).position(scene_of(late(), 0))) + "\n" == picture


async def test_nothing_is_sent_until_a_use_is_chosen_and_escape_backs_out(seats):
    ana, _ = await seats(OPENING)
    async with playing(ana) as screen:
        await screen.press("enter", "right", "d", "escape")
        assert screen.board.proposal() is None
        await screen.press("enter")
        assert screen.session.state["answered"] == 0
        await screen.send()
        assert screen.session.state["view"]["cities"][0]["cards"] == ["pharmacist"]


async def test_enter_picks_a_wonder_in_the_draft_and_sends_it_only_if_pressed_again(seats):
    ana, _ = await seats(Story({}, {"first-player": [0]}))
    early = events.Key("enter", "\r")
    async with playing(ana) as screen:
        assert not {"Build", "Discard", "Wonder"} & set(screen.text.splitlines()[-1].split())
        screen.app.post_message(early)
        await screen.settle()
        assert screen.board.proposal() is None
        # An Enter that has been held down since the screen before, and then a new one.
        *held, again = presses = [events.Key("enter", "\r") for _ in range(4)]
        start = presses[0].time + 60
        for key, delay in zip(presses, (0, 0.03, 0.06, 1), strict=True):
            key.time = start + delay
        for key in held:
            screen.app.post_message(key)
        await screen.sees("Draft The Appian Way.")
        assert (screen.session.pending, screen.session.state["answered"]) == (None, 0)
        screen.app.post_message(again)
        await screen.sees("You drafted The Appian Way.")


async def test_a_wonder_that_is_too_dear_shows_its_price_and_is_not_offered(seats):
    ana, _ = await seats(OPENING)
    async with playing(ana) as screen:
        await screen.press("right", "1")
        assert screen.board.proposal() is None
        assert "You: ✗ 8 coins (3 stone at 2, 1 papyrus at 2)" in screen.text


@pytest.mark.long
@each_size
async def test_moves_can_be_made_with_the_mouse_alone(seats, size):
    ana, ben = await seats(OPENING)
    async with Session(ben) as opponent, playing(ana, size) as screen:
        for words in ("Tavern", "b Build", "Enter: send"):
            await screen.click(words)
        await until(lambda: opponent.prompt)
        await opponent.act("discard guard_tower")
        await screen.sees("Ben discarded Guard Tower.")
        for words in ("Pharmacist", "Pyramids", "Enter: send"):
            await screen.click(words)
        await screen.sees("You built The Pyramids with Pharmacist.")


async def test_cards_can_be_inspected_while_waiting(seats):
    _, ben = await seats(OPENING)
    async with playing(ben) as screen:
        await screen.press("right", "up", "d")
        assert "Stone Pit · brown · cost 1 coin" in screen.text
        assert screen.board.proposal() is None


@pytest.mark.long
async def test_the_keys_reach_every_listed_action(seats):
    ana, _ = await seats(OPENING)
    async with playing(ana) as screen:
        board = screen.board
        actions = {key: binding.action for binding in board.BINDINGS for key in binding.key.split(",")}
        for moment in [*match(), *match(2, "pass")[:8]]:
            scene = scene_of(moment, 0 if moment.room.actions(0) else 1)
            board.show(scene)
            board.reset()
            offered = set()
            # The keys' own actions, since thousands of real presses would take minutes.
            for key in ["right", *"bdwwww"] * len({action.split()[-1] for action in scene.actions}):
                await board.run_action(actions[key])
                offered.add(board.proposal() and board.proposal().action)
            assert offered - {None} == set(scene.actions)


@pytest.mark.parametrize("size", [(80, 20), (118, 20), (120, 26), (150, 40)], ids=str)
def test_everything_on_every_page_is_drawn_and_can_be_clicked(size):
    frame = Frame.of(*size)
    assert frame.height == size[1]
    usual = match()[:: 9 if frame.is_wide else 3]
    for moment in [*usual, *map(deciding, DECISIONS), match()[-1], *match(2, "pass")[:6]]:
        for viewer, page in zip([*VIEWERS, 0, 1], pages.PAGES, strict=True):
            scene = scene_of(moment, viewer)
            canvas, spots = drawn(scene, page, size), pages.lay_out(scene, page, frame).spots
            for item, (x, y, width, height), _ in spots:
                assert y + height <= frame.page_rows
                assert x + width <= frame.width
                assert (
                    canvas.target_at(x, frame.page_top + y)
                    == canvas.target_at(x + width - 1, frame.page_top + y + height - 1)
                    == ("item", item)
                )


def test_no_card_in_the_layout_has_its_name_cut():
    scene = scene_of(late(), 0)
    names = {glyphs.name_within(scene, card, pages.CARD_WIDTH - 1) for card in GAME.catalogue["cards"]}
    assert (len(names), "…" in "".join(names)) == (len(GAME.catalogue["cards"]), False)


def test_a_preview_keeps_the_opponents_price_in_sight_and_apart_from_the_move():
    scene = scene_of(late(), late().state["turn"])
    assert [proposal(scene, Selection("arena", use)).preview for use in ("build", "discard")] == [
        "Build Arena. (It would cost Ana nothing.)\nYou pay 2 coins: 1 clay at 2.",
        "Discard Arena for 3 coins. You will have 5.\n(It would cost Ana nothing to build.)",
    ]


def test_no_wording_is_too_long_for_its_line():
    scene = scene_of(late(), 0)
    for kind in ("cards", "wonders", "progress_tokens"):
        for item, face in GAME.catalogue[kind].items():
            assert max(len(f"{face['name']} · {heading(scene, item)}"), len(face["text"])) <= 79
    for moment in match()[:-1]:
        scene = replace(scene_of(moment, moment.state["turn"]), names=("A" * 20, "B" * 20))
        for action in scene.actions:
            use, _, item = action.rpartition(" ")
            selection = Selection(use=action) if use == "start" else Selection(item, use)
            assert max(map(len, proposal(scene, selection).preview.splitlines())) <= 64
            assert all(len(line) <= 78 for line in price_lines(scene, selection.subject))


@pytest.mark.parametrize(
    ("winner", "verdict"), [(0, "You win the tie on points from blue cards."), (None, "A shared victory")]
)
def test_a_tie_is_explained(winner, verdict):
    outcome = {"winner": winner, "reason": "civilian", "scores": [50, 50]}
    assert words_for(GAME.id).verdict(replace(scene_of(match()[-1], 0), outcome=outcome)).startswith(verdict)


@pytest.mark.long
async def test_a_whole_match_survives_a_reconnect_in_the_middle_of_a_decision(seats, server, relay_to):
    relay = await relay_to(server)
    ana, ben = await seats(Story({}, match()[0].story.shuffles))
    choose, has_reconnected = style(Random(1)), False
    async with Session(ben) as opponent, playing(ana.model_copy(update={"server": relay.address})) as screen:
        session = screen.session
        with in_haste():
            while not session.state["outcome"]:
                if not session.prompt:
                    await opponent.act(choose(1, opponent.prompt["actions"]))
                    await screen.reach(opponent.state["version"])
                    continue
                if session.state["view"]["decision"] and not has_reconnected:
                    prompt, seated = session.prompt, session.seated
                    relay.cut()
                    await until(lambda seated=seated: session.seated is not seated and not session.trouble)
                    await screen.sees("You must")
                    assert session.prompt == prompt
                    has_reconnected = True
                await screen.pilot.press("right")
                if not screen.board.proposal():
                    await screen.pilot.press("b" if screen.board.check_action("use", ("build",)) else "d")
                await screen.send()
                await until(lambda: opponent.state["version"] == session.state["version"])
        await screen.sees("Scoresheet")
        assert has_reconnected
        assert session.state["outcome"] == opponent.state["outcome"]
        assert all(str(total) in screen.text for total in session.state["outcome"]["scores"])
