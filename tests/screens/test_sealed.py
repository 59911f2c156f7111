"""Sealed matches and their fallbacks on the full screen."""

import asyncio
from dataclasses import replace
from random import Random

import pytest
from textual import events

from duelhall_client.boards.board import board_for
from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.words import words_for
from duelhall_client.library import Sealing, Session, Ticket, TimeControl
from duelhall_client.library.sealed.journal import Content, SealedJournal
from duelhall_client.presentation import pacing
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import scene_of
from duelhall_client.screens import answers
from duelhall_client.screens.widgets.bars import MessageBar, StatusBar
from duelhall_protocol.frames import SPOILED_DECK
from duelhall_protocol.sealed.handles import HANDLE
from duelhall_server.referee import referee_for
from tests.support.games import GAMES
from tests.support.processes import PATIENCE, until
from tests.support.screens import playing, watching
from tests.support.sealed import checked, sealed_pair, settled, step
from tests.support.staging import CODE


def on_screen(ticket, journal=None, *, referee=referee_for, **options):
    return playing(ticket, sealing=Sealing(referee, journal, on_fallback="wait"), **options)


def shown(screen):
    return screen.text.replace(screen.session.ticket.room, CODE)


@pytest.fixture
def invited(server, tmp_path):
    """Tickets for a room that Ana has opened and left. The secrets are fixed, and with them the deal."""

    async def open_room(game="dream-duel", guest="Ben", **settings):
        async with checked(
            Ticket.to_create(server.address, game, name="Ana", sealed="prefer", **settings)
        ) as ana:
            room, referee = ana.ticket.room, referee_for(game, {})
        for seat, name in enumerate(("ana", "ben")):
            match = {"room": room, "game": game, "rules": referee.rules, "options": referee.options}
            SealedJournal.create(tmp_path / name, Content(**match, seat=seat, secret=f"{seat + 1}" * 64))
        return ana.ticket, Ticket.to_join(f"{server.address}/{room}", name=guest, sealed="prefer")

    return open_room


@pytest.mark.long
async def test_the_deal_and_a_card_wait_for_an_absent_opponent(invited, tmp_path, picture):
    host, guest = await invited()
    async with on_screen(guest, tmp_path / "ben") as screen:
        ben = screen.session
        await screen.sees("Waiting for Ana to reconnect.")
        assert shown(screen) == picture(name="deal")
        async with checked(host, tmp_path / "ana") as ana:
            await settled(ana, ben)
            await screen.sees(f"Sealed, with match code {ana.sealing.code}")
            await screen.sees("Ana connected")
            assert shown(screen) == picture(name="dealt")
            await screen.press("escape")
            await step(ana, ben)
            await step(ana, ben)
        await screen.sees("Ana away")
        await ben.act(ben.prompt["actions"][0])
        await screen.sees("Waiting for Ana to reconnect.")
        await until(lambda: ben.state["seal"]["owing"] == [0], "Ben to open his lock")
        await screen.settle()
        assert shown(screen) == picture(name="card")
        await screen.press("enter")
        assert "Nobody can move while a card is on its way." in screen.text
        async with checked(ana.ticket, tmp_path / "ana"):
            await screen.sees("Clash 2 of 12")
            assert "to reconnect" not in screen.text


@pytest.mark.long
async def test_the_mark_outlasts_the_title_in_a_crowded_status_bar(server, invited, tmp_path):
    host, guest = await invited(guest="Bartholomew the Younger", clock=TimeControl(seconds=7200))
    async with checked(guest, tmp_path / "ben") as ben, on_screen(host, tmp_path / "ana") as screen:
        await settled(screen.session, ben)
        await step(screen.session, ben)
        await step(screen.session, ben)
        await screen.sees("Waiting for Bartholomew")
        assert screen.text.startswith(f" Sealed {ben.sealing.code} ")
        async with watching(f"{server.address}/{host.room}") as spectator:
            await spectator.sees("Said to be sealed")
            assert ben.sealing.code not in spectator.text
            await screen.sees("1 watching")
            assert screen.text.startswith(" Sealed ")


