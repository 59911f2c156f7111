"""What a player of Dream Duel or Splendor Duel reads: no ids, a reference, and a tip for each decision."""

import re
import textwrap
from dataclasses import replace

import pytest

from duelhall_client.boards.board import board_for
from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.splendor_duel import captions
from duelhall_client.boards.splendor_duel.draft import Draft
from duelhall_client.boards.splendor_duel.spots import Spot
from duelhall_client.boards.words import words_for
from duelhall_client.presentation.reference import as_lines, key_of, reference_of
from tests.support.games import GAMES
from tests.support.scenes import moments, scene_of

DREAM, SPLENDOR = "dream-duel", "splendor-duel"
WRONG_MOVES = ("", "buy", "reserve", "take", "royal", "lock", "call", "reserve a1 x", "reserve zz x")


@pytest.fixture(scope="module", params=[DREAM, SPLENDOR])
def played(request):
    """A game, and each moment of some matches with the scene of someone who is to move, or else of seat 0."""
    game = request.param
    return game, [
        (moment, next((each for each in both if each.prompt), both[0]))
        for moment in moments(game, range(8 if game == DREAM else 2))
        for both in [[scene_of(moment, 0), scene_of(moment, 1)]]
    ]


def ids_in(catalogue):
    """The keys of its tables that are not ordinary words."""
    tables = [table for table in catalogue.values() if isinstance(table, dict)]
    return [key for table in tables for key in table if not key.isalpha()]


def splendor_captions(scene):
    draft = Draft(scene.actions)
    for card in scene.view["prices"]:
        yield 78, captions.caption(scene, draft, Spot("card", card))
    for action in scene.actions:
        draft.words = action.split()
        draft.source = {"buy": draft.words[1:], "reserve": draft.words[2:]}.get(draft.verb, [None])[0]
        yield 65, captions.preview(scene, draft)


def everything_read(game, moment, scene):
    words, plain = words_for(game), replace(scene, is_plain=True)
    yield from words.position(plain)
    yield from (words.action_in_words(plain, action) for action in scene.actions)
    yield from (tip.on_screen for tip in words.tips(scene) if scene.prompt)
    board, canvas = board_for(game, scene), Canvas(80, 20)
    board.draw(canvas)
    yield from ("".join(part.text for part in canvas.segments(y)) for y in range(20))
    yield board.caption()
    if game == SPLENDOR:
        yield from (text for _, text in splendor_captions(scene))
    if scene.prompt:
        offered = [f"buy {card}{gold}" for card in scene.view.get("prices", ()) for gold in ("", " gold x")]
        for action in {*WRONG_MOVES, *offered} - set(scene.actions):
            yield GAMES[game].why_not(moment.state, scene.viewer, action)
    if scene.outcome:
        yield words.verdict(scene)
        yield from (" ".join([label, *cells]) for label, cells in words.scoresheet(scene))
        for viewer in (0, 1, None):
            seen = scene_of(moment, viewer)
            yield from (f"{event['text']} {event.get('brief', '')}" for event in seen.history)
            yield from as_lines(reference_of(game, seen.catalogue, seen))


@pytest.mark.long
def test_no_id_or_shorthand_reaches_a_player(played):
    game, positions = played
    catalogue = GAMES[game].catalogue
    shorthand = [r"deck-\d", r"#\d", r"\w_\w", "lack all", r"\bNone\b", r"\{\d\}", r"-claims|-clashes"]
    banned = [*map(re.escape, ids_in(catalogue)), *shorthand]
    banned += [rf"\({card}\)" for card in catalogue.get("places", ())]
    read = {text for moment, scene in positions for text in everything_read(game, moment, scene)}
    read |= {GAMES[game].guide, *as_lines(key_of(game, catalogue))}
    assert any(scene.outcome for _, scene in positions)
    assert [text for text in read if re.search("|".join(banned), text)] == []


@pytest.mark.long
def test_no_two_numbered_actions_read_alike_and_none_is_its_own_text(played):
    game, positions = played
    for _, scene in positions:
        lines = {words_for(game).action_in_words(scene, action) for action in scene.actions}
        assert len(lines - set(scene.actions)) == len(scene.actions)


def test_a_history_calls_each_player_by_name_only(played):
    _, positions = played
    last = [scene_of(moment, seat) for moment, scene in positions if scene.outcome for seat in (0, 1)]
    events = [event for scene in last for event in scene.history]
    assert any(event.get("private") for event in events)
    told = {f"{event['text']} {event.get('brief', '')}" for event in events}
    assert [text for text in told if re.search(r"(?i)\byour?\b", text)] == []


def test_every_kind_of_decision_has_a_hint_that_fits_in_the_bar(played):
    game, positions = played
    tips, verbs = set(), set()
    for _, scene in positions:
        if scene.prompt:
            suited = words_for(game).tips(scene)
            offered = {action.split()[0] for action in scene.actions}
            assert offered <= {tip.kind for tip in suited}
            tips, verbs = tips | set(suited), verbs | offered
    assert len(verbs) == {DREAM: 2, SPLENDOR: 10}[game]
    assert [tip for tip in tips if len(textwrap.wrap(tip.on_screen, 78)) > 2] == []


def test_the_reference_marks_only_what_its_viewer_may_know(played):
    game, positions = played
    secrets = 0
    for moment, scene in positions[::4]:
        if scene.outcome:
            continue
        marks = [
            [entry.mark for entry in reference_of(game, seen.catalogue, seen)[0].entries]
            for seen in (scene_of(moment, 0), scene_of(moment, None))
        ]
        own, public = (
            dict(zip(scene.catalogue.get("jewels") or scene.catalogue["places"], each, strict=True))
            for each in marks
        )
        view = scene_of(moment, 0).view
        if game == DREAM:
            assert {card for card in own if "in hand" in own[card]} == set(view["hand"])
            assert not any("in hand" in mark for mark in public.values())
            secrets += len(view["hand"])
            continue
        for seat, player in enumerate(moment.state["players"]):
            for card in (each["card"] for each in player["reserve"] if each["blind"]):
                assert (own[card], public[card]) == (
                    "unseen" if seat else "reserved by you in secret",
                    "unseen",
                )
                secrets += 1
            assert all(public[card].startswith("bought by") for card in view["sides"][seat]["cards"])
    assert secrets


@pytest.mark.long
def test_the_boards_keep_within_a_small_screen(played):
    """Dream Duel names every claimed card, and no caption of Splendor Duel is cut short."""
    game, positions = played
    for _, scene in positions:
        if game == SPLENDOR:
            for cells, text in splendor_captions(scene):
                assert all(len(line) <= cells and "…" not in line for line in text.splitlines()), text
            continue
        for names, letters in ((scene.names, None), (("W" * 14, "M" * 14), 3)):
            canvas = Canvas(80, 20)
            board_for(game, replace(scene, names=names)).draw(canvas)
            for seat, y in ((scene.far, 0), (scene.near, 7)):
                row = "".join(part.text for part in canvas.segments(y))
                claimed = [
                    scene.catalogue["places"][card]["name"] for card in scene.view["sides"][seat]["claims"]
                ]
                assert all(name.split()[-1][:letters] in row for name in claimed), row
