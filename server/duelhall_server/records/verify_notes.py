"""Holds an ordinary record against its player's notes of what they sent, agreed to and saw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from duelhall_protocol.records import (
    Attempt,
    BadRecord,
    Record,
    Testimony,
    takeback_note,
    with_takebacks,
)
from duelhall_protocol.seats import other
from duelhall_protocol.text import clean_action, excerpt
from duelhall_server.records.notes import Coverage
from duelhall_server.records.steps import Replay
from duelhall_server.records.verify_sightings import check_sightings

_DOUBTS = {
    "rewound": "The server took the match back after showing you a move, as it can when its storage fails "
    "over. Not all that you saw can be checked.",
    "unsaved": "Your notes of this match could not all be saved, as happens when the disk is full.",
    "damaged": "A part of your notes of this match is lost or damaged.",
    "pledged-elsewhere": "Your share of the deal was made on another computer, which alone can check it.",
}


def check_notes(played: Replay, witness: Testimony) -> Iterator[str]:
    """Each check here raises `BadRecord` for a proven fault, and yields what it cannot check."""
    for doubt, reason in _DOUBTS.items():
        if doubt in witness.doubts:
            yield reason
    if unknown := set(witness.doubts) - {*_DOUBTS, "moved"}:
        yield f'Your notes have the mark "{excerpt(min(unknown))}", which needs a newer Duelhall.'
    coverage = Coverage(witness, moves=played.moves)
    yield from _check_moves(played, witness, coverage)
    yield from _check_takebacks(played, witness, coverage)
    yield from _check_ending(played.record, witness, coverage)
    yield from check_sightings(played, witness, coverage)


def _check_moves(played: Replay, witness: Testimony, coverage: Coverage) -> Iterator[str]:
    game, seat = played.steps[0].room.game, witness.seat

    def by_prompt(attempts: Sequence[Attempt]) -> defaultdict[int, set[str]]:
        actions = defaultdict(set)
        for each in attempts:
            actions[each["prompt"]].add(game.canonical(clean_action(each["action"])))
        return actions

    sent, refused = by_prompt(witness.sent), by_prompt(witness.refused)
    course = with_takebacks(played.record.moves, played.record.takebacks)
    for number, (mover, action) in enumerate(course, start=1):
        if mover != seat or action is None:
            continue
        before = played.steps[number - 1].room
        prompt, legal = before.players[seat].prompt_id, before.actions(seat)
        if game.canonical(action) not in sent[prompt]:
            move = f'Move {number} is recorded as your "{excerpt(action)}"'
            if coverage.knows_move(prompt, sent_a_legal_one=not sent[prompt].isdisjoint(legal)):
                raise BadRecord(f"{move}, which you did not send.")
            yield from _without_notes(move, witness)
        if wronged := refused[prompt].intersection(legal):
            fault = f'At move {number} the server refused your "{min(wronged)}", which was legal'
            if coverage.knows_position(prompt):
                raise BadRecord(f"{fault}.")
            yield f"{fault}, unless the server lost moves while you were away."


def _check_takebacks(played: Replay, witness: Testimony, coverage: Coverage) -> Iterator[str]:
    for earlier, takeback in enumerate(played.record.takebacks):
        step = takeback["after"] + earlier
        prompt_id = played.steps[step].room.players[witness.seat].prompt_id
        if takeback_note(earlier, takeback["seat"], prompt_id) in witness.asked:
            continue
        claim = f"The record says that you agreed to a takeback after move {step}"
        if coverage.knows_whole_match:
            raise BadRecord(f"{claim}. You did not.")
        yield from _without_notes(claim, witness)


def _check_ending(record: Record, witness: Testimony, coverage: Coverage) -> Iterator[str]:
    match record.outcome:
        case {"reason": "resigned", "winner": winner} if winner in (other(witness.seat), None):
            request, ending, is_known = "resign", "resigned", coverage.knows_resignation
        case {"reason": "agreed"}:
            request, ending, is_known = "draw", "agreed to a draw", coverage.knows_draw_offers
        # Only this player could abort a match in which they had moved. Who was connected cannot be checked.
        case {"reason": "aborted"} if any(seat == witness.seat for seat, _ in record.moves):
            request, ending, is_known = "abort", "aborted the match", coverage.knows_resignation
        case _:
            return
    if request in witness.asked:
        return
    claim = f"The record says that you {ending} after move {len(record.moves)}"
    if is_known:
        raise BadRecord(f"{claim}. You did not.")
    yield from _without_notes(claim, witness)


def _without_notes(claim: str, witness: Testimony) -> Iterator[str]:
    """A seat that was exported is expected to have gaps in its notes."""
    if "moved" not in witness.doubts:
        yield (
            f"{claim}, and this computer has no notes of that moment. They were lost, or you played from "
            "another copy of this seat. If neither is so, the server forged it."
        )
