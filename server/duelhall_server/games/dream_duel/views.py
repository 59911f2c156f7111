"""What a viewer may know."""

from duelhall_protocol.seats import Seat
from duelhall_protocol.views.dream_duel import Side, View
from duelhall_server.games.dream_duel.cards import PLACES
from duelhall_server.games.dream_duel.state import Player, State, barred_rating, clashes_played, is_over

_PLACES_IN_HAND = {card: place for place, card in enumerate(PLACES)}


def public_view(state: State) -> View:
    over = is_over(state)
    return {
        "phase": "over" if over else "lock" if state["called"] else "call",
        "clash": clashes_played(state) + (0 if over else 1),
        "caller": state["caller"],
        "called": state["called"],
        "barred": None if over else barred_rating(state),
        "sides": [_side(player) for player in state["players"]],
        "last_clash": state["last_clash"],
        "hand": None,
        "lock": None,
    }


def private_fields(state: State, seat: Seat) -> dict[str, object]:
    own = state["players"][seat]
    return {"hand": sorted(own["hand"], key=_place_in_hand), "lock": own["lock"]}


def _place_in_hand(card: str) -> int:
    """Handles come last."""
    return _PLACES_IN_HAND.get(card, len(PLACES))


def _side(player: Player) -> Side:
    return {
        "hand_size": len(player["hand"]),
        "deck_size": len(player["deck"]),
        "sparks": player["sparks"],
        "claims": player["claims"],
        "discard": player["discard"],
        "retired": player["retired"],
        "locked": player["lock"] is not None,
    }
