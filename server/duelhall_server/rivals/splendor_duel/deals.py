"""Whole states that fit what one seat has seen, with the hidden cards dealt at random."""

from duelhall_protocol.views.splendor_duel import Side, View
from duelhall_server.games.splendor_duel.components import FACE_UP, JEWELS, ROYAL_AT_CROWNS, TOKENS
from duelhall_server.games.splendor_duel.state import Player, State
from duelhall_server.rivals import Turn
from duelhall_server.rivals.piles import rotated

_MAIN_ACTIONS = ("take", "reserve", "buy")


def sample_deal(turn: Turn) -> State:
    """The state shares nothing with the turn, so it may be played on."""
    return sample_deals(turn, 1)[0]


def sample_deals(turn: Turn, count: int) -> list[State]:
    """Each cuts one shuffle a card further on, so that even a few deals turn up different cards."""
    unseen = _unseen_cards(turn.view)
    for cards in unseen.values():
        turn.rng.shuffle(cards)
    return [
        _state(turn, {level: rotated(cards, at) for level, cards in unseen.items()}) for at in range(count)
    ]


def _state(turn: Turn, unseen: dict[int, list[str]]) -> State:
    view: View = turn.view
    players = [_player(side, unseen) for side in view["sides"]]
    mover = players[view["mover"]]
    return {
        "players": players,
        "board": list(view["board"]),
        "bag": dict.fromkeys(TOKENS, 0) | view["bag"],
        "pyramid": [
            {"deck": unseen[tier["level"]], "cards": list(tier["cards"])} for tier in view["pyramid"]
        ],
        "royals": list(view["royals"]),
        "supply": view["supply"],
        "replenishes": sum(event["kind"] == "replenish" for event in turn.events),
        "turn": view["turn"],
        "last_purchase_turn": _last_purchase_turn(turn),
        "mover": view["mover"],
        "phase": view["phase"],
        "has_replenished": _has_just_replenished(turn),
        "resolving": view["resolving"],
        "royal_due": len(mover["royals"]) < sum(mover["crowns"] >= crowns for crowns in ROYAL_AT_CROWNS),
        "extra_turn": view["extra_turn"],
        "outcome": None,
    }


def _unseen_cards(view: View) -> dict[int, list[str]]:
    seen = {card for tier in view["pyramid"] for card in tier["cards"]}
    for side in view["sides"]:
        seen.update(side["cards"], (reserved["card"] for reserved in side["reserve"]))
    unseen: dict[int, list[str]] = {level: [] for level in FACE_UP}
    for card, jewel in JEWELS.items():
        if card not in seen:
            unseen[jewel["level"]].append(card)
    return unseen


def _player(side: Side, unseen: dict[int, list[str]]) -> Player:
    return {
        "tokens": dict.fromkeys(TOKENS, 0) | side["tokens"],
        "privileges": side["privileges"],
        "reserve": [
            {"card": reserved["card"] or unseen[reserved["level"]].pop(), "blind": reserved["blind"]}
            for reserved in side["reserve"]
        ],
        "cards": list(side["cards"]),
        "joker_colours": dict(side["joker_colours"]),
        "royals": list(side["royals"]),
        "bonuses": dict(side["bonuses"]),
        "colour_points": dict(side["colour_points"]),
        "points": side["progress"]["points"],
        "crowns": side["progress"]["crowns"],
    }


def _has_just_replenished(turn: Turn) -> bool:
    """Enough for the rules, which ask only until the turn's action is taken."""
    view: View = turn.view
    if view["bag"] or any(action.startswith("privilege") for action in turn.actions):
        return False
    return _last_of(turn, ("replenish", *_MAIN_ACTIONS)) == "replenish"


def _last_purchase_turn(turn: Turn) -> int:
    """The view counts only finished turns, so it does not show a purchase made in this one."""
    view: View = turn.view
    if view["phase"] == "discard":
        has_bought = not view["turns_without_purchase"] and _last_of(turn, _MAIN_ACTIONS) == "buy"
    else:
        has_bought = view["phase"] != "action"
    return view["turn"] - (0 if has_bought else view["turns_without_purchase"] + 1)


def _last_of(turn: Turn, kinds: tuple[str, ...]) -> str | None:
    return next((event["kind"] for event in reversed(turn.events) if event["kind"] in kinds), None)
