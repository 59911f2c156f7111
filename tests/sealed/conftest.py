import pytest

from duelhall_client.library import room_client
from tests.support.meddler import meddling
from tests.support.sealed_rig import Disk, remember_verdicts


@pytest.fixture
def quick_replays(monkeypatch):
    remember_verdicts(monkeypatch)


@pytest.fixture
def disk(tmp_path, monkeypatch, quick_replays):
    """For a `Rig`."""
    return Disk(tmp_path, monkeypatch)


@pytest.fixture
def impatient(monkeypatch):
    """Clients that send and connect again with hardly a pause."""
    for name in ("_RESEND_SECONDS", "_FIRST_RETRY_SECONDS"):
        monkeypatch.setattr(room_client, name, 0.005)
    monkeypatch.setattr(room_client, "_LONGEST_RETRY_SECONDS", 0.1)


@pytest.fixture
async def meddler(server, impatient):
    async with meddling(server) as between:
        yield between