@pytest.mark.long
async def test_links_and_shares_are_never_drawn_and_ring_no_bell(invited, tmp_path, monkeypatch):
    monkeypatch.setattr(pacing, "_PATIENCE_SECONDS", PATIENCE)
    host, guest = await invited()
    async with checked(guest, tmp_path / "ben") as ben, on_screen(host, tmp_path / "ana") as screen:
        ana, bells, bars = screen.session, [], []
        await settled(ana, ben)
        await step(ana, ben)
        await step(ben, ana)
        await screen.sees("Your move")
        await screen.press("escape", "1")
        monkeypatch.setattr(screen.app, "bell", lambda: bells.append(ana.state["version"]))
        for bar in (StatusBar, MessageBar):
            show = bar.show
            monkeypatch.setattr(bar, "show", lambda *args, show=show: (bars.append(repr(args)), show(*args)))
        scenes, show_scene = [], screen.board.show
        monkeypatch.setattr(screen.board, "show", lambda scene: (scenes.append(scene), show_scene(scene)))
        posts = len(ana.sealing.match.transcript.posts)
        await screen.press("enter")
        await screen.sees("Clash 2 of 12")
        await settled(ana, ben)
        assert len(ana.sealing.match.transcript.posts) >= posts + 5
        assert {scene.view["clash"] for scene in scenes} == {2}
        assert not [bar for bar in bars if "reconnect" in bar or "to answer" in bar]
        assert not bells


@pytest.mark.parametrize(
    ("game", "options"),
    [("dream-duel", {}), ("seven-wonders-duel", {"draft": "pass"}), ("splendor-duel", {})],
)
async def test_each_board_can_draw_a_position_whose_cards_are_overdue(server, game, options):
    async with sealed_pair(server.address, game, options=options) as (ana, ben):
        rng, waits = Random(1), []

        async def note_waits():
            async for update in ana.updates():
                if update["type"] == "state" and pacing.is_exchanging(update) and update["view"]:
                    waits.append(update)

        noting = asyncio.create_task(note_waits())
        for _ in range(16):
            await step(
                ana, ben, choose=lambda actions: rng.choice([a for a in actions if "reserve" in a] or actions)
            )
            if ana.state["outcome"]:
                break
        noting.cancel()
    assert waits
    for state in waits:
        scene = scene_of(ana, state, None)
        board = board_for(game, scene)
        board.draw(Canvas(80, 20))
        assert not HANDLE.search(repr([board.caption(), words_for(game).position(scene), scene.view]))


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_a_seat_without_its_journal_says_so_for_good_and_can_resign(invited, tmp_path, picture, game):
    host, guest = await invited(game)
    async with checked(guest, tmp_path / "ben") as ben:
        async with checked(host, tmp_path / "ana") as ana:
            await settled(ana, ben)
        (tmp_path / "ana").unlink()
        async with on_screen(ana.ticket, tmp_path / "ana") as screen:
            await screen.sees("you can still resign")
            await screen.press("escape")
            assert shown(screen) == picture
            await screen.press("1", "right", "space", "tab", "enter")
            assert "you can still resign" in screen.text
            await screen.press("escape", "ctrl+r", "y")
            await screen.sees("Ben wins by resignation. That is the server's claim.")


@pytest.mark.long
async def test_a_journal_that_cannot_be_written_stops_the_seat_in_mid_match(invited, tmp_path):
    host, guest = await invited()
    async with checked(guest, tmp_path / "ben") as ben, on_screen(host, tmp_path / "ana") as screen:
        await settled(screen.session, ben)
        await step(screen.session, ben)
        await screen.sees("Your move")
        (tmp_path / "ana").unlink()
        (tmp_path / "ana").mkdir()
        await screen.press("escape", "1", "enter")
        await screen.sees("This seat cannot play.")
        assert all(words in screen.text for words in ("Cannot write", "Cannot play"))
        assert "Your move" not in screen.text
        await screen.press("ctrl+r", "y")
        await screen.sees("That is the server's claim.")
        await screen.sees("Cannot write")


