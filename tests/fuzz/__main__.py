"""Feeds a reader with inputs that atheris makes from real ones. Any error but the documented one fails it."""

import argparse
import importlib
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

TARGETS = ("messages", "invites", "records", "posts")
FINDINGS = Path(__file__).parent / "findings"
_OURS = ["duelhall_protocol", "duelhall_server", "duelhall_client"]
# The invite reader leaves some of its work to these, so a new path through them is worth keeping too.
_BORROWED = ["urllib.parse", "ipaddress", "encodings.idna"]


def parse_arguments():
    parser = argparse.ArgumentParser(prog="scripts/soak fuzz", description=__doc__)
    parser.add_argument("target", nargs="?", choices=TARGETS, help="default: each in turn")
    parser.add_argument("--seconds", type=int, default=600, help="for each target; default: 600")
    parser.add_argument("--megabytes", type=int, default=1024, help="the memory cap; default: 1024")
    parser.add_argument("--input-seconds", type=int, default=10, help="for one input; default: 10")
    parser.add_argument("--seed", type=int, default=0, help="default: a new one, which is printed")
    parser.add_argument("--corpus", type=Path, help="a folder that keeps the useful inputs for the next run")
    arguments = parser.parse_args()
    if min(arguments.seconds, arguments.megabytes, arguments.input_seconds) < 1:
        parser.error("--seconds, --megabytes and --input-seconds are 1 or more")
    return arguments


def fuzz(arguments, corpus):
    """libFuzzer ends the process itself, so each target needs a process of its own."""
    import atheris

    with atheris.instrument_imports(include=[*_OURS, *_BORROWED]):
        target = importlib.import_module(f"tests.fuzz.{arguments.target}")
        seeds = target.seeds()
        for number, seed in enumerate(seeds):
            (corpus / f"seed-{number}").write_bytes(seed)
            # The games are imported on first use, and only what is imported here is instrumented.
            target.read(seed)
    # libFuzzer looks at its memory once a second. This limit also stops one huge allocation.
    resource.setrlimit(resource.RLIMIT_DATA, (arguments.megabytes << 20,) * 2)
    flags = {
        "max_total_time": arguments.seconds,
        "timeout": arguments.input_seconds,
        "rss_limit_mb": arguments.megabytes,
        "max_len": target.LONGEST_INPUT,
        "seed": arguments.seed,
        "artifact_prefix": FINDINGS / f"{arguments.target}-",
        "print_final_stats": 1,
    }

    def mutate(data, longest, seed):
        # libFuzzer drops a seed that reaches no new Python code, though pydantic's own code reads it anew.
        if seed % 8 == 0:
            data = seeds[seed // 8 % len(seeds)]
        return (target.mutate(data, seed) or atheris.Mutate(data, longest))[:longest]

    command = [sys.argv[0], str(corpus), *(f"-{name}={value}" for name, value in flags.items())]
    atheris.Setup(command, target.read, custom_mutator=mutate)
    atheris.Fuzz()


def main():
    arguments = parse_arguments()
    FINDINGS.mkdir(exist_ok=True)
    if arguments.target and arguments.corpus:
        (arguments.corpus / arguments.target).mkdir(parents=True, exist_ok=True)
        return fuzz(arguments, arguments.corpus / arguments.target)
    failed = []
    with tempfile.TemporaryDirectory(prefix="duelhall-fuzz-") as folder:
        for target in [arguments.target] if arguments.target else TARGETS:
            given = vars(arguments) | {"corpus": arguments.corpus or folder}
            flags = [f"--{name.replace('_', '-')}={given[name]}" for name in given if name != "target"]
            if subprocess.run([sys.executable, "-m", "tests.fuzz", target, *flags]).returncode:
                failed.append(target)
    print(
        f"Failed: {', '.join(failed)}. Any input at fault is in {FINDINGS}" if failed else "No crash or hang."
    )
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
