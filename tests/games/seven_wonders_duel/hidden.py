"""What 7 Wonders Duel hides: cards that have not been turned up, undrafted wonders, and the box's order."""

from dataclasses import replace

from duelhall_server.games.seven_wonders_duel.components import CARDS, PRESET_WONDERS
from duelhall_server.kit import reshuffle

BACKS = {card: "guild" if face["colour"] == "purple" else face["age"] for card, face in CARDS.items()}
BATCH, ON_BOARD, DRAWN = 4, 5, 3


def scramble(state, viewer, rng):
    swaps = _swap_cards(state, rng)
    for pile in (state["layout"], state["left_out"], *state["decks"]):
        pile[:] = _swapped(pile, swaps)
    # Until Age III is dealt, even the places of its guilds are hidden.
    for deck in state["decks"]:
        rng.shuffle(deck)

    # The rules say which wonders the preset draft leaves out.
    if sorted(city["wonders"] for city in state["cities"]) != sorted(map(list, PRESET_WONDERS)):
        _mix(_unseen_wonders(state, viewer), rng)
    if passed := _passed_hand(state, viewer):
        _mix(passed, rng)

    is_drawing = state["decision"] and state["decision"]["kind"] == "library" and state["turn"] == viewer
    known = DRAWN if is_drawing else 0
    state["box"] = _shuffled(state["box"][:known], rng) + _shuffled(state["box"][known:], rng)


def retell(story, state, viewer, rng):
    swaps = _swap_cards(state, rng) | _swap(_joined(_unseen_wonders(state, viewer)), rng)
    shuffles = {label: _swapped(order, swaps) for label, order in story.shuffles.items()}
    # These two only choose Age III's cards. `age-3` puts them in order.
    shuffles["age-3-cards"] = reshuffle(shuffles["age-3-cards"], range(17), rng)
    shuffles["guilds"] = reshuffle(shuffles["guilds"], range(3), rng)
    if state["age"] < 3:
        rng.shuffle(shuffles["age-3"])
    shuffles["progress"] = _retell_box(shuffles["progress"], state, viewer, rng)

    swaps |= _swap(_joined(_passed_hand(state, viewer)), rng)
    moves = tuple((seat, " ".join(_swapped(action.split(), swaps))) for seat, action in story.moves)
    if story.options["draft"] == "pass":
        shuffles["wonders"] = _retell_hands(shuffles["wonders"], moves, state, viewer, rng)
    return replace(story, shuffles=shuffles, moves=moves)


def _swap_cards(state, rng):
    """For each card that nobody has seen, another with the same back to take its place."""
    face_down = [state["layout"][slot] for slot in state["face_down"]]
    by_back = {}
    for card in _joined([face_down, state["left_out"], *state["decks"]]):
        by_back.setdefault(BACKS[card], []).append(card)
    return {card: other for cards in by_back.values() for card, other in _swap(cards, rng).items()}


def _unseen_wonders(state, viewer):
    """The piles of wonders that the viewer has never been shown."""
    piles, draft = [state["unused_wonders"]], state["draft"]
    if draft and draft["method"] == "rulebook":
        piles += draft["batches"][draft["round"] :]
    elif draft and (viewer is None or draft["round"] == 1):
        piles += [draft[pile][seat] for pile in ("batches", "kept") for seat in (0, 1) if seat != viewer]
    return piles


def _passed_hand(state, viewer):
    """The three wonders that the viewer passed on, in two piles: which of them were kept is hidden."""
    draft = state["draft"]
    if draft and draft["method"] == "pass" and draft["round"] == 2 and viewer is not None:
        return [draft["batches"][1 - viewer], draft["kept"][1 - viewer]]
    return []


def _retell_hands(wonders, moves, state, viewer, rng):
    """A hand's order is hidden from whoever has not held it, and so is where its first pick lay."""
    retold = []
    for start, seat in ((0, state["first_player"]), (BATCH, 1 - state["first_player"])):
        hand = wonders[start : start + BATCH]
        if viewer is None or (viewer != seat and state["draft"] and state["draft"]["round"] == 1):
            rng.shuffle(hand)
        elif viewer != seat:
            pick = next(action.split()[1] for mover, action in moves if mover == seat)
            hand.remove(pick)
            hand.insert(rng.randrange(BATCH), pick)
        retold += hand
    return retold + wonders[2 * BATCH :]


def _retell_box(tokens, state, viewer, rng):
    board, box = tokens[:ON_BOARD], tokens[ON_BOARD:]
    if viewer is None or "great_library" not in state["cities"][viewer]["built"]:
        # All that the others learn of the draw is that it held the token that was kept.
        kept = [token for city in state["cities"] for token in city["progress_tokens"] if token in box]
        box = kept + _shuffled([token for token in box if token not in kept], rng)
    return board + _shuffled(box[:DRAWN], rng) + _shuffled(box[DRAWN:], rng)


def _mix(piles, rng):
    swaps = _swap(_joined(piles), rng)
    for pile in piles:
        pile[:] = _swapped(pile, swaps)


def _swap(items, rng):
    return dict(zip(items, _shuffled(items, rng), strict=True))


def _swapped(items, swaps):
    return [swaps.get(item, item) for item in items]


def _shuffled(items, rng):
    return rng.sample(items, len(items))


def _joined(piles):
    return [item for pile in piles for item in pile]
