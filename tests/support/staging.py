"""Puts a match with a chosen deal into Redis. Nothing on the network can choose one."""

import hashlib

from msgspec.structs import replace

from duelhall_client.library import Ticket
from duelhall_protocol.deal import pledge_of, seed_of
from duelhall_protocol.text import printable
from duelhall_server.games.chance import ScriptedShuffle, SeededShuffle
from duelhall_server.games.registry import find_game
from duelhall_server.kit import Story
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.room import Player, Room
from duelhall_server.rooms.seating import deal, hash_token
from duelhall_server.store.backend import open_backend
from tests.support.stores import delete_room

CODE = "K7QF-2M9X"
CALLED = Story({}, {"first-player": [0]}, [(0, "call age")])
"""A Dream Duel in which both players have a card to lock."""


def _fixed(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def shuffle_of(seed):
    """The shuffle of a match that is staged with this seed."""
    return SeededShuffle(seed_of(_fixed(seed, "server"), [_fixed(seed, 0), _fixed(seed, 1)]))


async def stage(
    redis,
    server,
    game,
    story=None,
    *,
    seed=0,
    names=("Ana", "Ben"),
    pledges=(None, None),
    code=CODE,
    **fields,
):
    """Return both players' tickets. The shuffles that come after the story follow from `seed`.

    `fields` are set on the room before the deal. `pledges` are shown in the place of the true ones.
    """
    tickets = [
        Ticket(
            server=server.address,
            room=code,
            name=printable(name),
            token=_fixed("token", seat),
            entropy=_fixed(seed, seat),
        )
        for seat, name in enumerate(names)
    ]
    players = tuple(
        Player(
            name=name,
            token_hash=hash_token(t.token),
            pledge=pledge or pledge_of(t.entropy),
            entropy=t.entropy,
        )
        for t, name, pledge in zip(tickets, names, pledges, strict=True)
    )
    found = find_game(game)
    options = found.settle_options(story.options if story else {})
    room = Room(
        code=code,
        game=found,
        rules_version=found.rules_version,
        options=options,
        entropy=_fixed(seed, "server"),
        players=players,
    )
    shuffle = ScriptedShuffle(story.shuffles) if story and story.shuffles else room.shuffle

    change = deal(replace(room, version=4, **fields), shuffle)
    for seat, action in story.moves if story else ():
        change = change.then(play(change.room, seat, action, shuffle))

    delete_room(redis, code)
    # As one commit, whose checkpoint covers it all: a scripted shuffle cannot be replayed from the seed.
    async with open_backend(redis.url, prefix="duelhall", lifetimes=None) as backend:
        assert await RoomRepository(backend.rooms).save(None, change, seats_to_charge=[])
    return tickets
