"""What both front ends say of a judged move and of a player."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from duelhall_protocol.events.wording import counted
from duelhall_protocol.frames import State
from duelhall_protocol.reviews import JudgedMove, Review, Verdict
from duelhall_protocol.seats import Seat

NOT_REVIEWABLE = "This match cannot be reviewed."
NO_MOVES = "This match ended before any move, so it has no review."
NO_ERRORS = "No move was an inaccuracy, a mistake or a blunder."
NO_COSTLY_MOVE = "No move was clearly costly."


class VerdictWords(NamedTuple):
    mark: str
    """One cell, for the graph."""
    plural: str


VERDICTS: Mapping[Verdict, VerdictWords] = {
    "inaccuracy": VerdictWords("I", "inaccuracies"),
    "mistake": VerdictWords("M", "mistakes"),
    "blunder": VerdictWords("B", "blunders"),
}
"""The mildest first."""


def why_no_review(state: State) -> str | None:
    if not state["outcome"]:
        return "A match can be reviewed once it is over."
    return NO_MOVES if state["view"] is None else None


def percent(chance: float) -> str:
    return f"{round(chance * 100)}%"


def points(loss: float) -> int:
    """Rounded down, so that a loss is never shown at a threshold that it did not reach."""
    return round(loss * 10_000) // 100


def signed(luck: float) -> str:
    return f"{round(luck * 100):+}" if round(luck * 100) else "0"


def is_within_noise(move: JudgedMove) -> bool:
    return (move["loss"] or 0) <= (move["noise"] or 0)


def has_alternative(move: JudgedMove) -> bool:
    return move["best"] not in (None, move["action"])


def alternative_label(move: JudgedMove) -> str:
    """A move that leads by less than the noise is not known to be better."""
    return "Or" if is_within_noise(move) else "Better"


def rating(move: JudgedMove) -> str:
    """In at most 16 cells."""
    if move["why_unjudged"]:
        return "Not judged"
    if move["verdict"]:
        return move["verdict"].capitalize()
    if move["is_forced"]:
        return "Forced"
    if not has_alternative(move):
        return "Best move"
    return "Within the noise" if is_within_noise(move) else "Small loss"


def _before_and_after(move: JudgedMove) -> list[int]:
    """The mover's chance. The second is left out if it reads the same."""
    if move["chance"] is None:
        return []
    before = round(move["chance"] * 100)
    after = max(before - points(move["loss"] or 0), 0)
    return [before] if after == before else [before, after]


def chances(move: JudgedMove) -> str:
    """Such as `62% → 41%`."""
    return " → ".join(f"{each}%" for each in _before_and_after(move))


def judgement(move: JudgedMove, name: str) -> str:
    """All that the review says of a move, in sentences."""
    if move["why_unjudged"]:
        return f"Not judged. {move['why_unjudged']}"
    before, *after = _before_and_after(move)
    chance = f"{name}'s chance " + (f"fell from {before}% to {after[0]}%" if after else f"was {before}%")
    if move["is_forced"]:
        sentences = [f"Forced: there was no other move. {chance}."]
    elif has_alternative(move) and is_within_noise(move):
        sentences = [f"It lost no more than the estimate's noise. {name}'s chance was {before}%."]
    else:
        sentences = [f"{rating(move)}: {chance}."]
    if move["is_simultaneous"] and not move["is_forced"]:
        sentences.append("Judged against the opponent's likely mix.")
    if move["luck"] and round(move["luck"] * 100):
        sentences.append(f"Luck after it: {signed(move['luck'])}.")
    return " ".join(sentences)


def accuracy(review: Review, seat: Seat) -> str:
    value = review["players"][seat]["accuracy"]
    return "no choice was judged" if value is None else f"accuracy {percent(value)}"


def skill_and_luck(review: Review, seat: Seat) -> str:
    """What each did to the player's winning chance, over the whole match."""
    player = review["players"][seat]
    luck = "unknown" if player["luck"] is None else signed(player["luck"])
    return f"own moves {-points(player['total_loss'])}, luck {luck}"


def verdict_counts(review: Review, seat: Seat) -> dict[Verdict, str]:
    counts = Counter(move["verdict"] for move in review["moves"] if move["seat"] == seat)
    return {verdict: counted(counts[verdict], verdict, words.plural) for verdict, words in VERDICTS.items()}
