"""Holds each state that a player noted against the true one."""

from collections import defaultdict
from collections.abc import Iterator

from duelhall_protocol.frames import State
from duelhall_protocol.records import (
    BadRecord,
    Sighting,
    Testimony,
)
from duelhall_protocol.text import excerpt
from duelhall_server.records.compare import first_difference
from duelhall_server.records.notes import Coverage
from duelhall_server.records.steps import Replay


def check_sightings(played: Replay, witness: Testimony, coverage: Coverage) -> Iterator[str]:
    """Each sighting must be a true state, no earlier than the one before it.

    Raises `BadRecord` for a proven fault, and yields each thing that cannot be checked.
    """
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
                    f"The server took the match back after showing you move {_move_number(played, step)}."
                )
            true_step = _step_of(played, witness, seen, candidates, after=step)
        except BadRecord:
            if is_lasting:
                raise
            yield (
                f"What you were last shown before leaving, after move {_move_number(played, step)}, is not "
                "in the record. The server may have lost moves while you were away."
            )
        else:
            if is_lasting:
                step, version = true_step, seen["version"]


def _step_of(played: Replay, witness: Testimony, seen: Sighting, candidates: list[int], *, after: int) -> int:
    """The first of the candidates that the sighting is true of."""
    if seen["view"] is None and seen["outcome"] is None and seen["prompt"] is None:
        return after
    if not candidates:
        raise BadRecord(
            f"After move {_move_number(played, after)} you were shown a position that the record lacks."
        )
    faults = {}
    for step in candidates:
        faults[step] = _fault_in(played, seen, played.state(step, witness.seat, events_from=step + 1))
        if faults[step] is None:
            return step
    # An honest count of versions says which of the candidates this was meant to be.
    meant = min(candidates, key=lambda step: abs(played.steps[step].room.version - seen["version"]))
    when = f"After move {_move_number(played, meant)}" if meant else "At the deal"
    raise BadRecord(f"{when}, {faults[meant]}.")


def _move_number(played: Replay, step: int) -> int:
    """An ending that was not a move is a step, but has no number of its own."""
    return min(step, played.moves)


def _fault_in(played: Replay, seen: Sighting, true: State) -> str | None:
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
