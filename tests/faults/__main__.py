"""Plays matches through two servers while breaking things, and checks that no move is lost or doubled."""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

from duelhall_server.private_redis.program import find_program
from tests.faults.run import FaultRun, schedule


def redis_program():
    """The same one as the tests use."""
    if on_path := shutil.which("redis-server"):
        return on_path
    folder = Path(sys.prefix, "redis")
    folder.mkdir(exist_ok=True)
    return find_program(folder)


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=6, help="how many matches are played at once")
    parser.add_argument("--no-append-only-file", action="store_true", help="to see the check fail")
    arguments = parser.parse_args()

    began, seed, durable = time.monotonic(), arguments.seed, not arguments.no_append_only_file
    with tempfile.TemporaryDirectory(prefix="duelhall-faults-") as folder:
        run = FaultRun(redis_program(), Path(folder), seed=seed, tables=arguments.tables, durable=durable)
        report = asyncio.run(run.run(schedule(arguments.faults, seed)))

    for name, count in [*sorted(report.faults.items()), *sorted(report.matches.items())]:
        print(f"{count:6}  {name}")
    print(
        f"{report.faults.total()} faults, {report.matches.total()} matches, {report.moves} moves, "
        f"{time.monotonic() - began:.0f} s"
    )
    print(
        *report.findings or ["Every move is in its record exactly once, and every match verifies."], sep="\n"
    )
    return int(bool(report.findings))


if __name__ == "__main__":
    sys.exit(main())
