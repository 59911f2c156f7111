"""Which runs are made, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bench.contenders import CONTENDERS, DUELHALL, GAMES, HEADLINE, SPLENDOR, Contender
from bench.outcomes import Measure, one_at_a_time
from bench.parts import finished, history, idle, length, moves, pledges, scale, sealed, startup


@dataclass(frozen=True)
class Part:
    name: str
    measure: Measure
    contenders: Sequence[Contender] = (DUELHALL,)
    is_repeated: bool = True


_COMPRESSED = [game.compressed() for game in GAMES]
PARTS = {
    part.name: part
    for part in (
        Part("moves", moves.measure, tuple(CONTENDERS.values())),
        Part("pledges", one_at_a_time(pledges.measure), _COMPRESSED, is_repeated=False),
        Part("idle", one_at_a_time(idle.measure), HEADLINE),
        Part("scale", one_at_a_time(scale.measure)),
        Part("history", one_at_a_time(history.measure)),
        Part("finished", one_at_a_time(finished.measure), is_repeated=False),
        Part("startup", one_at_a_time(startup.measure)),
    )
}
LENGTH_PART = Part("long matches", one_at_a_time(length.measure), (SPLENDOR,))
SEALED_PART = Part("sealed matches", one_at_a_time(sealed.measure), GAMES)


def schedule(
    parts: Sequence[Part], chosen: Sequence[Contender], runs: int
) -> Iterator[tuple[Part, list[Contender]]]:
    """Every other run takes the contenders in reverse, so that drift favours nobody."""
    for part in parts:
        if entrants := [contender for contender in part.contenders if contender in chosen]:
            for run in range(runs if part.is_repeated else 1):
                yield part, entrants[:: -1 if run % 2 else 1]
