"""Plays matches through two servers while breaking things, and checks that no move is lost or doubled."""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from duelhall_server.private_redis.program import find_program
from tests.faults.run import FaultRun, Report, schedule


def redis_program():
    """The same one as the tests use."""
    if on_path := shutil.which("redis-server"):
        return on_path
    folder = Path(sys.prefix, "redis")
    folder.mkdir(exist_ok=True)
    return find_program(folder)


def run_lane(program, faults, seed, tables, durable):
    with tempfile.TemporaryDirectory(prefix="duelhall-faults-") as folder:
        report = asyncio.run(
            FaultRun(program, Path(folder), seed=seed, tables=tables, durable=durable).run(faults)
        )
    print(f"Lane {seed} has ended after {report.faults.total()} faults.", *report.findings[:1], flush=True)
    return report


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--tables", type=int, default=6, help="how many matches are played at once, every second one sealed"
    )
    parser.add_argument(
        "--lanes",
        type=int,
        default=1,
        help="how many separate runs share the faults",
    )
    parser.add_argument("--no-append-only-file", action="store_true", help="to see the check fail")
    arguments = parser.parse_args()

    began, seed, durable = time.monotonic(), arguments.seed, not arguments.no_append_only_file
    program, faults, lanes = redis_program(), schedule(arguments.faults, seed), arguments.lanes
    with ProcessPoolExecutor(lanes) as pool:
        runs = [
            pool.submit(run_lane, program, faults[lane::lanes], f"{seed}.{lane}", arguments.tables, durable)
            for lane in range(lanes)
        ]
    report = sum((run.result() for run in runs), Report())

    for fault in report.skipped:
        print(f"This machine allows no mount namespace, so one kind was left out: {fault}.")
    for name, count in [*sorted(report.faults.items()), *sorted(report.matches.items())]:
        print(f"{count:6}  {name}")
    print(
        f"{report.faults.total()} faults, {report.matches.total()} matches, {report.moves} moves, "
        f"{report.posts} sealed posts, {dict(report.takebacks)} takebacks, {time.monotonic() - began:.0f} s"
    )
    print(
        *report.findings or ["Every move is in its record exactly once, and every match verifies."], sep="\n"
    )
    return int(bool(report.findings))


if __name__ == "__main__":
    sys.exit(main())
