"""Measures Duelhall beside its peers and an earlier release. docs/benchmark.md gives the method."""

import argparse
import resource
import signal
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from bench import machine
from bench.contenders import BASELINE, BESIDE_BASELINE, CONTENDERS, ON_REQUEST, Contender
from bench.plan import BY_LENGTH, FULL, QUICK, Plan
from bench.processes import BenchError
from bench.report.page import REPORTS, publish, write
from bench.results import Results
from bench.rules_check import check_rules
from bench.schedule import LENGTH_PART, PARTS, SEALED_PART, schedule
from bench.setting import Setting
from duelhall_protocol.errors import DuelhallError


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add(
        "--against",
        choices=[*REPORTS, "release"],
        default="peers",
        help=f"the peers and release {BASELINE.name}, a match of ten times the length, "
        "ordinary matches beside sealed ones, or the release alone",
    )
    add("--parts", nargs="+", choices=PARTS, help="beside the peers; default: all")
    add(
        "--contenders",
        nargs="+",
        choices=CONTENDERS,
        default=[each.id for each in CONTENDERS.values() if each not in ON_REQUEST],
        help=f"default: all but {' and '.join(each.id for each in ON_REQUEST)}",
    )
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
    if arguments.publish and arguments.against == "release":
        parser.error("--against release is a part of the default run. Publish that run instead.")
    return arguments


def plan_for(arguments: argparse.Namespace) -> Plan:
    full = BY_LENGTH if arguments.against == "length" else FULL
    plan = QUICK if arguments.quick else full
    if seconds := arguments.seconds:
        plan = replace(plan, saturated_seconds=seconds, paced_seconds=seconds, scale_seconds=seconds)
    return replace(plan, runs=arguments.runs or plan.runs)


def _with_baselines(chosen: list[Contender]) -> list[Contender]:
    return [side for each in BESIDE_BASELINE if each in chosen for side in (each, each.as_of(BASELINE))]


def run(arguments: argparse.Namespace, out: Path) -> Results:
    plan = plan_for(arguments)
    parts = [PARTS[name] for name in arguments.parts or PARTS]
    against, chosen = arguments.against, [CONTENDERS[name] for name in arguments.contenders]
    if against == "release":
        against, parts, chosen = "peers", [PARTS["moves"]], _with_baselines(chosen)
    elif against == "length":
        parts = [LENGTH_PART]
    elif against == "ordinary":
        parts = [SEALED_PART]
    runs = list(schedule(parts, chosen, plan.runs))
    if not runs:
        raise BenchError("None of those parts measures any of those contenders.")
    if any(contender.runs_on_node for _, entrants in runs for contender in entrants):
        check_rules()
    with tempfile.TemporaryDirectory(dir=out) as workspace:
        setting = Setting(plan, Path(workspace), profiles=out if arguments.profile else None)
        results = Results(plan, machine.describe(setting.workspace, against), against=against)
        for number, (part, entrants) in enumerate(runs, 1):
            print(f"{number}/{len(runs)} {part.name}", end="", file=sys.stderr, flush=True)
            started, outcomes = time.monotonic(), part.measure(entrants, setting)
            print(f", {time.monotonic() - started:.0f} s", file=sys.stderr)
            for contender, outcome in outcomes.items():
                if isinstance(outcome, BenchError):
                    results.failures.append(f"{part.name}, {contender.title}: {outcome}")
                    print(f"Failed: {results.failures[-1]}", file=sys.stderr)
                else:
                    results.add(contender, outcome)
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
