"""An async client that keeps a seat through lost connections. It knows nothing of screens or of rules."""

from duelhall_client.library.fair_deal import UnfairDeal
from duelhall_client.library.peeking import peek
from duelhall_client.library.sealed.match import Halted
from duelhall_client.library.sealed.sealing import NotSealed, Sealing
from duelhall_client.library.session import Session
from duelhall_client.library.spectator import Spectator, list_rooms
from duelhall_client.library.ticket import Ticket
from duelhall_client.library.unreachable import Unreachable
from duelhall_client.library.updates import Update
from duelhall_client.library.witness import Witness
from duelhall_protocol.errors import DuelhallError, Refusal
from duelhall_protocol.requests import Start, TimeControl

__all__ = [
    "DuelhallError",
    "Halted",
    "NotSealed",
    "Refusal",
    "Sealing",
    "Session",
    "Spectator",
    "Start",
    "Ticket",
    "TimeControl",
    "UnfairDeal",
    "Unreachable",
    "Update",
    "Witness",
    "list_rooms",
    "peek",
]
