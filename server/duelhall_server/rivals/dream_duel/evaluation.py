"""The winning chance after each call or lock, against the mix of locks that a strong opponent would play."""

from functools import cache
from operator import mul
from random import Random

from duelhall_protocol.seats import Seat, other
from duelhall_protocol.views.dream_duel import View
from duelhall_server.rivals import Chances, Turn
from duelhall_server.rivals.dream_duel.beliefs import plan_for
from duelhall_server.rivals.dream_duel.equilibrium import Mix
from duelhall_server.rivals.dream_duel.plan import Plan
from duelhall_server.rivals.dream_duel.ranges import Counts, counts_of
from duelhall_server.rivals.dream_duel.situation import Play, range_after, results_of, winner_of

_ESTIMATES = 6
_PLANS_PER_SECOND = 12


def chances(turn: Turn, played: str | None) -> Chances:
    """Each estimate takes the opponent's mix from another of the solver's last rounds.

    Given the time, the best move and the played one are also followed into the next clash.
    """
    view: View = turn.view
    plan, seat, hand = plan_for(turn), turn.seat, counts_of(view["hand"] or [])

    def of_lock(called: str, lock: str) -> list[float]:
        mixes = (plan.mix(other(seat), called, ago) for ago in range(_ESTIMATES))
        return [plan.stakes[called].chance(seat, hand, lock, mix) for mix in mixes]

    def with_lock(action: str) -> tuple[str, str]:
        if view["called"]:
            return view["called"], action
        called = action.removeprefix("call ")
        return called, max(plan.locks(seat, hand, called), key=lambda lock: sum(of_lock(called, lock)))

    moves = {action: with_lock(action) for action in turn.actions}
    estimates = {action: of_lock(*move) for action, move in moves.items()}
    best = max(estimates, key=lambda action: sum(estimates[action]))
    samples = sum(1 for _ in turn.budget(_PLANS_PER_SECOND)) // (2 * _ESTIMATES)
    if not samples or len(moves) == 1 or plan.is_decided:
        return estimates
    deeper = {action: estimates[action] for action in (best, played or best)}
    plays = plan.situation.sides[other(seat)].plays
    surprise_after = cache(lambda action, theirs: surprise(plan, seat, hand, *moves[action], theirs))
    for index in range(_ESTIMATES):
        for dice in [turn.rng.random() for _ in range(samples)]:
            for action, each in deeper.items():
                [theirs] = Random(dice).choices(plays, plan.mix(other(seat), moves[action][0]).chances)
                each[index] += surprise_after(action, theirs) / samples
    return deeper


def surprise(plan: Plan, seat: Seat, hand: Counts, called: str, lock: str, theirs: Play) -> float:
    """What solving the next clash adds to the seat's chance after these locks, over the weights' guess."""
    play, opponent = Play.of_action(lock), other(seat)
    winner = winner_of(seat, results_of(plan.model.edition, called, lock)[theirs])
    following = plan.after(called, (theirs, play) if seat else (play, theirs), winner)
    if following.is_decided:
        return 0
    hands = range_after({hand: 1}, play, following.situation.sides[seat])
    solved = sum(chance * following.best_chance(seat, each) for each, chance in hands.items())
    is_theirs = [each == theirs for each in plan.situation.sides[opponent].plays]
    only_theirs = Mix(*(list(map(mul, numbers, is_theirs)) for numbers in plan.mix(opponent, called)))
    return solved - plan.stakes[called].chance(seat, hand, lock, only_theirs)
