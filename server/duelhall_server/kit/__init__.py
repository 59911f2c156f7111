"""Tests that any game can be put through: of its rules, of its secrets, and of its sealed matches."""

from duelhall_server.kit.matches import Moment, Story, every_option, random_match, replay
from duelhall_server.kit.rules import RuleFault, check_rules
from duelhall_server.kit.sealing import SealingFault, check_sealing
from duelhall_server.kit.secrecy import Leak, WeakTest, check_histories, check_positions, reshuffle

__all__ = [
    "Leak",
    "Moment",
    "RuleFault",
    "SealingFault",
    "Story",
    "WeakTest",
    "check_histories",
    "check_positions",
    "check_rules",
    "check_sealing",
    "every_option",
    "random_match",
    "replay",
    "reshuffle",
]
