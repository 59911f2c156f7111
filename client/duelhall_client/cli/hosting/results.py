"""Keeps this machine hosting a finished match over days, so that a guest who is away can see how it ended.

An empty file beside the host's seat marks such a match, and its age says for how much longer.
"""

import time
from contextlib import suppress
from pathlib import Path

from duelhall_client.library.saved_seats import SavedSeat
from duelhall_protocol.requests import DAY_SECONDS

KEPT_DAYS = 7
_SUFFIX = ".result"


def note_result(seat: SavedSeat, *, awaits_guest: bool) -> None:
    mark = seat.path.with_suffix(_SUFFIX)
    with suppress(OSError):
        if awaits_guest:
            mark.touch(mode=0o600)
        else:
            mark.unlink()


def result_awaits_guest(seat: SavedSeat) -> bool:
    return _is_recent(seat.path.with_suffix(_SUFFIX))


def any_result_awaits_guest(home: Path) -> bool:
    return any(map(_is_recent, home.glob(f"seats/*{_SUFFIX}")))


def stop_hosting_results(home: Path) -> None:
    for mark in home.glob(f"seats/*{_SUFFIX}"):
        with suppress(OSError):
            mark.unlink()


def _is_recent(mark: Path) -> bool:
    with suppress(OSError):
        return time.time() - mark.stat().st_mtime < KEPT_DAYS * DAY_SECONDS
    return False
