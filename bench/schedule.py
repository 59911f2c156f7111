"""Which runs are made, and in what order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bench import sealed
from bench.contenders import (
    BASELINE,
    BESIDE_BASELINE,
    BOARDGAME_IO,
    COLYSEUS,
    CONTENDERS,
    DUELHALL,
    RELAY,
    SEVEN_WONDERS,
    SPLENDOR,
    Contender,
)
from bench.parts import baseline, finished, history, idle, length, moves, scale, startup
from bench.setting import Setting


@dataclass(frozen=True)
class Part:
    name: str
    measure: Callable[[Contender, Setting], dict[str, float]]
    contenders: Sequence[Contender] = (DUELHALL,)
    is_repeated: bool = True


PARTS = {
    part.name: part
    for part in (
        Part("moves", moves.measure, tuple(CONTENDERS.values())),
        Part("idle", idle.measure, (DUELHALL, BOARDGAME_IO, COLYSEUS, RELAY)),
        Part("scale", scale.measure),
        Part("history", history.measure),
        Part("finished", finished.measure, is_repeated=False),
        Part("startup", startup.measure),
    )
}
BASELINE_PART = Part(f"beside release {BASELINE.name}", baseline.measure, BESIDE_BASELINE)
LENGTH_PART = Part("long matches", length.measure, (SPLENDOR,))
SEALED_PART = Part("sealed matches", sealed.measure, (DUELHALL, SEVEN_WONDERS, SPLENDOR))


def schedule(
    parts: Sequence[Part], chosen: Sequence[Contender], runs: int
) -> Iterator[tuple[Part, Contender]]:
    """Contenders take turns, and each round starts with the next one, so that drift favours nobody."""
    for part in parts:
        entrants = [contender for contender in part.contenders if contender in chosen]
        for run in range(runs if part.is_repeated else 1):
            for place in range(len(entrants)):
                yield part, entrants[(run + place) % len(entrants)]
