"""Takes each guard of sealed matches out of a temporary copy of the source, and requires its test to fail."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.guards.removal import Copy
from tests.guards.table import GUARDS


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak guards", description=__doc__)
    parser.add_argument("words", nargs="*", help="only the guards with one of these in a file, text or test")
    words = parser.parse_args().words
    guards = [each for each in GUARDS if not words or any(word in " ".join(each) for word in words)]
    if not guards:
        parser.error("No guard has any of those words.")
    with tempfile.TemporaryDirectory(prefix="duelhall-guards-") as folder:
        copy = Copy(Path(folder))
        code, output = copy.run(*dict.fromkeys(guard.test for guard in guards))
        if code:
            print(output, "The tests fail with every guard in place.", sep="\n")
            return 1
        missed = 0
        for guard in guards:
            fault = copy.fault_in(guard)
            missed += fault is not None
            print(f"{'MISSED' if fault else 'caught'}  {guard.file}: {' '.join(guard.text.split())[:70]}")
            if fault:
                print(f"        {guard.test} {fault}")
    print(f"{len(guards) - missed} of {len(guards)} guards fail their test when they are removed.")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
