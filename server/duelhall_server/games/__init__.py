"""The contract that a game fulfils. Games are pure: no I/O, no clock, no randomness of their own."""

from duelhall_protocol.sealed.handles import is_handle, pile_of
from duelhall_server.games.chance import Shuffle
from duelhall_server.games.contract import Game, Options
from duelhall_server.games.events import Announcement, to_all, to_others, to_seat, who
from duelhall_server.games.split_view import SplitView

__all__ = [
    "Announcement",
    "Game",
    "Options",
    "Shuffle",
    "SplitView",
    "is_handle",
    "pile_of",
    "to_all",
    "to_others",
    "to_seat",
    "who",
]
