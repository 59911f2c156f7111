"""What Splendor Duel hides: the decks from everyone, and a blind reserve from all but its owner.

The bag has no order until a replenish, which lays all of it on the board, so it holds no secret.
"""

from dataclasses import replace

from duelhall_server.games.chance import ScriptedShuffle
from duelhall_server.games.splendor_duel import GAME
from duelhall_server.games.splendor_duel.components import JEWELS
from duelhall_server.kit import reshuffle

# A privilege cannot be spent if that would leave no action, so a spend can show that a reserve is
# affordable. The rules give that much away, and both functions mix again until the twin agrees with it.


def scramble(state, viewer, rng):
    while True:
        for level, tier in enumerate(state["pyramid"], 1):
            blind = _blind_reserves(state, viewer, level)
            cards = tier["deck"] + [reserved["card"] for reserved in blind]
            rng.shuffle(cards)
            for reserved in blind:
                reserved["card"] = cards.pop()
            tier["deck"] = cards
        if state["outcome"] or set(state["board"]) - {None, "gold"} or GAME.actions(state, state["mover"]):
            return


def retell(story, state, viewer, rng):
    while True:
        shuffles = dict(story.shuffles)
        for level, tier in enumerate(state["pyramid"], 1):
            unseen = {*tier["deck"], *(each["card"] for each in _blind_reserves(state, viewer, level))}
            order = shuffles[f"level-{level}"]
            places = [place for place, card in enumerate(order) if card in unseen]
            shuffles[f"level-{level}"] = reshuffle(order, places, rng)
        twin = replace(story, shuffles=shuffles)
        if _every_spend_is_legal(twin):
            return twin


def _blind_reserves(state, viewer, level):
    return [
        reserved
        for seat, player in enumerate(state["players"])
        for reserved in player["reserve"]
        if seat != viewer and reserved["blind"] and JEWELS[reserved["card"]]["level"] == level
    ]


def _every_spend_is_legal(story):
    shuffle = ScriptedShuffle(story.shuffles)
    state, _ = GAME.setup(story.options, shuffle)
    for seat, action in story.moves:
        if action.startswith("privilege") and action not in GAME.actions(state, seat):
            return False
        GAME.apply(state, seat, action, shuffle)
    return True


def excuse(state, seat, action):
    """In a sealed match, a blind reserve does not justify spending a privilege on the last gem."""
    player = state["players"][seat]
    without = player | {
        "reserve": [each | {"card": "level-1#0"} if each["blind"] else each for each in player["reserve"]]
    }
    players = [without if each is player else each for each in state["players"]]
    is_last_gem = sum(token not in (None, "gold") for token in state["board"]) == 1
    return (
        action.startswith("privilege")
        and is_last_gem
        and action not in GAME.actions(state | {"players": players}, seat)
    )
