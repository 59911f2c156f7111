"""Measures Dream Duel's balance in self-play: the first caller's score, draws, and each card's record."""

import argparse
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from duelhall_server.games.dream_duel.cards import PLACES
from duelhall_server.games.dream_duel.editions import EDITIONS
from duelhall_server.rivals.arena import Contest, in_processes
from duelhall_server.rooms.entries import announcements_of
from tuning.calibrate import with_interval
from tuning.matches import Match, points_of_first_seat, save


def play(contest: Contest, seed: int) -> tuple[Match, Counter[str]]:
    steps = contest.match(seed)
    events = [event for step in steps for entry in step.entries for _, event in announcements_of(entry)]
    half_points = round(2 * points_of_first_seat(steps))
    counts = Counter({"matches": 1, "drawn matches": int(half_points == 1), "half points": 2})
    counts["first caller's half points"] = 2 - half_points if events[0]["seat"] else half_points
    for clash in (event["clash"] for event in events if event["kind"] == "clash"):
        counts.update({"clashes": 1, "drawn clashes": int(clash["winner"] is None)})
        for seat, shown in enumerate(clash["cards"]):
            card, spark = shown["card"], int(shown["spark"])
            counts.update({"plays": 1, f"{card} plays": 1, "Sparks": spark, f"{card} Sparks": spark})
            counts[f"{card} wins"] += clash["winner"] == seat
    return Match.of(seed, steps), counts


def share(matches: list[Counter[str]], part: str, whole: str) -> str:
    rows = [np.array([[counts[part], counts[whole]]], float) for counts in matches]
    return with_interval(rows, lambda some: float(some[:, 0].sum() / max(some[:, 1].sum(), 1)), ".1%")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune dream-duel.balance", description=__doc__)
    parser.add_argument("edition", choices=EDITIONS)
    parser.add_argument("--rival", default="strong")
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int)
    parser.add_argument("--save", type=Path, metavar="FILE")
    asked = parser.parse_args()

    contest = Contest(game="dream-duel", bots=(asked.rival,) * 2, options={"edition": asked.edition})
    seeds = range(asked.seed, asked.seed + asked.matches)
    played = list(in_processes(partial(play, contest), seeds, asked.processes))
    if asked.save:
        save(asked.save, (match for match, _ in played))

    of = partial(share, [counts for _, counts in played])
    print(
        f"Edition {asked.edition}: {len(seeds)} matches between {asked.rival} rivals, from seed {asked.seed}."
    )
    print("Each figure has its 95% interval.")
    print("The first caller's score:", of("first caller's half points", "half points"))
    print("Drawn matches:", of("drawn matches", "matches"))
    print("Drawn clashes:", of("drawn clashes", "clashes"))
    print("\n| Card | Share of Sparks | Share of plays | Wins the clash |\n|---|---|---|---|")
    for card, place in PLACES.items():
        sparks, plays = of(f"{card} Sparks", "Sparks"), of(f"{card} plays", "plays")
        print(f"| {place['name']} | {sparks} | {plays} | {of(f'{card} wins', f'{card} plays')} |")


if __name__ == "__main__":
    main()
