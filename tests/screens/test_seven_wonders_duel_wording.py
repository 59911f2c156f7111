"""7 Wonders Duel explains itself: no ids, whole words where there is room, and a key for the rest."""

import re
import textwrap
from copy import deepcopy
from dataclasses import replace

import pytest

from duelhall_client.boards.canvas import HEAVY, ROUND, Box, Canvas
from duelhall_client.boards.seven_wonders_duel import pages, reasons, table
from duelhall_client.boards.seven_wonders_duel.frame import Frame
from duelhall_client.boards.seven_wonders_duel.phrases import last_moves
from duelhall_client.boards.seven_wonders_duel.selection import Selection, details, guidance, proposal
from duelhall_client.boards.seven_wonders_duel.wide import tiles
from duelhall_client.boards.words import words_for
from duelhall_client.presentation.reference import as_lines
from duelhall_protocol.seats import SEATS, VIEWERS
from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.games.seven_wonders_duel.components import FACES
from tests.games.seven_wonders_duel.census import DECISIONS
from tests.screens.test_seven_wonders_duel import deciding, drawn, late, match, scene_of, text_of

WORDS, CATALOGUE = words_for(GAME.id), GAME.catalogue
NAMES = {word for face in FACES.values() for word in face["name"].split()}
# An id has an underscore or is a name in lower case.
AN_ID = re.compile(rf"_|[{{}}\[\]]|\b(None|True|False|rulebook|unbuilt|{'|'.join(FACES)})\b")
SHORTHAND = re.compile(r"[$★✠↻×]|\b(?!I+\b)[WCSGP]+\d*\b|\b(Br|Gy|Bl|Gn|Ye|Re|Pu|Gt)\d*\b")


def faults(texts):
    return sorted({text for text in texts if AN_ID.search(text) or SHORTHAND.search(text)})


def late_to_edit():
    scene = scene_of(late(), 0)
    return replace(scene, view=deepcopy(scene.view))


def selection_of(action):
    use, _, item = action.rpartition(" ")
    return Selection(use=action) if use == "start" else Selection(item, use)


def all_that_is_said(moment, seat):
    scene = scene_of(moment, seat)
    plain = replace(scene, is_plain=True)
    yield from (*WORDS.position(plain), last_moves(scene), guidance(scene, Selection()))
    yield from (tip.on_screen for tip in WORDS.tips(scene))
    for action in scene.actions:
        selection = selection_of(action)
        yield from (WORDS.action_in_words(plain, action), proposal(scene, selection).preview)
        yield reasons.why_not_use(scene, selection.item, "wonder") or ""
        if selection.subject:
            yield from details(scene, selection.subject, Frame.of(120, 40))
    if scene.actions:
        own = [each["wonder"] for each in scene.view["cities"][seat]["wonders"]]
        card = scene.actions[-1].split()[-1]
        tries = ["pass", "build sphinx", "build law", "discard lumber_yard", f"build {card}"]
        tries += [f"wonder {wonder} {card}" for wonder in [*own, "great_library"]]
        yield from (GAME.why_not(moment.state, seat, each) for each in tries if each not in scene.actions)


@pytest.mark.parametrize(("seed", "draft"), [(1, "rulebook"), (2, "pass")])
def test_no_id_or_shorthand_reaches_a_player(seed, draft):
    moments = match(seed, draft)
    told = [
        text
        for viewer in VIEWERS
        for event in scene_of(moments[-1], viewer).history
        for text in (event["text"], event.get("brief", ""))
    ]
    assert [text for text in told if re.search(r"\byour?\b", text, re.IGNORECASE)] == []
    for moment in moments[:-1]:
        told += all_that_is_said(moment, moment.room.waiting_for[0])
    told += (
        each for line in WORDS.reference(CATALOGUE, None) for entry in line.entries for each in entry[:2]
    )
    assert faults(told) == []


def test_the_search_for_ids_and_shorthand_finds_them():
    samples = ["Take lumber_yard.", "You can take: tavern", "draft rulebook", "W0$2", "Cost WWG", "Br0", "★3"]
    assert faults([*samples, "Age III: Tavern costs 2 wood."]) == sorted(samples)


def screens(size, step):
    """Every page of many positions, for each viewer in turn, with the first thing on the page selected."""
    moments = [*match()[::step], *match(2, "pass")[:: step + 1], *map(deciding, DECISIONS), match()[-1]]
    for number, moment in enumerate(moments):
        scene = scene_of(moment, VIEWERS[number % 3])
        for page in {"table", pages.PAGES[number % 5]}:
            canvas, spots = Canvas(*size), pages.lay_out(scene, page, Frame.of(*size)).spots
            item = next((spot.item for spot in spots if spot.is_open and number % 2), None)
            table.draw(canvas, scene, page, Selection(item))
            yield text_of(canvas)


def test_the_key_explains_every_symbol_and_abbreviation_of_the_smallest_board():
    terms = " ".join(entry.term for section in WORDS.key(CATALOGUE) for entry in section.entries)
    shown = " ".join(screens((80, 20), 2))
    punctuation = {*ROUND, *HEAVY, *".,:'…"}
    assert {each for each in shown if not re.match(r"[A-Za-z\d\s]", each)} - punctuation - set(terms) == set()

    prose = " ".join([GAME.guide, *(face["text"] for face in FACES.values()), *WORDS.endings.values()])
    labels = "Ana Ben Cities Tokens Pile Drawn Taken None yet empty cost leads"
    labels += " chose go drafted kept took discarded destroyed"
    known = set(re.findall(r"[a-z]{2,}", f"{prose} {labels} {terms} {' '.join(NAMES)}".lower()))
    letters = set(re.findall(r"\b[A-Z]\b", terms))
    # A name that is cut short is the start of a known word: it ends in `…`, or is a progress token's.
    words = set(re.findall(r"\b[A-Za-z]+(?![A-Za-z…])", shown)) - {*"abdwps"}
    unknown = {word for word in words if word.lower() not in known and not set(word) <= letters}
    tokens = [face["name"] for face in CATALOGUE["progress_tokens"].values()]
    assert {word for word in unknown if not any(name.startswith(word) for name in tokens)} == set()


