"""Plays a record again through the real referee, and checks it. It needs no server and no Redis."""

from duelhall_server.records.replay import replay
from duelhall_server.records.steps import Replay
from duelhall_server.records.transcript import record_of_posts
from duelhall_server.records.verify import verify
from duelhall_server.records.verify_sealed import compare_with_journal

__all__ = ["Replay", "compare_with_journal", "record_of_posts", "replay", "verify"]
