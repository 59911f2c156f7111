"""Phrases that the faults and findings of ordinary and sealed records share."""

from duelhall_protocol.events.wording import counted
from duelhall_protocol.frames import Outcome
from duelhall_protocol.records import Record
from duelhall_protocol.text import excerpt


def names_of(record: Record) -> list[str]:
    return [name or f"Player {seat + 1}" for seat, name in enumerate(record.players)]


def spell(outcome: Outcome) -> str:
    winner = "no winner" if outcome["winner"] is None else f"won by seat {outcome['winner']}"
    return f'"{excerpt(outcome["reason"])}" ({winner}, {outcome["scores"][0]} to {outcome["scores"][1]})'


def about_takebacks(record: Record) -> list[str]:
    """For a record whose moves have all been played."""
    takebacks = counted(len(record.takebacks), "takeback")
    if record.is_practice:
        causes = ["a hint was taken"] if record.has_hint else []
        if record.takebacks:
            causes.append(f"it had {takebacks} against a rival, which may cross a reveal")
        return [f"The match was practice: {', and '.join(causes)}."]
    if record.takebacks:
        return [f"The match had {takebacks}, and nothing that was undone revealed anything."]
    return []
