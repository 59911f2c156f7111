"""How well a player's cards are kept from the server, in the words of both front ends."""

from typing import NamedTuple

from duelhall_client.library import Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.library.sealed.sealing import FALLBACK_WARNING
from duelhall_client.presentation import wording
from duelhall_client.presentation.pacing import is_opponent_away
from duelhall_protocol.seats import other

ORDINARY_NOTICE = (
    "This match is not sealed. Your opponent is never sent your secrets, but whoever runs the server could "
    "read them in its storage. `--sealed` starts one in which nobody can."
)
UNSEALED_NOTICE = f"This match is not sealed. {FALLBACK_WARNING}"
_TRUSTING_NOTICE = (
    "This seat trusts the server: it has been in a browser, or this client lacks the game's rules. Your "
    "cards are not in the server's storage, but whoever runs it could see them by changing its code."
)
_SPECTATORS_NOTICE = "The server says that this match is sealed, so that it holds neither player's cards."


class Mark(NamedTuple):
    """For the status bar."""

    word: str
    is_good: bool
    code: str = ""


def mark_of(room: RoomClient) -> Mark | None:
    """None for a room that the player chose to be ordinary, and until it is known what a room is."""
    if not isinstance(room, Session):
        return Mark("Said to be sealed", True) if room.state.get("is_sealed") else None
    if room.is_showing_last_position:
        return None
    sealing = room.sealing
    if halt_notice(room):
        return Mark("Cannot play", False)
    if sealing.is_sealed:
        return Mark("Sealed", True, sealing.code or "")
    if sealing.fallback:
        return Mark("Trusting" if "seal" in room.state else "Not sealed", False)
    return None


def sealed_notice(room: RoomClient) -> str:
    """For a match in a sealed room, once it is dealt. It is empty for a seat that cannot play."""
    if not isinstance(room, Session):
        return _SPECTATORS_NOTICE
    if room.sealing.halted:
        return ""
    if not room.sealing.is_sealed:
        return _TRUSTING_NOTICE
    return (
        f"Sealed, with match code {room.sealing.code}: not even the host can see your cards.\n"
        f"Compare the code with {wording.opponent_of(room)}'s outside Duelhall, "
        "and stop if they differ."
    )


def is_without_its_secret(room: RoomClient) -> bool:
    match = room.sealing.match if isinstance(room, Session) else None
    return match is not None and match.transcript.player is None


def halt_notice(room: RoomClient, *, if_elsewhere: str = "") -> str:
    """Why the seat cannot play, if it cannot. `if_elsewhere` is for one whose journal is known to be away."""
    halted = room.sealing.halted if isinstance(room, Session) else None
    if halted is None:
        return ""
    if is_without_its_secret(room):
        return "" if room.state["outcome"] else if_elsewhere or str(halted)
    return halted.cause if room.state["outcome"] else str(halted)


def waiting_notice(session: Session) -> str:
    """For links or shares that are overdue. It fits two lines of the message bar, but for a long name."""
    state, name = session.state, wording.opponent_of(session)
    if "seal" not in state or other(session.seat) not in state["seal"]["owing"]:
        return "Waiting for the server to take this client's part in the draw."
    who = f"{name} to reconnect" if is_opponent_away(session) else f"{name}'s client to answer"
    what = "dealt" if state["view"] is None else "drawn or shown"
    return f"Waiting for {who}.\nIn a sealed match, no card is {what} without both players' clients."
