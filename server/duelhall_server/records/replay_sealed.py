"""From a sealed record to the steps that the same match would have had in an ordinary room."""

from collections.abc import Mapping
from dataclasses import dataclass

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import State
from duelhall_protocol.records import Record, Unverifiable
from duelhall_protocol.sealed.player import Player
from duelhall_protocol.sealed.secret import Secret
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.sealed_records import Script
from duelhall_protocol.seats import Seat, Viewer
from duelhall_server.records.steps import Replay, next_step
from duelhall_server.records.transcript import posts_of, referee_of
from duelhall_server.records.wording import names_of
from duelhall_server.referee import Referee
from duelhall_server.rooms.changes import append
from duelhall_server.rooms.entries import announcements_of
from duelhall_server.rooms.frames import state_frame
from duelhall_server.rooms.hindsight import Hindsight
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.seating import deal


@dataclass(frozen=True)
class SealedReplay(Replay):
    hindsight: Hindsight

    @property
    def moves(self) -> int:
        return self.hindsight.moves

    def shown_as(self, step: int, viewer: Viewer) -> Viewer:
        return self.hindsight.shown_as(self.steps[step].room.position, viewer)

    def state(self, step: int, viewer: Viewer, *, events_from: int = 0) -> State:
        room, hindsight = self.steps[step].room, self.hindsight
        state = state_frame(room, self.shown_as(step, viewer), ())
        for change in self.steps[events_from : step + 1]:
            for entry in change.entries:
                state["events"] += hindsight.events(announcements_of(entry), viewer, room.names)
        if room.position and not room.outcome:
            state["waiting_for"] = hindsight.waiting_for(room.position)
        return state | {"pledges": None, "is_sealed": True}


def replay_sealed(record: Record, secrets: Mapping[Seat, bytes]) -> Replay:
    referee = referee_of(record)
    posts = posts_of(record)
    readable: dict[str, str] = {}
    for seat, secret in secrets.items():
        readable |= _cards_read_with(Secret(secret), seat, referee, posts)
    hindsight = Hindsight(referee, Script(posts), readable)
    room = Room.offline(referee.game, referee.options, names_of(record))
    try:
        steps = [deal(room, hindsight.shuffle(0))] if referee.position else []
        for step in range(1, hindsight.moves + 1):
            steps.append(next_step(steps[-1].room, *hindsight.move(step), hindsight.shuffle(step)))
    except DuelhallError as error:
        raise Unverifiable(f"The game's rules do not play this match with its cards known: {error}") from None
    if ending := hindsight.ending(record.outcome):
        steps.append(append(steps[-1].room if steps else room, ending))
    if not steps:
        raise Unverifiable("The record stops before the deal, so there is nothing to show.")
    return SealedReplay(record, steps, hindsight)


def _cards_read_with(secret: Secret, seat: Seat, referee: Referee, posts: list[Post]) -> dict[str, str]:
    seal = referee.seal(seat)
    if not seal["yours"] or secret.public_key != referee.ledger.parties[seat].key:
        return {}
    player = Player(secret, seat, referee.first_head)
    for post in posts:
        player.follow(post)
    return {handle: card.id for handle, card in player.cards(seal).items()}
