"""Offers of another match: who has offered what, and the form for proposing one."""

from duelhall_client.library import Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.library.sealed.sealing import FALLBACK_WARNING
from duelhall_client.library.terms import terms_offered
from duelhall_client.presentation import wording
from duelhall_client.presentation.form import Row, Setting, TermsForm
from duelhall_client.presentation.terms import describe_terms, time_control_of
from duelhall_protocol.frames import State, Terms
from duelhall_protocol.seats import Seat, other

TOO_OLD = "This server is too old to change a rematch's game or clock."
SEALED_DAYS_ADVICE = (
    "A sealed match draws a card only when both of you have connected, so over days it is slow."
)
OLDER_CLIENT_NOTE = "An older client shows a proposal as a plain rematch."


def can_change_terms(room: RoomClient) -> bool:
    return "rematch_terms" in room.features and bool(room.about)


def offered_by_opponent(session: Session, state: State) -> Terms | None:
    """The terms that would accept the opponent's offer, if there is one."""
    opponent = other(session.seat)
    if opponent not in state["offers"]["rematch"]:
        return None
    return terms_offered(state, opponent) or session.terms


def describe_proposal(room: RoomClient, state: State, terms: Terms) -> str:
    return describe_terms(terms, room.about, was_sealed=state.get("is_sealed", False))


def describe_offer(room: RoomClient, state: State, seat: Seat) -> str:
    name, terms = wording.names_of(state)[seat], terms_offered(state, seat)
    if terms:
        ends_sealing = state.get("is_sealed") and not terms["sealed"] and room.seated["seat"] == other(seat)
        warning = f" {FALLBACK_WARNING}" if ends_sealing else ""
        return f"{name} proposes {describe_proposal(room, state, terms)}.{warning}"
    if terms_offered(state, other(seat)):
        return f"{name} offers the same match again instead."
    return f"{name} offers a rematch."


def is_sealed_over_days(terms: Terms) -> bool:
    return terms["sealed"] and "days" in (terms["clock"] or {})


class RematchForm(TermsForm):
    """It starts at the opponent's proposal, or else at the player's own, or else at this match's terms."""

    def __init__(self, session: Session, *, is_local: bool) -> None:
        state = session.state
        own = terms_offered(state, session.seat) or session.terms
        start = terms_offered(state, other(session.seat)) or own
        # Leaving sealed play must be the player's own choice, and not one that an Enter carries over.
        is_sealed = start["sealed"] or own["sealed"]
        settings = [
            Setting("sealed", "Sealed", "Not even the host can see your cards."),
            Setting("unsealed", "Not sealed", FALLBACK_WARNING),
        ]
        self._sealing = Row("Sealing", settings, "sealed" if is_sealed else "unsealed")
        super().__init__(
            "The next match" if is_local else f"Propose a match to {wording.opponent_of(session)}",
            "Play" if is_local else "Propose",
            session.about,
            game=start["game"],
            options=start["options"],
            clock=time_control_of(start),
            has_clock=not is_local,
            has_days="claim" in session.features,
            extra=[self._sealing] if is_sealed or session.terms["sealed"] else [],
        )

    @property
    def terms(self) -> Terms:
        return {
            "game": self.game,
            "options": self.options,
            "clock": self.clock.as_fields() if self.clock else None,
            "sealed": self._sealing.word == "sealed",
        }

    def advice(self) -> str:
        return f"{SEALED_DAYS_ADVICE} Choose Not sealed to avoid that." * is_sealed_over_days(self.terms)
