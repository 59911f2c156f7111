"""The long runs: the generic suite, the leak test or sealed matches, many more than the tests play."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from duelhall_server.kit import check_histories, check_positions, check_rules, check_sealing, every_option
from tests.support.games import GAMES, part

BATCH = 25


def rules(game, seeds, options):
    census, tally = part(game, "census"), Counter()

    def watch(moment):
        tally.update(census.reached(moment))
        if moment.room.outcome:
            tally[f"ended: {moment.room.outcome['reason']}"] += 1

    arguments = {"seeds": seeds, "options": options, "style": census.style}
    tally["positions"] = check_rules(game, census=census.census, every_action=False, watch=watch, **arguments)
    return tally


def leaks(game, seeds, options):
    hidden = part(game, "hidden")
    arguments = {"seeds": seeds, "options": options, "style": part(game, "census").style}
    return Counter(
        positions=check_positions(game, scramble=hidden.scramble, **arguments),
        histories=check_histories(game, retell=hidden.retell, stops=2, **arguments),
    )


def sealed(game, seeds, options):
    hidden, tally = part(game, "hidden"), Counter()

    def excuse(state, seat, action):
        is_excused = hasattr(hidden, "excuse") and hidden.excuse(state, seat, action)
        tally["excused"] += is_excused
        return is_excused

    arguments = {"seeds": seeds, "options": options, "style": part(game, "census").style}
    tally["positions"] = check_sealing(game, scramble=hidden.scramble, excuse=excuse, **arguments)
    return tally


CHECKS = {"rules": (rules, 10_000), "leaks": (leaks, 1800), "sealed": (sealed, 1000)}


def run_batch(check, game_id, seeds):
    variants = every_option(GAMES[game_id])
    return check(GAMES[game_id], seeds, variants[seeds.start // BATCH % len(variants)])


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument("--game", action="append", choices=GAMES, help="default: every game")
    parser.add_argument("--matches", type=int, help="of each game; default: 10000, 1800 and 1000 in turn")
    parser.add_argument("--processes", type=int)
    arguments = parser.parse_args()
    check, matches = CHECKS[arguments.check]
    matches = arguments.matches or matches

    has_missed = False
    with ProcessPoolExecutor(arguments.processes) as pool:
        for game_id in arguments.game or GAMES:
            batches = [range(start, min(start + BATCH, matches)) for start in range(0, matches, BATCH)]
            futures = [pool.submit(run_batch, check, game_id, seeds) for seeds in batches]
            try:
                tally = sum((future.result() for future in futures), Counter())
            finally:
                for future in futures:
                    future.cancel()
            print(f"{game_id}: {matches} matches, {tally['positions']} positions, no fault")
            if check is leaks:
                print(f"  and {tally['histories']} histories")
                continue
            if check is sealed:
                print(f"  and {tally['excused']} actions that only an ordinary match allows")
                continue
            goals = part(GAMES[game_id], "census").GOALS
            missed = sorted(goals - tally.keys())
            has_missed = has_missed or bool(missed)
            print(
                "  "
                + ", ".join(f"{name} {count}" for name, count in sorted(tally.items()) if "ended" in name)
            )
            print(f"  reached {len(goals) - len(missed)} of {len(goals)} goals", *missed, sep="\n    missed ")
    return int(has_missed)


if __name__ == "__main__":
    sys.exit(main())
