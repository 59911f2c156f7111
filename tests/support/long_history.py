"""A legal Splendor Duel match of thousands of moves, in which both players put off every purchase."""

from functools import cache

from duelhall_client.library import Ticket
from duelhall_protocol.deal import pledge_of
from duelhall_server.games.registry import find_game
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.room import Player, Room
from duelhall_server.rooms.seating import deal, hash_token
from duelhall_server.store.backend import open_backend
from tests.support.stores import delete_room

CODE = "10NG-0000"
TOKENS = ("a" * 40, "b" * 40)
ENTROPY = "00" * 32


def _slowest(actions, must_buy):
    for start in ("buy 1", "buy 2", "buy") * must_buy + ("privilege", "replenish", "take"):
        if matching := [action for action in actions if action.startswith(start)]:
            return max(matching, key=len) if start == "take" else matching[0]
    return actions[0]


@cache
def _commits(moves):
    """Redis's Lua takes only so many arguments, so the match is stored in several commits."""
    game = find_game("splendor-duel")
    players = tuple(
        Player(name=name, token_hash=hash_token(token), pledge=pledge_of(ENTROPY), entropy=ENTROPY)
        for name, token in zip(("Zoë", "Борис"), TOKENS, strict=True)
    )
    room = Room(
        code=CODE,
        game=game,
        rules_version=game.rules_version,
        options=game.settle_options({}),
        entropy=ENTROPY,
        players=players,
        version=4,
    )
    room, entries, _ = deal(room, room.shuffle)
    commits, entries = [], list(entries)
    for _ in range(moves):
        if len(entries) == 2000:
            commits.append(Change(room, tuple(entries)))
            entries.clear()
        seat, state = room.waiting_for[0], room.position.state
        action = _slowest(room.actions(seat), state["turn"] - state["last_purchase_turn"] > 88)
        room, (entry,), _ = play(room, seat, action, room.shuffle)
        entries.append(entry)
    return [*commits, Change(room, tuple(entries))]


async def stage_long_match(redis, moves):
    """Return the room, and its whole log."""
    commits, stored = _commits(moves), None
    delete_room(redis, CODE)
    async with open_backend(redis.url, prefix="duelhall", lifetimes=None) as backend:
        for change in commits:
            stored = await RoomRepository(backend.rooms).save(stored, change, seats_to_charge=[])
            assert stored
    return stored.room, [entry for change in commits for entry in change.entries]


def ticket_for(seat, address):
    return Ticket(server=address, room=CODE, name="Ana", token=TOKENS[seat], entropy=ENTROPY)
