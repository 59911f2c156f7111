"""Runs the `duelhall` command, and notes each import in the file that the first argument names.

`-X importtime` will not do, because it writes to the stream on which Textual draws.
"""

import sys
from pathlib import Path


class ImportLog:
    def __init__(self, path: Path) -> None:
        self._notes = path.open("w", buffering=1)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        self._notes.write(f"{name}\n")


if __name__ == "__main__":
    sys.meta_path.insert(0, ImportLog(Path(sys.argv.pop(1))))
    from duelhall_client.cli.main import main

    main()
