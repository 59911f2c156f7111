"""Sealed tables at which one seat may cheat, stopped at the moment that a test needs."""

from dataclasses import replace
from random import Random

import pytest

from duelhall_protocol.sealed.decks import context_of
from duelhall_protocol.sealed.encoding import BadPost, split
from duelhall_protocol.sealed.group import ORDER, plus, times
from duelhall_protocol.sealed.positions import X
from duelhall_protocol.seats import SEATS
from duelhall_server.games import is_handle
from duelhall_server.games.registry import find_game
from duelhall_server.kit.sealed_matches import SealedTable

SECRETS = [b"a" * 32, b"b" * 32]
CARDS = ["ace", "king", "queen", "jack", "ten", "nine"]


def _setup(options, shuffle):
    pile = shuffle.hide("deck", CARDS)
    shuffle.give(0, pile[:1])
    return {"pile": pile[1:], "hands": [pile[:1], []], "mover": 0}, []


def _actions(state, seat):
    if seat != state["mover"]:
        return []
    plays = [f"play {card}" for card in state["hands"][seat][:1] if not is_handle(card)]
    return ["wait", "lend", *plays, *(["draw", "turn", "deal"] if len(state["pile"]) > 1 else [])]


def _apply(state, seat, action, shuffle):
    state["mover"] = 1 - seat
    if action == "turn":
        shuffle.show([state["pile"].pop(0)])
    elif action in ("draw", "deal"):
        for each in SEATS if action == "deal" else [seat]:
            state["hands"][each].append(state["pile"].pop(0))
            shuffle.give(each, state["hands"][each][-1:])
    elif action == "lend":
        shuffle.give(1 - seat, state["hands"][seat][:1])
    elif action != "wait":
        state["hands"][seat].pop(0)
    return []


SMALL_GAME = replace(
    find_game("splendor-duel"),
    id="small",
    setup=_setup,
    actions=_actions,
    apply=_apply,
    outcome=lambda state: None,
    scores=lambda state: [0, 0],
    turn=lambda state: None,
    card_name=str,
)
"""Seat 0 holds six cards, and is dealt one. In turn each seat may `wait`, `draw`, `turn` a card up, `deal`
one to each, or `play` or `lend` the oldest in its hand. So every step of a deck is a move or two away."""


def new_table(game=SMALL_GAME, secrets=SECRETS, **options):
    return SealedTable(find_game(game) if isinstance(game, str) else game, options, secrets)


def pay(table, until=None):
    """Post what is owed. Given a seat and some words, stop at its text that starts so, and return that."""
    while owed := [(seat, text) for seat in table.referee.owing if (text := table.owed_text(seat))]:
        for seat, text in owed:
            if until and seat == until[0] and text.startswith(until[1]):
                return text
        table.post(*owed[0])
    assert until is None, f"Nothing like {until} was owed."
    return None


def dealt(game=SMALL_GAME, **options):
    table = new_table(game, **options)
    pay(table)
    return table


def play(table, *actions, until=None):
    """Each is made by the first seat that has it. `until` is for the duties of the last."""
    for number, action in enumerate(actions, start=1):
        seat = next(seat for seat in SEATS if action in table.choices(seat))
        table.post(seat, table.text_for(seat, action))
        text = pay(table, until if number == len(actions) else None)
    return text


def play_until(table, is_there, seed=0):
    rng = Random(seed)
    while not is_there():
        seat = table.referee.waiting_for[0]
        table.post(seat, table.text_for(seat, rng.choice(list(table.choices(seat)))))
        pay(table)


def half(table, seat, pile="deck"):
    """The seat's secret half of a deck."""
    ledger = table.referee.ledger
    return table.secrets[seat].deck(ledger.match, pile, len(ledger.decks[pile].cards))


def context(table, pile="deck"):
    return context_of(table.referee.ledger.match, pile)


def share(table, seat, handle):
    """The seat's true share, whether or not it is due."""
    pile = handle.partition("#")[0]
    deck, secret = table.referee.ledger.decks[pile], half(table, seat, pile)
    slot = list(deck.slots).index(handle)
    if seat == deck.picker:
        return f"share {handle} {secret.blind(slot).hex()}"
    return f"share {handle} {secret.holders_share(split(deck.pick, len(deck.slots))[slot]).hex()}"


def with_values(text, change):
    """The text, after `change` has altered the list of points and scalars that is its last word."""
    words, _, data = text.rpartition(" ")
    values = split(bytes.fromhex(data), len(data) // 64)
    change(values)
    return f"{words} {b''.join(values).hex()}"


def negated(point):
    return times((ORDER - 1).to_bytes(32, "little"), point)


def spoiled(fan, cards):
    """A fan in which the tags of these cards show nothing, though all still add up."""

    def spoil(values):
        for card in cards[1:]:
            values[1 + card] = plus(values[1 + card], X[-1])
            values[1 + cards[0]] = plus(values[1 + cards[0]], negated(X[-1]))

    return with_values(fan, spoil)


def snapshot(referee):
    """Copies, so that a change in place would show."""
    return referee.ledger.copy(), repr(referee.position and referee.position.state)


def refuses(table, seat, text, reason):
    """The seat signs the text properly. The referee must refuse it for this reason, and stay as it was."""
    refuses_post(table, table.players[seat].sign(text), reason)


def refuses_post(table, post, reason):
    before = snapshot(table.referee)
    with pytest.raises(BadPost, match=reason):
        table.referee.accept(post)
    assert snapshot(table.referee) == before
