"""Each game's move builder offers exactly what the server lists."""

import pytest

from duelhall_protocol.seats import VIEWERS
from duelhall_server.kit import random_match
from duelhall_server.rooms.frames import seated_frame, state_frame
from tests.support.games import VARIANTS, part

SEEDS = range(6)


@pytest.mark.long
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_builder_reaches_every_listed_action_and_no_other(builders, variant):
    game, options = VARIANTS[variant]
    for seed in SEEDS:
        moments = list(random_match(game, seed, options=options, style=part(game, "census").style))
        for viewer in VIEWERS:
            seated = seated_frame(moments[0].room, viewer)
            for moment in moments:
                state = state_frame(moment.room, viewer, ())
                listed = state["prompt"]["actions"] if state["prompt"] else []
                assert sorted(builders.paths(seated, state)) == sorted(listed), (seed, moment.story.moves)
