"""Checks a record against its pledges, and against what its player saw and sent."""

from duelhall_protocol.deal import pledge_of
from duelhall_protocol.frames import Pledges
from duelhall_protocol.records import BadRecord, Entropy, NeverDealt, Record, Testimony, Unverifiable
from duelhall_protocol.seats import SEATS
from duelhall_server.records.replay import replay
from duelhall_server.records.rules import game_of
from duelhall_server.records.steps import Replay
from duelhall_server.records.verify_notes import check_notes
from duelhall_server.records.verify_sealed import verify_sealed
from duelhall_server.records.wording import about_takebacks

_FALLBACK = "The match was to be sealed, and was not. Whoever ran the server could see your cards."
_FROM_A_POSITION = (
    "This was practice from a position, so it has no pledged deal to check. Its moves are legal."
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
    _check_entropy(record.entropy, record.pledges)

    # Rules that this installation lacks are no proof of a fault, though `replay` would call them one.
    game_of(record)
    played = replay(record)
    unchecked = [*check_notes(played, record.witness)] if record.witness else []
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
    warnings = [_FALLBACK] if record.witness and record.witness.is_fallback else []
    return warnings + _findings(played)


def _check_entropy(entropy: Entropy, pledges: Pledges) -> None:
    parts: list[tuple[str, str | None, str | None]] = [("The server's", entropy["server"], pledges["server"])]
    parts += [(f"Seat {seat}'s", entropy["seats"][seat], pledges["seats"][seat]) for seat in SEATS]
    for owner, part, pledge in parts:
        if part and pledge_of(part) != pledge:
            raise BadRecord(f"{owner} entropy is not the one that was pledged.")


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
