"""Each game's events are those that docs/schema/ publishes: no more and no fewer."""

import json
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from duelhall_protocol.seats import VIEWERS
from duelhall_server.games.endings import EARLY_ENDINGS
from duelhall_server.games.events import events_for
from duelhall_server.kit import every_option, random_match
from duelhall_server.rooms.moves import end_early
from duelhall_server.rooms.offers import take_back
from duelhall_server.rooms.practice import started
from scripts.schemas import FOLDER
from tests.games.stored_events import conversation_events, stored_events, stored_state
from tests.support.games import GAMES, part

each_game = pytest.mark.parametrize("game", GAMES)
SEEDS = range(12)


@cache
def published(game):
    return json.loads((FOLDER / f"{game}.events.json").read_text(encoding="utf-8"))


def declared_kinds(game):
    schema = published(game)
    return {
        kind: schema["$defs"][reference.rpartition("/")[2]]
        for kind, reference in schema["discriminator"]["mapping"].items()
    }


@cache
def closed(game):
    """The published schema lets a later release add facts. This copy of it allows only the declared ones."""
    schema = published(game)
    definitions = {
        name: each | {"additionalProperties": False} if "properties" in each else each
        for name, each in schema["$defs"].items()
    }
    return Draft202012Validator(schema | {"$defs": definitions})


def misfits(game, events):
    """Events that differ only in their words are checked once, because validating is slow."""
    distinct = {json.dumps(event | {"text": type(event.get("text")).__name__}): event for event in events}
    return [event for event in distinct.values() if not closed(game).is_valid(event)]


def as_sent(announcements):
    """Every viewer's events, as a client decodes them."""
    events = [event for viewer in VIEWERS for event in events_for(viewer, announcements, ("Ana", "Ben"))]
    return json.loads(json.dumps(events))


@cache
def played_events(game):
    rules, events = GAMES[game], []
    for options in every_option(rules):
        for seed in SEEDS:
            *earlier, last = random_match(rules, seed, options=options, style=part(rules, "census").style)
            events += as_sent([each for entry in last.log for each in entry.announcements])
        events += as_sent(started(b"", [], 0).announcements)
        slip = next(each for each in earlier if each.room.takebacks.trail.depth)
        events += as_sent(
            take_back(slip.room, slip.story.moves[-1][0], slip.shuffle).entries[0].announcements
        )
    return events


@pytest.mark.long
@each_game
def test_every_event_of_random_matches_fits_the_schema(game):
    assert misfits(game, played_events(game)) == []


@each_game
def test_every_declared_kind_and_fact_is_sent(game):
    declared = {(kind, fact) for kind, each in declared_kinds(game).items() for fact in each["properties"]}
    sent = {(event["kind"], fact) for event in played_events(game) for fact in event}
    # Every kind declares `private`, though most are only ever public.
    assert {(kind, fact) for kind, fact in declared - sent if fact != "private"} == set()


@each_game
@pytest.mark.parametrize("reason", EARLY_ENDINGS)
def test_an_early_ending_fits_the_schema(game, reason):
    room = next(random_match(GAMES[game], 0)).room
    for winner in (None,) if reason == "agreed" else (0, None):
        events = as_sent(end_early(room, reason, winner).entries[0].announcements)
        assert [event["kind"] for event in events] == ["end"] * len(VIEWERS)
        assert misfits(game, events) == []


@each_game
def test_the_events_that_the_first_release_stored_fit_the_schema(game):
    for events in (list(stored_events(game)), stored_state(game)["events"]):
        assert len(events) > 10
        assert misfits(game, events) == []


def test_the_events_of_the_first_releases_conversation_fit_the_schema():
    events = list(conversation_events())
    assert events
    assert misfits("dream-duel", events) == []


FAULTS = {
    "an undeclared fact": lambda event: event | {"planted": 1},
    "an undeclared fact inside a fact": lambda event: event | {"clash": event["clash"] | {"planted": 1}},
    "an undeclared kind": lambda event: event | {"kind": "planted"},
    "the facts of another kind": lambda event: event | {"kind": "call"},
    "a missing fact": lambda event: {name: value for name, value in event.items() if name != "clash"},
    "a fact of another type": lambda event: event | {"clash": event["clash"] | {"number": "1"}},
    "no words": lambda event: event | {"text": None},
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_found(fault):
    sound = next(event for event in played_events("dream-duel") if event["kind"] == "clash")
    assert misfits("dream-duel", [sound, fault(sound), sound]) == [fault(sound)]


@each_game
def test_the_published_schema_allows_a_fact_that_a_later_release_adds(game):
    Draft202012Validator.check_schema(published(game))
    Draft202012Validator(published(game)).validate(played_events(game)[0] | {"added": 1})


@each_game
def test_every_kind_is_described(game):
    kinds = declared_kinds(game)
    assert all(each["description"].endswith(".") for each in kinds.values())
    assert "first" in kinds["deal"]["properties"]["seat"]["description"]
