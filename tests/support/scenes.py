"""What a board is given, through seeded matches that reach every kind of decision."""

from itertools import islice

from duelhall_client.boards.scene import Scene
from duelhall_protocol.seats import VIEWERS
from duelhall_server.kit import random_match
from duelhall_server.rooms.frames import seated_frame, state_frame
from tests.support.games import GAMES, part


def scene_of(moment, viewer):
    state = state_frame(moment.room, viewer, moment.log)
    return Scene.of(seated_frame(moment.room, viewer), state, state["events"], state["prompt"])


def moments(game, seeds, every=1):
    for seed in seeds:
        match = random_match(GAMES[game], seed, style=part(GAMES[game], "census").style)
        yield from islice(match, 0, None, every)


def scenes(game, seeds, every=1, viewers=VIEWERS):
    return (scene_of(moment, viewer) for moment in moments(game, seeds, every) for viewer in viewers)
