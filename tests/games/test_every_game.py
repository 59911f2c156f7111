"""What holds for every registered game, with each of its options."""

import json
import os
import subprocess
import sys
from importlib.metadata import entry_points
from random import Random

import pytest
from msgspec import Raw, structs

from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import words_for
from duelhall_protocol.codecs import JSON, MSGPACK, pack
from duelhall_protocol.seats import SEATS, VIEWERS, other
from duelhall_server.games.position import Position
from duelhall_server.games.registry import ENTRY_POINT_GROUP
from duelhall_server.kit import check_rules, random_match
from duelhall_server.live.persistence import serialization
from duelhall_server.live.persistence.snapshot import unpack_entry
from duelhall_server.rooms.changes import apply
from duelhall_server.rooms.frames import seated_frame, state_frame
from duelhall_server.rooms.room import Room
from duelhall_server.store.fields import RoomFields, pack_fields, unpack_fields
from duelhall_server.store.log import pack_without_time
from tests.support.games import GAMES, VARIANTS, part

each_variant = pytest.mark.parametrize(("game", "options"), VARIANTS.values(), ids=VARIANTS)


def test_every_entry_point_loads():
    assert sorted(entry.name for entry in entry_points(group=ENTRY_POINT_GROUP)) == list(GAMES)


@each_variant
def test_random_matches_keep_the_contract(game, options):
    census = part(game, "census")
    assert check_rules(game, census=census.census, style=census.style, options=options, seeds=range(6)) > 6


@each_variant
def test_a_room_and_its_log_survive_storage(game, options):
    followed = None
    for moment in random_match(game, 1, options=options, shuffle=Room.offline(game, {}, "AB").shuffle):
        room, length = moment.room, len(moment.log)
        head, checkpoint = (
            serialization.dump_head(room, length, length, []),
            serialization.dump_checkpoint(room, length),
        )
        packed = [b"time", pack(0), *pack_fields(RoomFields(head, checkpoint))]
        fields, time = unpack_fields(room.code, dict(zip(packed[::2], packed[1::2], strict=True)))
        loaded = serialization.load_checkpoint(room.code, fields.checkpoint)
        assert structs.replace(loaded, clock=serialization.load_clock(fields.head, time)) == room

        item = pack_without_time(b"revision", serialization.dump_entry(moment.log[-1])) + pack(0)
        entry = unpack_entry(room.code, item)
        followed = apply(followed, entry) if followed else room
        assert followed == room
        for viewer in VIEWERS:
            assert state_frame(moment.room, viewer, [entry]) == state_frame(
                moment.room, viewer, moment.log[-1:]
            )


@each_variant
def test_every_position_can_be_put_into_words(game, options):
    words = words_for(game.id)
    for moment in random_match(game, 2, options=options, style=part(game, "census").style):
        for viewer in VIEWERS:
            state = state_frame(moment.room, viewer, moment.log)
            scene = Scene.of(seated_frame(moment.room, viewer), state, state["events"], state["prompt"])
            assert words.position(scene)
            assert all(words.action_in_words(scene, action) for action in scene.actions)
    assert words.scoresheet(scene)[-1].cells == tuple(map(str, state["outcome"]["scores"]))
    assert state["outcome"]["reason"] in words.endings


@each_variant
def test_a_shared_screen_is_covered_whenever_it_would_tell_the_opponent_something(game, options):
    words, scramble, rng = words_for(game.id), part(game, "hidden").scramble, Random(0)
    for seed in range(6):
        for moment in random_match(game, seed, options=options, style=part(game, "census").style):
            for seat in SEATS:
                state = state_frame(moment.room, seat, ())
                if not words.has_secrets(Scene.of(seated_frame(moment.room, seat), state, [], None)):
                    twin = Position.unpack(game, moment.position.packed)
                    scramble(twin.state, other(seat), rng)
                    assert (twin.view(seat), twin.actions[seat]) == (
                        state["view"],
                        moment.position.actions[seat],
                    )


def leaves(value, path=""):
    if isinstance(value, dict) or (isinstance(value, list) and any(isinstance(each, dict) for each in value)):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, f"{path}.{key}" if path else key)
    else:
        yield path, json.dumps(value, ensure_ascii=False)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_playthrough(game, picture):
    """The first seat's side of a match's opening, so that a change to a view or an event shows as a diff."""
    lines, shown = [], {}
    for moment in list(random_match(game, 7))[:37]:
        lines.append("seat {}: {}".format(*moment.story.moves[-1]) if moment.story.moves else "deal")
        state = state_frame(moment.room, 0, moment.log[-1:])
        view = dict(leaves(state["view"]))
        lines += [f"  > {event['text']}" for event in state["events"]]
        lines += [f"    {path} = {value}" for path, value in view.items() if shown.get(path) != value]
        shown = view
    assert "\n".join(lines) + "\n" == picture


STATES_OF_RANDOM_MATCHES = """
import hashlib
from duelhall_server.games.registry import installed_games
from duelhall_server.kit import every_option, random_match

for game in installed_games().values():
    for options in every_option(game) if game.is_replayable else ():
        matches = (random_match(game, seed, options=options) for seed in range(5))
        states = (moment.position.packed for match in matches for moment in match)
        print(game.id, hashlib.sha256(b"".join(states)).hexdigest())
"""


@pytest.mark.long
def test_a_replayable_game_gives_the_same_states_in_another_process():
    """Python orders a set of strings differently under each hash seed."""
    command = [sys.executable, "-c", STATES_OF_RANDOM_MATCHES]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}, text=True)
        for seed in "12"
    )
    assert first == second
    assert {"dream-duel", "seven-wonders-duel", "splendor-duel"} <= set(first.split())


@each_variant
@pytest.mark.parametrize("codecs", [(MSGPACK, MSGPACK), (JSON, JSON), (JSON, MSGPACK), (None, JSON)])
def test_a_view_that_was_encoded_before_the_commit_is_the_one_that_the_kit_checks(game, options, codecs):
    for moment in random_match(game, 3, options=options):
        position = Position.unpack(game, moment.room.position.packed)
        position.settle(codecs)
        for viewer in VIEWERS:
            for codec in (MSGPACK, JSON):
                sent = position.view_to_send(viewer, codec)
                assert isinstance(sent, Raw) == (viewer is not None and codec is codecs[viewer])
                assert codec.encode(sent) == codec.encode(game.view(moment.state, viewer))
