"""A legal match of Splendor Duel of thousands of moves, as a server and a player keep it."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from random import Random

from msgspec.structs import replace

from duelhall_client.library import Ticket, Witness
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_protocol.deal import pledge_of
from duelhall_server.games.splendor_duel import GAME
from duelhall_server.games.splendor_duel.components import JEWELS, STALLED_AFTER_TURNS
from duelhall_server.kit.guesses import by_verb
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.frames import state_frame
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.room import Player, Room
from duelhall_server.rooms.seating import code_for, deal, hash_token
from duelhall_server.store.backend import open_backend

_TURNS_BETWEEN_PURCHASES = STALLED_AFTER_TURNS - 8
_VERSION_AT_THE_DEAL = 4
_MOVES_IN_A_COMMIT = 200


class LongMatch:
    """The same moves every time. The match is unfinished, and seat 0 has a journal of all of it."""

    def __init__(self, moves: int, server: str, home: Path) -> None:
        self.code = code_for(str(home), moves)
        self.tickets = [
            Ticket(
                server=server,
                room=self.code,
                game=GAME.id,
                seat=seat,
                name=name,
                token=_fixed(f"token {seat}"),
                entropy=_fixed(f"entropy {seat}"),
            )
            for seat, name in ((0, "Ana"), (1, "Ben"))
        ]
        self.seat = SeatFolder(home).add(self.tickets[0])
        self.seat.release()
        self._commits: list[Change] = []
        witness = Witness(self.seat.journal)
        witness.begins(self.code, 0)
        for number, (change, own_action) in enumerate(self._play(moves)):
            self.room = change.room
            if number % _MOVES_IN_A_COMMIT:
                change = self._commits.pop().then(change)
            self._commits.append(change)
            state = state_frame(self.room, 0, ())
            if own_action:
                witness.sends(state["answered"], own_action)
            witness.saw(state, 0, "held" if number else "resumed", state["events"])
        self.tickets = [
            each.changed(pledges=state["pledges"], pledges_are_final=True) for each in self.tickets
        ]
        self.seat.save(self.tickets[0])

    def _play(self, moves: int) -> Iterator[tuple[Change, str | None]]:
        players = tuple(
            Player(
                name=each.name,
                token_hash=hash_token(each.token),
                pledge=pledge_of(each.entropy),
                entropy=each.entropy,
            )
            for each in self.tickets
        )
        room = Room(
            code=self.code,
            game=GAME,
            rules_version=GAME.rules_version,
            options=GAME.settle_options({}),
            entropy=_fixed("server"),
            players=players,
        )
        change, rng = deal(replace(room, version=_VERSION_AT_THE_DEAL), room.shuffle), Random(0)
        yield change, None
        for _ in range(moves):
            room = change.room
            (seat,) = room.waiting_for
            action = slow_action(room, rng)
            change = play(room, seat, action, room.shuffle)
            yield change, action if seat == 0 else None

    async def store(self, redis_url: str) -> None:
        async with open_backend(redis_url, prefix="duelhall", lifetimes=None) as backend:
            snapshot = None
            for change in self._commits:
                snapshot = await RoomRepository(backend.rooms).save(snapshot, change, seats_to_charge=[])
                assert snapshot


def slow_action(room: Room, rng: Random) -> str:
    """Buy the poorest card just often enough to avoid a draw. Otherwise take tokens, and discard them."""
    assert room.position
    state = room.position.state
    actions = by_verb(room.actions(state["mover"]))
    if "buy" in actions and state["turn"] - state["last_purchase_turn"] >= _TURNS_BETWEEN_PURCHASES:
        return min(actions["buy"], key=_worth)
    if "privilege" in actions:
        return rng.choice(actions["privilege"])
    if "take" in actions:
        most = max(map(len, actions["take"]))
        if most == len("take a1 a2 a3") or "replenish" not in actions:
            return rng.choice([take for take in actions["take"] if len(take) == most])
    return rng.choice(actions.get("replenish") or next(iter(actions.values())))


def _worth(purchase: str) -> int:
    jewel = JEWELS[purchase.split()[1]]
    return jewel["points"] + 2 * jewel["crowns"]


def _fixed(label: str) -> str:
    return hashlib.sha256(label.encode()).hexdigest()
