"""What Dream Duel hides: each deck's order from everyone, and a hand and a lock from all but their owner."""

from dataclasses import replace

from duelhall_server.games.dream_duel import GAME
from duelhall_server.games.dream_duel.state import edition_of
from duelhall_server.games.position import Position
from duelhall_server.kit import replay, reshuffle


def scramble(state, viewer, rng):
    for seat, player in enumerate(state["players"]):
        if seat == viewer:
            rng.shuffle(player["deck"])
            continue
        cards, held = player["hand"] + player["deck"], len(player["hand"])
        rng.shuffle(cards)
        player["hand"], player["deck"] = cards[:held], cards[held:]
        if player["lock"]:
            player["lock"] = None
            _, card, *extras = rng.choice(Position(GAME, state).actions[seat]).split()
            player["lock"] = {
                "card": card,
                "spark": bool(extras),
                "rating": extras[1] if extras[1:] else None,
                "from_discard": card == "harbour" and bool(extras),
            }


def retell(story, state, viewer, rng):
    resolved = len(story.moves) // 3 * 3
    size = edition_of(state).hand_size
    shuffles = dict(story.shuffles)
    for seat in (0, 1):
        deck = story.shuffles[f"deck-{seat}"]
        hand, drawn = _follow_hand(
            deck, size, [action for mover, action in story.moves[:resolved] if mover == seat]
        )
        unseen = [*(hand if seat != viewer else []), *range(drawn, len(deck))]
        shuffles[f"deck-{seat}"] = reshuffle(deck, unseen, rng)

    moves = list(story.moves)
    if len(moves) - resolved == 2 and (locker := moves[-1][0]) != viewer:
        *_, before = replay(GAME, replace(story, shuffles=shuffles, moves=moves[:-1]))
        moves[-1] = (locker, rng.choice(before.room.actions(locker)))
    return replace(story, shuffles=shuffles, moves=tuple(moves))


def _follow_hand(deck, size, actions):
    """The places in the deck of the cards still in hand, and how many cards have been drawn."""
    hand, drawn = list(range(size)), size
    for verb, card, *extras in map(str.split, actions):
        if verb == "lock":
            for _ in range({"keeps": 2, "harbour": 0}.get(card, 1) if extras else 1):
                hand.remove(next(place for place in hand if deck[place] == card))
            missing = size - len(hand)
            hand, drawn = [*hand, *range(drawn, drawn + missing)], drawn + missing
    return hand, drawn
