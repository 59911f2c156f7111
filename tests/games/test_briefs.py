"""Every move is told with a `mover` and a `brief`, from which a client can say what a player last did."""

import re

import pytest

from duelhall_protocol.seats import VIEWERS
from duelhall_server.games.events import events_for
from duelhall_server.kit import random_match
from duelhall_server.rooms.entries import Moved
from tests.support.games import VARIANTS, part

each_variant = pytest.mark.parametrize(("game", "options"), VARIANTS.values(), ids=VARIANTS)


def entries(game, options):
    for seed in range(6):
        *_, last = random_match(game, seed, options=options, style=part(game, "census").style)
        yield from last.log


@each_variant
def test_every_viewers_first_event_of_a_move_says_who_made_it(game, options):
    for entry in entries(game, options):
        for viewer in VIEWERS:
            events = events_for(viewer, entry.announcements, ("Ana", "Ben"))
            assert all(("mover" in event) == ("brief" in event) for event in events)
            if isinstance(entry, Moved):
                assert events[0]["mover"] == entry.seat
            else:
                assert not any("brief" in event for event in events)


@each_variant
def test_a_brief_is_a_plain_phrase_with_no_placeholder_and_no_full_stop(game, options):
    events = (event for entry in entries(game, options) for _, event in entry.announcements)
    for brief in {event["brief"] for event in events if "brief" in event}:
        assert re.fullmatch(r"[a-z][A-Za-z0-9 ,']+", brief)
