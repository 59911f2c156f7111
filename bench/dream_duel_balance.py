"""Measures Dream Duel's balance in self-play: the first caller's score, draws, and each power's record."""

import argparse
from collections import Counter

from duelhall_protocol.views.dream_duel import Clash
from duelhall_server.games.dream_duel.cards import PLACES, POWERS
from duelhall_server.rivals.arena import Contest, score
from duelhall_server.rooms.entries import announcements_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rival", default="standard")
    parser.add_argument("--matches", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--think", type=float, default=1.0)
    arguments = parser.parse_args()
    contest = Contest(game="dream-duel", bots=(arguments.rival,) * 2, options={}, seconds=arguments.think)

    points: list[float] = []
    clashes: list[Clash] = []
    for seed in range(arguments.seed, arguments.seed + arguments.matches):
        steps = contest.match(seed)
        entries = [entry for step in steps for entry in step.entries]
        events = [event for entry in entries for _, event in announcements_of(entry)]
        clashes += [event["clash"] for event in events if event["kind"] == "clash"]
        outcome = steps[-1].room.outcome
        assert outcome
        points.append(0.5 if outcome["winner"] is None else float(outcome["winner"] == events[0]["seat"]))

    mean, low, high = score([(each, each) for each in points])
    print(f"{arguments.matches} matches between {arguments.rival} rivals, from seed {arguments.seed}")
    print(f"The first caller scores {mean:.1%} (95% interval {low:.1%} to {high:.1%}).")
    drawn = sum(clash["winner"] is None for clash in clashes) / len(clashes)
    print(f"Drawn: {points.count(0.5) / len(points):.1%} of matches and {drawn:.1%} of clashes.\n")

    results = Counter(
        (PLACES[showing["card"]]["power"], None if clash["winner"] is None else clash["winner"] == seat)
        for clash in clashes
        for seat, showing in enumerate(clash["cards"])
        if showing["spark"]
    )
    print("| Power | Share of Sparks | Wins | Draws | Loses |\n|---|---|---|---|---|")
    for power in POWERS:
        counts = [results[power, result] for result in (True, None, False)]
        shares = " | ".join(f"{count / sum(counts):.0%}" if sum(counts) else "–" for count in counts)
        print(f"| {power.title()} | {sum(counts) / results.total():.1%} | {shares} |")


if __name__ == "__main__":
    main()
