"""The moves in any game's history, and a sentence about them in the server's words."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from duelhall_client.boards.scene import Scene
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import printable


class Move(NamedTuple):
    mover: Seat
    brief: str | None
    """None in an event that release 0.1 sent or stored."""
    event: Mapping[str, Any]
    effects: list[Mapping[str, Any]]
    """The events that came after it and before the next move."""


def moves_in(history: Iterable[Mapping[str, Any]], kinds: Container[str]) -> list[Move]:
    """`kinds` is the game's `MOVE_KINDS`, by which a move is recognised when it has no `brief`."""
    moves: list[Move] = []
    for event in history:
        if "brief" in event:
            moves.append(Move(event["mover"], event["brief"], event, []))
        elif event.get("kind") in kinds:
            moves.append(Move(event["seat"], None, event, []))
        elif moves:
            moves[-1].effects.append(event)
    return moves


def last_run(moves: Sequence[Move]) -> Sequence[Move]:
    """The moves that the last mover made in a row."""
    start = len(moves)
    while start and moves[start - 1].mover == moves[-1].mover:
        start -= 1
    return moves[start:]


def _in_order(moves: Sequence[Move]) -> str:
    return ", then ".join(move.brief for move in moves if move.brief)


def recap(
    scene: Scene[Any, Any], moves: Sequence[Move], join: Callable[[Sequence[Move]], str] = _in_order
) -> str:
    """One player's moves as `Ana built Tavern, then took Law.` If one has no brief, all are told in full."""
    if moves and all(move.brief for move in moves):
        return printable(f"{scene.label(moves[0].mover)} {join(moves)}.")
    return printable(" ".join(move.event["text"] for move in moves))
