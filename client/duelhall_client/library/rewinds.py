"""Finds, in a resumed match, whether the server has lost what an earlier run was shown, and how much.

The version alone cannot tell. After the loss, another copy of the seat may have played on past it.
"""

import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate

from duelhall_protocol.frames import Event, State
from duelhall_protocol.records import Sighting

NO_HISTORY = 0


def extend_checksum(checksum: int, events: Iterable[Event]) -> int:
    """It only has to notice an honest server's loss. It is stored, so it must never change."""
    for event in events:
        checksum = zlib.crc32(f"{event['text']}\n".encode(errors="replace"), checksum)
    return checksum


def find_rewind(seen: Sequence[Sighting], first: State) -> Sighting | None:
    """The last point of `seen` that the server is known to have kept, or None if it has lost nothing.

    `first` is a connection's first state. The result has no view, since it stands for no state that came.
    """
    beginnings = set(
        accumulate(
            first["events"], lambda so_far, event: extend_checksum(so_far, [event]), initial=NO_HISTORY
        )
    )

    def is_lost(sighting: Sighting) -> bool:
        is_ahead = sighting["version"] > first["version"] or sighting["answered"] > first["answered"]
        return is_ahead or sighting.get("history", NO_HISTORY) not in beginnings

    # The last one is not enough: notes that were imported may follow some that were lost.
    lost = next((index for index in range(_last_rewind(seen), len(seen)) if is_lost(seen[index])), None)
    if lost is None:
        return None
    kept = next((each for each in reversed(seen[:lost]) if "history" in each and not is_lost(each)), None)
    return {
        "version": kept["version"] if kept else 0,
        "answered": kept["answered"] if kept else 0,
        "history": kept["history"] if kept else NO_HISTORY,
        "view": None,
        "prompt": None,
        "outcome": None,
        "since": "resumed",
    }


def _last_rewind(seen: Sequence[Sighting]) -> int:
    """The index at which the notes last went back. What was lost before that has been allowed for."""
    for index in range(len(seen) - 1, 0, -1):
        now, before = seen[index], seen[index - 1]
        is_earlier = now["version"] < before["version"] or now["answered"] < before["answered"]
        if is_earlier or now.get("since") == "rewound":
            return index
    return 0
