"""The game in `examples/`, which stands for any game from another package."""

import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "kuhn-poker"


def install_example(target):
    """Returns what to put on PYTHONPATH."""
    install = ["install", "--quiet", "--no-build-isolation", "--no-index", "--target", target, EXAMPLE]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return str(target)
