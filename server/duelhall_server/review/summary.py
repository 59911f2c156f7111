"""From the judgements of a match's moves to its review: verdicts, the graph, luck and accuracy."""

import statistics
from collections.abc import Iterable, Iterator, Sequence

from duelhall_protocol.reviews import GraphPoint, JudgedMove, PlayerReview, Review, Verdict
from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.review.decisions import Decision, Decisions
from duelhall_server.review.judging import Judgement, as_chance
from duelhall_server.rivals.evaluation import points_for

VERDICTS: tuple[tuple[float, Verdict], ...] = ((0.15, "blunder"), (0.1, "mistake"), (0.05, "inaccuracy"))
_COSTLIEST = 3
_SMALLEST_COST = 0.01
# A move's accuracy halves with each loss of this size.
_HALVING_LOSS = 0.1
# With less chance than this, the weaker side cannot make even an inaccuracy.
_HOPELESS = 0.05
_UNDISCLOSED = "Its maker held a card that this sealed match never disclosed."


def summarize(decisions: Decisions, judgements: Iterable[Judgement]) -> Review:
    """There is one judgement for each of `decisions.questions`."""
    remaining, moves = iter(judgements), list[JudgedMove]()
    chances: list[float | None] = []
    for together in _made_together(decisions.made):
        group = [_move(each, next(remaining) if each.question else None, len(together)) for each in together]
        chances += _chances_before(group)
        moves += group
    chances.append(_last_chance(decisions, moves, chances))

    for decision, move, before, after in zip(decisions.made, moves, chances, chances[1:], strict=False):
        if decision.reveals and before is not None and after is not None:
            move["luck"] = _gain_for(move["seat"], after - _after_loss(move, before))
    steps = [*(move["step"] for move in moves), decisions.last_step]
    graph = [
        GraphPoint(step=step, chance=as_chance(chance))
        for step, chance in zip(steps, chances, strict=True)
        if chance is not None
    ]
    luck = _total_luck(moves, chances, was_dealt=decisions.was_dealt)
    players = [_player(seat, moves, luck) for seat in SEATS]
    return {"game": decisions.game.id, "moves": moves, "players": players, "graph": graph}


def verdict_of(judgement: Judgement) -> Verdict | None:
    if judgement.loss <= judgement.noise:
        return None
    return next((verdict for least, verdict in VERDICTS if judgement.loss >= least), None)


def _made_together(decisions: Sequence[Decision]) -> Iterator[list[Decision]]:
    together: list[Decision] = []
    for decision in decisions:
        together.append(decision)
        if not decision.opponent_is_choosing or decision is decisions[-1]:
            yield together
            together = []


def _move(decision: Decision, judgement: Judgement | None, moves_together: int) -> JudgedMove:
    return {
        "step": decision.step,
        "seat": decision.seat,
        "action": decision.action,
        "best": judgement.best if judgement else None,
        "chance": judgement.chance if judgement else None,
        "loss": judgement.loss if judgement else None,
        "noise": judgement.noise if judgement else None,
        "verdict": verdict_of(judgement) if judgement else None,
        "luck": None,
        "is_forced": decision.question is not None and len(decision.question.actions) == 1,
        "is_simultaneous": decision.opponent_is_choosing or moves_together > 1,
        "why_unjudged": None if judgement else _UNDISCLOSED,
    }


def _sign(seat: Seat) -> int:
    """What a gain for this seat does to seat 0's chance."""
    return 1 if seat == 0 else -1


def _after_loss(move: JudgedMove, before: float) -> float:
    return before - _sign(move["seat"]) * (move["loss"] or 0)


def _chances_before(together: Sequence[JudgedMove]) -> Iterator[float | None]:
    """Seat 0's. Players who choose at once know different things, so their first estimates are averaged."""
    estimates = {
        move["seat"]: 0.5 + _sign(move["seat"]) * (move["chance"] - 0.5)
        for move in reversed(together)
        if move["chance"] is not None
    }
    chance = statistics.fmean(estimates.values()) if estimates else 0.5
    for move in together:
        yield None if move["why_unjudged"] else chance
        chance = _after_loss(move, chance)


def _last_chance(
    decisions: Decisions, moves: Sequence[JudgedMove], chances: Sequence[float | None]
) -> float | None:
    """A resignation or a timeout says nothing of the position, so only the game's own ending counts."""
    if decisions.position and (outcome := decisions.position.outcome):
        return points_for(0, outcome)
    if moves and (before := chances[-1]) is not None:
        return _after_loss(moves[-1], before)
    return None


def _gain_for(seat: Seat, gain_for_first: float) -> float:
    # Adding zero turns a negative zero into a plain one.
    return round(_sign(seat) * gain_for_first, 4) + 0.0


def _clear_loss(move: JudgedMove) -> float:
    loss = move["loss"] or 0.0
    return loss if loss > (move["noise"] or 0.0) else 0.0


def _is_in_a_decided_match(move: JudgedMove) -> bool:
    """Any move is about as good as the best one there, so it shows no skill."""
    chance = move["chance"] or 0.0
    return chance < _HOPELESS or chance - _clear_loss(move) > 1 - _HOPELESS


def _total_luck(
    moves: Sequence[JudgedMove], chances: Sequence[float | None], *, was_dealt: bool
) -> float | None:
    """Seat 0's. A position that a player chose to start from is no luck."""
    if chances[0] is None or None in chances:
        return None
    deal = chances[0] - 0.5 if was_dealt else 0
    return deal + sum(_sign(move["seat"]) * (move["luck"] or 0) for move in moves)


def _player(seat: Seat, moves: Sequence[JudgedMove], luck: float | None) -> PlayerReview:
    losses = {
        index: _clear_loss(move)
        for index, move in enumerate(moves)
        if move["seat"] == seat and not move["is_forced"] and not move["why_unjudged"]
    }
    contested = [loss for index, loss in losses.items() if not _is_in_a_decided_match(moves[index])]
    accuracies = [0.5 ** (loss / _HALVING_LOSS) for loss in contested or losses.values()]
    costly = [index for index, loss in losses.items() if loss >= _SMALLEST_COST]
    return {
        "accuracy": as_chance(statistics.fmean(accuracies)) if accuracies else None,
        "total_loss": round(sum(losses.values(), 0.0), 4),
        "luck": None if luck is None else _gain_for(seat, luck),
        "costliest": sorted(costly, key=losses.__getitem__, reverse=True)[:_COSTLIEST],
    }
