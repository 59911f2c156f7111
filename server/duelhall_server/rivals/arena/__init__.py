"""Plays bots against each other, with no server."""

from duelhall_server.rivals.arena.bots import load_bot
from duelhall_server.rivals.arena.contest import Contest
from duelhall_server.rivals.arena.processes import in_processes
from duelhall_server.rivals.arena.scores import score, wilson

__all__ = ["Contest", "in_processes", "load_bot", "score", "wilson"]
