"""Hands a rival its turn at a moment of a match."""

import copy
from random import Random

from duelhall_server.rivals import Turn
from duelhall_server.rooms.frames import state_frame


def turn_at(moment, seat, *, seed=0, seconds=0.05):
    state = copy.deepcopy(state_frame(moment.room, seat, moment.log))
    return Turn(
        seat=seat,
        view=state["view"],
        actions=state["prompt"]["actions"],
        events=state["events"],
        options=moment.room.options,
        catalogue=moment.room.game.catalogue_for(moment.room.options),
        rng=Random(seed),
        seconds=seconds,
    )
