"""The last turn, read from the match's events: a line about it, and the cells and cards to mark."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from duelhall_client.boards.fitting import MESSAGE_CELLS, first_that_fits
from duelhall_client.boards.moves import Move, last_run, moves_in, recap
from duelhall_client.boards.splendor_duel.phrases import SplendorScene, lettered
from duelhall_protocol.events.splendor_duel import MOVE_KINDS
from duelhall_protocol.events.wording import spelled


@dataclass
class Recap:
    text: str = ""
    emptied: dict[str, str] = field(default_factory=dict)
    """The token that was taken from each cell."""
    filled: set[str] = field(default_factory=set)
    """The cells that were replenished."""
    cards: set[str] = field(default_factory=set)
    """The cards that were turned up."""


def recap_of(scene: SplendorScene) -> Recap:
    """The last player's moves in a row. During the viewer's own turn, these are still the opponent's."""
    moves = moves_in(scene.history, MOVE_KINDS)
    run = last_run(moves)
    if run and not scene.outcome and run[0].mover == scene.viewer == scene.view["mover"]:
        run = last_run(moves[: -len(run)])
    marks = Recap(
        first_that_fits(
            MESSAGE_CELLS,
            recap(scene, run, lambda moves: _joined(moves, spelled)),
            recap(scene, run, lambda moves: _joined(moves, lettered).replace("a privilege", "§")),
        )
    )
    for _, _, event, effects in run:
        marks.cards.update(effect["card"] for effect in effects if effect.get("kind") == "turn-up")
        if event["kind"] == "replenish":
            marks.filled.update(event["cells"])
        elif "cells" in event:
            marks.emptied.update(zip(event["cells"], event["tokens"], strict=True))
    return marks


def _joined(moves: Sequence[Move], write: Callable[[Counter[str]], str]) -> str:
    """Join briefs. A repeated move adds to one phrase: `discarded 2 red, 1 pearl`."""
    parts: list[tuple[str, Counter[str]]] = []
    for move in moves:
        words, tokens = _split_off_tokens(move)
        if tokens and parts and parts[-1][0] == words:
            parts[-1][1].update(tokens)
        else:
            parts.append((words, tokens))
    return "; ".join(words + write(tokens) if tokens else words for words, tokens in parts)


def _split_off_tokens(move: Move) -> tuple[str, Counter[str]]:
    """A brief's first words, and the tokens that it ends with. One that ends otherwise is kept whole."""
    brief, tokens = move.brief or "", Counter[str](move.event.get("tokens", ()))
    if tokens and brief.endswith(ending := spelled(tokens)):
        return brief.removesuffix(ending), tokens
    return brief, Counter()
