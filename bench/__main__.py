"""Measures Duelhall beside its peers or an earlier release. docs/performance.md gives the method."""

import argparse
import resource
import signal
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from bench import machine, toolbox
from bench.contenders import BASELINE, BESIDE_BASELINE, CONTENDERS
from bench.plan import BESIDE_RELEASE, BY_LENGTH, FULL, QUICK, Plan
from bench.processes import BenchError
from bench.report.page import REPORTS, publish, write
from bench.results import Results
from bench.rules_check import check_rules
from bench.schedule import BASELINE_PART, LENGTH_PART, PARTS, SEALED_PART, schedule
from bench.setting import Setting
from duelhall_protocol.errors import DuelhallError

_BY_ID = CONTENDERS | {each.id: each for each in BESIDE_BASELINE}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add(
        "--against",
        choices=REPORTS,
        default="peers",
        help=f"the peers, release {BASELINE.name}, a match of ten times the length, "
        "or ordinary matches beside sealed ones",
    )
    add("--parts", nargs="+", choices=PARTS, help="beside the peers; default: all")
    add("--contenders", nargs="+", choices=_BY_ID, default=list(_BY_ID), help="default: all")
    add("--quick", action="store_true", help="one short run at small sizes")
    add("--runs", type=int, help=f"default: {FULL.runs}")
    add("--seconds", type=float, help="the length of each saturated and each paced measurement")
    add("--profile", action="store_true", help="save py-spy's stacks of each measurement, which slows it")
    add("--out", type=Path, default=Path(__file__).parent / "out", help="default: bench/out")
    add("--report", type=Path, metavar="JSON", help="measure nothing, and report these results")
    add("--publish", action="store_true", help="also write the results into docs/performance.md")
    arguments = parser.parse_args()
    if any(value is not None and value <= 0 for value in (arguments.runs, arguments.seconds)):
        parser.error("--runs and --seconds must be above zero")
    if arguments.parts and arguments.against != "peers":
        parser.error(f"--against {arguments.against} has only one part, so it takes no --parts")
    return arguments


def plan_for(arguments: argparse.Namespace) -> Plan:
    full = {"release": BESIDE_RELEASE, "length": BY_LENGTH}.get(arguments.against, FULL)
    plan = QUICK if arguments.quick else full
    if seconds := arguments.seconds:
        plan = replace(plan, saturated_seconds=seconds, paced_seconds=seconds, scale_seconds=seconds)
    return replace(plan, runs=arguments.runs or plan.runs)


def run(arguments: argparse.Namespace, out: Path) -> Results:
    plan = plan_for(arguments)
    parts = [PARTS[name] for name in arguments.parts or PARTS]
    if arguments.against == "release":
        # A release that cannot be installed ends the run now, and not once for each measurement.
        toolbox.duelhall(BASELINE)
        parts = [BASELINE_PART]
    elif arguments.against == "length":
        parts = [LENGTH_PART]
    elif arguments.against == "ordinary":
        parts = [SEALED_PART]
    runs = list(schedule(parts, [_BY_ID[name] for name in arguments.contenders], plan.runs))
    if not runs:
        raise BenchError("None of those parts measures any of those contenders.")
    if any(contender.runs_on_node for _, contender in runs):
        check_rules()
    with tempfile.TemporaryDirectory(dir=out) as workspace:
        setting = Setting(plan, Path(workspace), profiles=out if arguments.profile else None)
        results = Results(
            plan, machine.describe(setting.workspace, arguments.against), against=arguments.against
        )
        for number, (part, contender) in enumerate(runs, 1):
            print(f"{number}/{len(runs)} {part.name}: {contender.title}", end="", file=sys.stderr, flush=True)
            started = time.monotonic()
            try:
                results.add(contender, part.measure(contender, setting))
                print(f", {time.monotonic() - started:.0f} s", file=sys.stderr)
            except BenchError as error:
                results.failures.append(f"{part.name}, {contender.title}: {error}")
                print(f", failed: {error}", file=sys.stderr)
            results.save(out / f"{REPORTS[results.against].name}.json")
    return results


def main() -> int:
    arguments = parse_arguments()
    # An ordinary exit stops the children and removes their files.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    out = arguments.out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    results = Results.load(arguments.report) if arguments.report else run(arguments, out)
    print(write(results, out))
    if arguments.publish:
        publish(results)
    return 1 if results.failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchError, DuelhallError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("\nStopped.")
