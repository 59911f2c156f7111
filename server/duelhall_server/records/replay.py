"""From a record to the room as it stood after each move."""

from collections.abc import Mapping

from msgspec.structs import replace

from duelhall_protocol.deal import seed_of
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import ABORTED, Outcome
from duelhall_protocol.records import BadRecord, Record, with_takebacks
from duelhall_protocol.seats import SEATS, Seat
from duelhall_protocol.text import clean_action, excerpt
from duelhall_server.games import Shuffle
from duelhall_server.games.chance import ScriptedShuffle, SeededShuffle
from duelhall_server.games.endings import EARLY_ENDINGS
from duelhall_server.records.replay_sealed import replay_sealed
from duelhall_server.records.rules import game_of
from duelhall_server.records.start import check_views, damaged_start, entry_of
from duelhall_server.records.steps import Replay, next_step
from duelhall_server.records.wording import names_of, spell
from duelhall_server.rooms.abort import yet_to_move
from duelhall_server.rooms.changes import Change, append
from duelhall_server.rooms.moves import end_early
from duelhall_server.rooms.room import Practice, Room
from duelhall_server.rooms.seating import deal

# Each seating and each reveal raises a room's version by one.
_SEATINGS = 2


def replay(record: Record, secrets: Mapping[Seat, bytes] | None = None) -> Replay:
    """Raises `BadRecord` at the first thing that could not have happened.

    With a sealed seat's secret, it also shows the cards which that seat could read and never disclosed.
    """
    if record.posts is not None:
        return replay_sealed(record, secrets or {})
    if record.start is None:
        return _replay_ordinary(record)
    try:
        played = _replay_ordinary(record)
        check_views(played.steps[0].room.game, played.steps)
    except BadRecord:
        raise
    except Exception as error:
        raise damaged_start(f"the game's rules cannot play it ({type(error).__name__})") from error
    return played


def _replay_ordinary(record: Record) -> Replay:
    try:
        room, shuffle = _undealt_room(record)
        if record.start:
            steps = [append(replace(room, rules_version=record.rules), entry_of(record.start))]
        else:
            steps = [deal(room, shuffle)] if _was_dealt(record) else []
    except DuelhallError as error:
        raise BadRecord(str(error)) from None
    course = with_takebacks(record.moves, record.takebacks)
    for number, (seat, action) in enumerate(course, start=1):
        try:
            steps.append(next_step(steps[-1].room, seat, action, shuffle))
        except DuelhallError as error:
            what = "a takeback" if action is None else f'"{excerpt(action)}"'
            raise BadRecord(f"Move {number} ({room.names[seat]}: {what}) cannot be played: {error}") from None
    room = steps[-1].room if steps else room
    if record.outcome and record.outcome != room.outcome:
        steps.append(_ending(room, record.outcome, len(course)))
    return Replay(record, steps, hindsight=None)


def _undealt_room(record: Record) -> tuple[Room, Shuffle]:
    game = game_of(record)
    names = names_of(record)
    is_alone = record.entropy is not None and _is_alone(record)
    room = Room.offline(game, game.settle_options(record.options), record.players if is_alone else names)
    reveals = sum(map(bool, record.entropy["seats"])) if record.entropy else 0
    room = replace(room, version=_SEATINGS + reveals)
    if record.is_practice:
        room = _as_practice(room, record)
    if record.entropy:
        return room, SeededShuffle(seed_of(record.entropy["server"], record.entropy["seats"]))
    script = {
        clean_action(label): [clean_action(item) if isinstance(item, str) else item for item in items]
        for label, items in (record.shuffles or {}).items()
    }
    return room, ScriptedShuffle(script)


def _as_practice(room: Room, record: Record) -> Room:
    seat = record.rival_seat
    if (record.pledges and record.pledges["seats"][seat]) or (record.witness and record.witness.seat == seat):
        which = ("first", "second")[seat]
        raise BadRecord(f"The record is marked as practice, but its {which} seat was not a rival's.")
    # A record does not say which level the rival had, nor when a hint was taken. A replay needs neither.
    players = room.players_with(seat, replace(room.players[seat], rival="standard"))
    return replace(room, players=players, practice=Practice(has_hint=True) if record.has_hint else None)


def _is_alone(record: Record) -> bool:
    return record.players.count(None) == 1


def _was_dealt(record: Record) -> bool:
    """A player can resign before anyone joins, or while a reveal is owed."""
    if record.entropy is None or record.pledges is None:
        return True
    is_owed = any(record.pledges["seats"][seat] and not record.entropy["seats"][seat] for seat in SEATS)
    if not is_owed and not _is_alone(record):
        return True
    if record.moves or record.takebacks or not record.outcome:
        raise BadRecord("A player or a pledged entropy is missing, so there can have been no deal.")
    return False


def _ending(room: Room, outcome: Outcome, moves: int) -> Change:
    reason, winner = outcome["reason"], outcome["winner"]
    if room.outcome or reason not in EARLY_ENDINGS:
        truth = f"they end it as {spell(room.outcome)}" if room.outcome else "the match is not over"
        raise BadRecord(
            f"The outcome {spell(outcome)} does not follow from the moves: after move {moves}, {truth}."
        )
    has_winner = {"agreed": False, ABORTED: False, "resigned": room.is_full}.get(reason, winner is not None)
    have_both_moved = room.position is not None and not yet_to_move(room)
    if has_winner != (winner is not None) or (reason == ABORTED and have_both_moved):
        raise BadRecord(f"After move {moves}, the outcome {spell(outcome)} is impossible.")
    return end_early(room, reason, winner)
