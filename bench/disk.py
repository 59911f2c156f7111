"""Waits out stalls of the disk that the benchmark itself has caused."""

import os
import tempfile
import time
from pathlib import Path

_STALL_SECONDS = 0.015
_CALM_SECONDS = 5
_PATIENCE_SECONDS = 60


def wait_until_calm(folder: Path) -> None:
    """A virtual machine may hand freed memory back to its host, and stall every sync for 0.1 s as it does."""
    began = last_stall = time.monotonic()
    with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
        while (now := time.monotonic()) < min(last_stall + _CALM_SECONDS, began + _PATIENCE_SECONDS):
            probe.write(b"\0")
            os.fdatasync(probe)
            if time.monotonic() - now > _STALL_SECONDS:
                last_stall = time.monotonic()
            time.sleep(_STALL_SECONDS)
