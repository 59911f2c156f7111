"""What a player may do, and why not."""

from collections.abc import Sequence

from duelhall_protocol.seats import Seat
from duelhall_protocol.text import excerpt
from duelhall_protocol.views.dream_duel import Lock
from duelhall_server.games.dream_duel.cards import PLACES, RATINGS, name_of
from duelhall_server.games.dream_duel.state import State, barred_rating


def legal_actions(state: State, seat: Seat) -> list[str]:
    player, called = state["players"][seat], state["called"]
    if called is None:
        return _calls(state) if seat == state["caller"] else []
    return [] if player["lock"] else lock_actions(player["hand"], player["discard"], player["sparks"], called)


def locks_left(state: State, seat: Seat) -> int:
    return int(state["called"] is not None and state["players"][seat]["lock"] is None)


def lock_actions(hand: Sequence[str], discard: Sequence[str], sparks: int, called: str) -> list[str]:
    actions = []
    for card, plain, sparked in _LOCKS[called]:
        if card in hand:
            actions.append(plain)
        elif card not in discard:
            continue
        if sparks and sparked and _spark_obstacle(card, hand, discard, sparks) is None:
            actions += sparked
    return actions


def parse_lock(action: str) -> Lock:
    _, card, *extras = action.split()
    return {
        "card": card,
        "spark": bool(extras),
        "rating": extras[1] if len(extras) > 1 else None,
        "from_discard": bool(extras) and PLACES[card]["power"] == "lost",
    }


def _calls(state: State) -> list[str]:
    barred = barred_rating(state)
    return [f"call {rating}" for rating in RATINGS if rating != barred]


def _sparked_locks(card: str, called: str) -> list[str]:
    if PLACES[card]["power"] == "distorted":
        return [f"lock {card} spark {rating}" for rating in RATINGS if rating != called]
    return [f"lock {card} spark"]


# For each rating that may be called: every card, with its action and those that spend a Spark.
_LOCKS = {
    called: [
        (card, f"lock {card}", _sparked_locks(card, called) if place["power"] else [])
        for card, place in PLACES.items()
    ]
    for called in RATINGS
}


def _spark_obstacle(card: str, hand: Sequence[str], discard: Sequence[str], sparks: int) -> str | None:
    """Why this card's power cannot be activated now, with `{}` for the card's name."""
    power = PLACES[card]["power"]
    if power is None:
        return "{} has no power to spend a Spark on."
    if sparks == 0:
        return "You have no Sparks left."
    if power == "lost":
        return None if card in discard else "Lost needs a {} in your discard."
    if card not in hand:
        return "You have no {} in your hand."
    if power == "twin" and hand.count(card) < 2:
        return "Twin needs a second {} in your hand."
    return None


def why_not(state: State, seat: Seat, action: str) -> str:
    called = state["called"]
    if called is None:
        choices = f"Choose from: {', '.join(_calls(state))}."
        if (barred := barred_rating(state)) and action == f"call {barred}":
            return f"{barred.title()} was called in the last clash, so it is barred. {choices}"
        return f"It is your turn to call a rating. {choices}"
    match action.split():
        case ["lock", card, *_] if card not in PLACES:
            return f'There is no card "{excerpt(card)}". The cards are: {", ".join(PLACES)}.'
        case ["lock", card]:
            return f"You have no {name_of(card)} in your hand."
        case ["lock", card, "spark", *_]:
            player = state["players"][seat]
            if obstacle := _spark_obstacle(card, player["hand"], player["discard"], player["sparks"]):
                return obstacle.format(name_of(card))
            return f"To activate {name_of(card)}, say: {' or '.join(_sparked_locks(card, called))}."
    return f'{called.title()} has been called. Lock a card: "lock CARD", or "lock CARD spark" for its power.'
