"""Plants a random move in each of the matches that `duel --save` wrote, and sees if the review names it.

A move counts only if a far longer search finds that it costs over 20 points. Strong rivals play the rest of
the match. The review names the move if it gives it a verdict and lists it among its maker's three costliest.
"""

import argparse
import itertools
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from duelhall_server.review.judging import Judgement, Question, judge, judge_with
from duelhall_server.review.summary import summarize, verdict_of
from duelhall_server.rivals.arena import in_processes, load_bot, wilson
from tuning.matches import Match, decisions_in, load

_LEAST_COST = 0.2
# A brief search with other dice throws out most harmless moves, each of which would cost a long one.
_SCREEN_SHARE, _SCREEN_COST = 0.2, 0.08
_PLAY_ON_SECONDS = 0.02


class Trial(NamedTuple):
    step: int
    action: str
    cost: float
    judgement: Judgement
    is_named: bool


def _cost(question: Question, times: float, rng: Random) -> float:
    """Its dice are not the review's, so the two do not share their errors of sampling."""
    return judge_with(question._replace(seconds=question.seconds * times), Random(rng.random())).loss


def plant(longer: float, tries: int, numbered: tuple[int, Match]) -> Trial | None:
    number, match = numbered
    rng = Random(f"plant {number}")
    questions = decisions_in(match.play()).questions
    choices = [step for step, question in enumerate(questions) if len(question.actions) > 1]
    for step in rng.sample(choices, min(tries, len(choices))):
        action = rng.choice(questions[step].actions)
        question = questions[step]._replace(played=action)
        if (
            _cost(question, _SCREEN_SHARE, rng) > _SCREEN_COST
            and (cost := _cost(question, longer, rng)) > _LEAST_COST
        ):
            return _review(match._replace(actions=[*match.actions[:step], action]), cost)
    return None


def _review(planted: Match, cost: float) -> Trial:
    decisions = decisions_in(planted.play(then=load_bot(planted.game, "strong"), seconds=_PLAY_ON_SECONDS))
    step = len(planted.actions) - 1
    seat = decisions.made[step].seat
    # The other seat's moves have no bearing on this one's costliest, and would double the time.
    judgements = [
        judge(question) if question.seat == seat else Judgement(question.actions[0], 0.5, 0, 0)
        for question in decisions.questions
    ]
    costliest = summarize(decisions, judgements)["players"][seat]["costliest"]
    is_named = verdict_of(judgements[step]) is not None and step in costliest
    return Trial(step, planted.actions[-1], cost, judgements[step], is_named)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune plant", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--moves", type=int, default=40, help="how many costly moves to plant")
    parser.add_argument("--longer", type=float, default=10, help="how many times the review's time to search")
    parser.add_argument("--tries", type=int, default=20, help="how many random moves to try in one match")
    parser.add_argument("--processes", type=int)
    asked = parser.parse_args()

    results = in_processes(
        partial(plant, asked.longer, asked.tries), enumerate(load(asked.file)), asked.processes
    )
    trials = []
    for trial in itertools.islice(filter(None, results), asked.moves):
        trials.append(trial)
        found = f"{trial.judgement.loss:.0%} ± {trial.judgement.noise:.0%}"
        named = "named" if trial.is_named else "MISSED"
        print(
            f"Move {trial.step + 1}, {trial.action}: costs {trial.cost:.0%}, reviewed {found}, {named}",
            flush=True,
        )
    if not trials:
        raise SystemExit("No random move cost enough.")
    named_count = sum(trial.is_named for trial in trials)
    share, low, high = wilson(named_count / len(trials), len(trials))
    print(f"Named {named_count} of {len(trials)}: {share:.0%} (95% interval {low:.0%} to {high:.0%}).")


if __name__ == "__main__":
    main()
