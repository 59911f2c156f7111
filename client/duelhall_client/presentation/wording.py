"""What the plain and the full-screen client both say of a room."""

from duelhall_client.library.room_client import RoomClient
from duelhall_client.library.session import Session
from duelhall_protocol.frames import AbortChance, Chat, State
from duelhall_protocol.names import distinct_names
from duelhall_protocol.seats import other
from duelhall_protocol.text import printable

ABORT_QUESTION = "Abort the match? It will count for neither of you."
CARD_ON_ITS_WAY = "Nobody can move while a card is on its way."
ROOM_STAYS_OPEN = "Your opponent has joined, so the room stays open."
REWOUND_NOTICE = (
    "The server has lost the last moves, as it can when its storage fails over. "
    "This is the position that it has stored, and the match can no longer be verified."
)


def names_of(state: State) -> tuple[str, str]:
    return distinct_names([printable(player["name"]) if player else None for player in state["players"]])


def opponent_of(session: Session) -> str:
    if session.state["players"][other(session.seat)] is None:
        return printable(session.ticket.progress.opponent or "your opponent")
    return names_of(session.state)[other(session.seat)]


def awaits_a_guest(room: RoomClient) -> bool:
    """Whether anyone with the invite can take a seat. In a rematch, both seats are reserved."""
    state = room.state
    return not (all(state["players"]) or state["series"] or state["outcome"])


def trouble_notice(trouble: str) -> str:
    return f"{trouble} The match is saved. Trying again by itself…"


def deal_notice(room: RoomClient) -> str:
    state, viewer = room.state, room.seated["seat"]
    if not all(state["players"]):
        absent = opponent_of(room) if isinstance(room, Session) else "both players"
        return (
            f"Waiting for {absent} to join the rematch."
            if state["series"]
            else "Waiting for a second player."
        )
    if late := [seat for seat in state["unrevealed"] if seat != viewer]:
        # A player who is connected may be reading the warning that the match is not sealed.
        are_here = room.presence and all(room.presence["connected"][seat] for seat in late)
        who = " and ".join(names_of(state)[seat] for seat in late)
        return f"Waiting for {who} to {'' if are_here else 'connect and '}add their share of the shuffle."
    return "Dealing…"


def abort_chance(session: Session) -> AbortChance | None:
    """Whether a match between two people can be aborted now, or can be if the opponent stays away."""
    state, presence = session.state, session.presence
    if "abort" not in session.features or state["outcome"] or not all(state["players"]):
        return None
    if state["status"] == "waiting":
        return "now"
    return presence["may_abort"][session.seat] if presence and "may_abort" in presence else None


def resign_question(session: Session) -> str:
    if all(session.state["players"]):
        instead = " If you abort it instead, nobody wins." if abort_chance(session) == "now" else ""
        return f"Resign, and give {opponent_of(session)} the match?{instead}"
    return "Close this room? Its invite will stop working."


def draw_question(session: Session) -> str:
    if other(session.seat) in session.state["offers"]["draw"]:
        return f"Accept the draw that {opponent_of(session)} offers?"
    if session.sealing.match:
        return f"Offer {opponent_of(session)} a draw? Their move declines it, and yours withdraws it."
    until = "they move" if "offer_version" in session.features else "the next move"
    return f"Offer {opponent_of(session)} a draw? The offer stands until {until}."


def chat_line(state: State, line: Chat) -> str:
    return f"{names_of(state)[line['seat']]}: {printable(line['text'])}"


def running_score(state: State) -> str:
    """Empty unless this is a rematch."""
    if (series := state["series"]) is None:
        return ""
    wins = ", ".join(f"{name} {count}" for name, count in zip(names_of(state), series["wins"], strict=True))
    return f"Matches won: {wins}" + (f", drawn {series['draws']}." if series["draws"] else ".")
