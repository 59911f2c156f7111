"""Checks a record against its pledges, and against what its player saw and sent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from duelhall_protocol.deal import pledge_of
from duelhall_protocol.frames import State
from duelhall_protocol.records import (
    Attempt,
    BadRecord,
    NeverDealt,
    Record,
    Sighting,
    Testimony,
    Unverifiable,
    takeback_note,
    with_takebacks,
)
from duelhall_protocol.seats import SEATS, other
from duelhall_protocol.text import clean_action, excerpt
from duelhall_server.records.compare import first_difference
from duelhall_server.records.notes import Coverage
from duelhall_server.records.replay import replay
from duelhall_server.records.rules import about_takebacks, game_of
from duelhall_server.records.steps import Replay
from duelhall_server.records.verify_sealed import verify_sealed

_DOUBTS = {
    "rewound": "The server took the match back after showing you a move, as it can when its storage fails "
    "over. Not all that you saw can be checked.",
    "unsaved": "Your notes of this match could not all be saved, as happens when the disk is full.",
    "damaged": "A part of your notes of this match is lost or damaged.",
    "pledged-elsewhere": "Your share of the deal was made on another computer, which alone can check it.",
}
_FALLBACK = "The match was to be sealed, and was not. Whoever ran the server could see your cards."
_FROM_A_POSITION = (
    "This was practice from a position, so it has no pledged deal to check. Its moves are legal."
)
_IF_NOT_YOU = (
    "They were lost, or you played from another copy of this seat. If neither is so, the server forged it."
)


def verify(record: Record) -> list[str]:
    """Return what was found to hold, a sentence each.

    Raises `BadRecord` at the first fault that is proven. With none, but something that cannot be checked, it
    raises `Unverifiable`. So a doubt about one part of a match never hides a fault in another.
    """
    if record.posts is not None:
        return verify_sealed(record)
    if record.shuffles is not None or record.entropy is None or record.pledges is None:
        # A fault in the moves says more than the missing pledges do.
        replay(record)
        raise BadRecord(
            "The deal was not pledged, so it may have been chosen. `duelhall replay` can show it."
        )
    if record.witness and record.witness.pledges != record.pledges:
        raise BadRecord("The record's pledges are not those that you were shown before the deal.")
    entropy, pledges = record.entropy, record.pledges
    parts: list[tuple[str, str | None, str | None]] = [("The server's", entropy["server"], pledges["server"])]
    parts += [(f"Seat {seat}'s", entropy["seats"][seat], pledges["seats"][seat]) for seat in SEATS]
    for owner, part, pledge in parts:
        if part and pledge_of(part) != pledge:
            raise BadRecord(f"{owner} entropy is not the one that was pledged.")

    game_of(record)
    played = replay(record)
    unchecked = [*_check_notes(played, record.witness)] if record.witness else []
    if record.outcome is None:
        raise BadRecord(f"The record stops after move {len(record.moves)}, with no outcome.")
    if record.outcome != played.steps[-1].room.outcome:
        raise BadRecord(
            f"After move {len(record.moves)}, the outcome's scores are not those of the position."
        )
    if record.start:
        raise NeverDealt(_FROM_A_POSITION)
    if unchecked:
        raise Unverifiable(unchecked[0])
    return [_FALLBACK] * bool(record.witness and record.witness.is_fallback) + _findings(played)


def _findings(played: Replay) -> list[str]:
    record = played.record
    assert record.entropy
    if played.steps[0].room.position is None:
        return ["The match ended before the deal."]
    unprotected = [played.steps[0].room.names[seat] for seat in SEATS if not record.entropy["seats"][seat]]
    return [
        "The pledges hold, and the deal follows from them.",
        *(f"{name} added no entropy, and so had no guard against a chosen deal." for name in unprotected),
        f"Every move was legal ({len(record.moves)} in all), and the outcome is right.",
        *about_takebacks(record),
        _witness_finding(record.witness),
    ]


def _witness_finding(witness: Testimony | None) -> str:
    if witness is None:
        return "The file holds no player's notes, so what anyone was shown has not been checked."
    if "moved" in witness.doubts:
        return "What this computer was shown and sent was true. What another did in this seat is not checked."
    return "Every view and prompt that you were shown was true, and your moves are those that you sent."


def _check_notes(played: Replay, witness: Testimony) -> Iterator[str]:
    """Like the checks below, it raises for a proven fault, and yields each thing that cannot be checked."""
    for doubt, reason in _DOUBTS.items():
        if doubt in witness.doubts:
            yield reason
    if unknown := set(witness.doubts) - {*_DOUBTS, "moved"}:
        yield f'Your notes have the mark "{excerpt(min(unknown))}", which needs a newer Duelhall.'
    coverage = Coverage(witness, moves=played.moves)
    yield from _check_moves(played, witness, coverage)
    yield from _check_takebacks(played, witness, coverage)
    yield from _check_ending(played.record, witness, coverage)
    yield from _check_sightings(played, witness, coverage)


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
            if "moved" not in witness.doubts:
                yield f"{move}, and this computer has no notes of that moment. {_IF_NOT_YOU}"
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
        if "moved" not in witness.doubts:
            yield f"{claim}, and this computer has no notes of that moment. {_IF_NOT_YOU}"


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
    if "moved" not in witness.doubts:
        yield f"{claim}, and this computer has no notes of that moment. {_IF_NOT_YOU}"


def _check_sightings(played: Replay, witness: Testimony, coverage: Coverage) -> Iterator[str]:
    """Each sighting must be a true state, no earlier than the one before it."""
    # A seat's count of its moves leaves only a few steps that a sighting can be of.
    steps_by_answered = defaultdict(list)
    for step, change in enumerate(played.steps):
        steps_by_answered[change.room.players[witness.seat].prompt_id - 1].append(step)
    step = version = 0
    for seen, is_lasting in zip(witness.seen, coverage.is_lasting, strict=True):
        candidates = [later for later in steps_by_answered[seen["answered"]] if later >= step]
        try:
            if seen["version"] < version:
                raise BadRecord(
                    f"The server took the match back after showing you move {_move(played, step)}."
                )
            true_step = _step_of(played, witness, seen, candidates, after=step)
        except BadRecord:
            if is_lasting:
                raise
            yield (
                f"What you were last shown before leaving, after move {_move(played, step)}, is not in the "
                "record. The server may have lost moves while you were away."
            )
        else:
            if is_lasting:
                step, version = true_step, seen["version"]


def _step_of(played: Replay, witness: Testimony, seen: Sighting, candidates: list[int], *, after: int) -> int:
    """The first of the candidates that the sighting is true of."""
    if seen["view"] is None and seen["outcome"] is None and seen["prompt"] is None:
        return after
    if not candidates:
        raise BadRecord(f"After move {_move(played, after)} you were shown a position that the record lacks.")
    faults = {}
    for step in candidates:
        faults[step] = _untruth(played, seen, played.state(step, witness.seat, events_from=step + 1))
        if faults[step] is None:
            return step
    # An honest count of versions says which of the candidates this was meant to be.
    meant = min(candidates, key=lambda step: abs(played.steps[step].room.version - seen["version"]))
    when = f"After move {_move(played, meant)}" if meant else "At the deal"
    raise BadRecord(f"{when}, {faults[meant]}.")


def _move(played: Replay, step: int) -> int:
    return min(step, played.moves)


def _untruth(played: Replay, seen: Sighting, true: State) -> str | None:
    if place := first_difference(seen["view"], true["view"], played.steps[0].room.game.view_type, "view"):
        return f"you were shown a false {place}"
    offered, legal = (
        set(prompt["actions"]) if prompt else set() for prompt in (seen["prompt"], true["prompt"])
    )
    if withheld := legal - offered:
        return f'the legal action "{min(withheld)}" was withheld from you'
    if invented := offered - legal:
        return f'you were offered "{excerpt(min(invented))}", which was not legal'
    return None if seen["outcome"] == true["outcome"] else "you were shown another outcome than the record's"