@pytest.mark.long
async def test_a_draw_offer_is_withdrawn_by_its_players_move_as_the_question_says(invited, tmp_path):
    host, guest = await invited()
    async with checked(guest, tmp_path / "ben") as ben, on_screen(host, tmp_path / "ana") as screen:
        await settled(screen.session, ben)
        await step(screen.session, ben)
        await screen.sees("Your move")
        await screen.press("ctrl+d")
        assert "yours withdraws it" in screen.text
        await screen.press("y")
        await screen.sees("You offer a draw")
        await screen.press("1", "enter")
        await screen.sees("The draw offer has lapsed.")
        await settled(screen.session, ben)
        await ben.offer("draw")
        await screen.sees("Ben offers a draw")
        await screen.press("ctrl+d", "y")
        await screen.sees("A draw by agreement.")
        assert "claim." not in screen.text
    scene = scene_of(ben, ben.state, None)
    spoiled = replace(scene, outcome={"winner": 1, "reason": SPOILED_DECK, "scores": [0, 0]})
    assert words_for("dream-duel").verdict(spoiled).startswith("You win by forfeit, since the other client")


@pytest.fixture
async def ordinary_host(server):
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana:
        yield ana, Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben", sealed="prefer")


async def test_a_fallback_waits_for_a_key_that_was_not_typed_ahead(ordinary_host, picture, monkeypatch):
    ana, guest = ordinary_host
    monkeypatch.setattr(answers, "READING_SECONDS", PATIENCE)
    async with on_screen(guest) as screen:
        await screen.sees("Whoever runs this server could see your cards.")
        await screen.press("y", "enter", "q")
        await screen.pilot.click("Button")
        early = events.Key("y", "y")
        monkeypatch.setattr(answers, "READING_SECONDS", 0)
        screen.app.screen.held.show_if_still()
        screen.app.post_message(early)
        await screen.sees("y: Play anyway")
        await screen.sees("Ana connected")
        assert shown(screen) == picture
        await screen.session.say("Not yet")
        assert (screen.session.ticket.mode, screen.session.state["unrevealed"]) == (None, [1])
        await screen.press("y")
        await screen.sees("Clash 1 of 12")
        await until(lambda: ana.state["view"], "the deal")
        assert "Not sealed" in screen.text.splitlines()[0]


@pytest.mark.parametrize("key", ["q", "ctrl+x"])
async def test_a_fallback_can_be_left_or_called_off_with_nothing_revealed(ordinary_host, key):
    ana, guest = ordinary_host
    async with on_screen(guest) as screen:
        await screen.sees("y: Play anyway")
        await screen.pilot.press(key)
        if key == "q":
            await until(lambda: screen.app.return_code == 0, "the screen to close")
        else:
            await screen.sees("Aborted, with no result.")
    assert (screen.session.ticket.mode, ana.state["view"]) == (None, None)


async def test_the_rematch_of_a_fallback_warns_without_asking_again(ordinary_host):
    async with on_screen(ordinary_host[1], context=MatchContext(follows_a_fallback=True)) as screen:
        await screen.sees("Clash 1 of 12")
        assert all(words in screen.text for words in ("could see your cards", "Not sealed"))


@pytest.mark.long
async def test_a_client_that_lacks_the_rules_is_warned_and_never_says_sealed(invited):
    host, guest = await invited()
    async with on_screen(guest, referee=None) as screen, checked(host) as ana:
        await screen.sees("y: Play anyway")
        assert "lacks its rules" in screen.text
        await screen.press("y")
        await screen.sees("This seat trusts the server")
        await settled(ana, screen.session)
        assert ("Trusting" in screen.text, "Sealed" in screen.text) == (True, False)