@pytest.mark.parametrize("size", [(118, 26), (150, 40)], ids=str)
def test_a_wide_board_is_in_whole_words(size):
    lines = [line for screen in screens(size, 9) for line in screen.splitlines()]
    assert faults(lines) == []
    assert [line for line in lines if "…" in line] == []


@pytest.mark.parametrize(("age", "width", "height"), [(1, 18, 3), (2, 18, 3), (3, 21, 3), (3, 21, 2)])
def test_the_smallest_wide_tile_has_room_for_a_name_an_effect_and_a_price(age, width, height):
    scene = late_to_edit()
    for card, face in CATALOGUE["cards"].items():
        if face["age"] == age:
            scene.view["cities"][0]["prices"][card] = {"total": 18, "chain": False, "trade": []}
            tiles.draw_card(canvas := Canvas(width, height), scene, card, Box(0, 0, width, height))
            text = text_of(canvas)
            assert (face["name"] in text, "✗ Pay 18" in text) == (True, True), text
            assert height == 2 or "…" not in text, text


def test_the_smallest_wonder_tile_that_has_effects_has_all_of_them():
    scene = late_to_edit()
    for wonder in CATALOGUE["wonders"]:
        scene.view["cities"][0]["wonders"] = [{"wonder": wonder, "status": "unbuilt", "card": None}]
        tiles.draw_wonder(canvas := Canvas(28, 3), scene, wonder, Box(0, 0, 28, 3))
        assert "…" not in text_of(canvas), text_of(canvas)


@pytest.mark.parametrize("size", [(120, 26), (150, 40)], ids=["120x26", "150x40"])
def test_a_wide_board(picture, size):
    assert text_of(drawn(scene_of(late(), None), size=size)) == picture


def test_the_most_crowded_city_keeps_every_count_in_sight():
    scene = late_to_edit()
    scene.view["cities"][0] |= {
        "cards": list(CATALOGUE["cards"])[::2],
        "progress_tokens": list(CATALOGUE["progress_tokens"])[:6],
        "science_symbols": [*CATALOGUE["science_symbols"][:5]] * 2,
        "production_choices": [["wood", "clay", "stone"], ["glass", "papyrus"]] * 2,
    }
    city = "".join(text_of(drawn(scene, size=(118, 26))).splitlines()[-4:])
    wanted = ["Science 5 of 6", "+2 wood, clay or stone", "+2 glass or papyrus", "Purple 4", "Tokens 6"]
    assert [each for each in wanted if each not in city] == []


def marks_of(scene):
    sections = [section for section in WORDS.reference(CATALOGUE, scene) if section.title != "Chains"]
    return {entry.term: entry.mark for section in sections for entry in section.entries}


def test_the_reference(picture):
    assert marks_of(None) == {face["name"]: "" for face in FACES.values()}
    assert "\n".join(as_lines(WORDS.reference(CATALOGUE, scene_of(late(), 0)))) + "\n" == picture


def test_the_reference_does_not_tell_a_hidden_thing_from_one_that_is_left_out():
    def marks(moment, viewer, items):
        found = marks_of(scene_of(moment, viewer))
        return {found[FACES[item]["name"]] for item in items}

    state = late().state
    hidden = [*(state["layout"][slot] for slot in state["face_down"]), *state["left_out"]]
    hidden = [card for card in hidden if FACES[card]["age"] == 3 and FACES[card]["colour"] != "purple"]
    assert marks(late(), 0, hidden) == {"not seen: face down or left out"}

    library = deciding("library")
    drawer, box = library.state["turn"], library.state["box"]
    assert marks(library, drawer, box) == {"drawn from the box", "in the box"}
    assert marks(library, 1 - drawer, box) == marks(library, None, box) == {"in the box"}

    dealt = match(2, "pass")[0]
    hands = dealt.state["draft"]["batches"]
    assert marks(dealt, 0, hands[0]) == {"in your hand"}
    assert (
        marks(dealt, 0, [*hands[1], *dealt.state["unused_wonders"]]) == marks(dealt, None, hands[0]) == {""}
    )


def test_every_kind_of_decision_has_a_hint_that_fits_the_bar():
    tips = set()
    for moment in [*match(), match(2, "pass")[0]]:
        for seat in SEATS:
            suited = WORDS.tips(scene := scene_of(moment, seat))
            assert bool(suited) == bool(scene.actions)
            tips.update(suited)
    others = {"draft", "secret draft", "take", "trade", "wonder", "chain", "military", "science", "guild"}
    assert sorted(tip.kind for tip in tips) == sorted({*DECISIONS, *others})
    assert [tip for tip in tips if len(textwrap.wrap(tip.on_screen, 78)) > 2] == []


@pytest.mark.long
def test_a_plain_line_can_be_typed_as_it_reads_and_so_can_its_action(run):
    players = run("ana", "hotseat", GAME.id, "--option", "draft=preset")
    line, name = players.expect(r"\d\. (Discard (.+?)  \(take 2 coins\))").groups()
    players.type(line)
    players.expect(f"discards {name} and takes 2 coins")
    name = players.expect(r"\d\. Discard (.+?)  \(")[1]
    players.type(f"discard {name.lower().replace(' ', '_')}")
    players.expect(f"discards {name} and takes 2 coins")
    assert players.end() == 0
