"""What a seat posts gives nothing else away, and has one form."""

import pytest

from duelhall_protocol.fields import MAX_ACTION_LENGTH, MAX_POST_LENGTH
from duelhall_protocol.sealed.encoding import BadPost, split
from duelhall_protocol.sealed.group import plus, times, times_base
from duelhall_protocol.sealed.lines import parse_post
from duelhall_protocol.sealed.player import Player
from duelhall_protocol.sealed.positions import X
from duelhall_protocol.sealed.secret import Secret
from duelhall_protocol.sealed.transcript import match_code
from tests.support.cheating import SECRETS, dealt, new_table, pay

VALUE, MATCH = X[0].hex(), bytes(32)


def are_distinct(values):
    values = list(values)
    return len(set(values)) == len(values) > 1


@pytest.mark.parametrize(
    "line",
    ["hello {0} 00", "link {0} 00", "fan Deck {0}", "vouch Deck 0 {0}", "ring deck {0}", "share deck {0}"],
)
def test_each_word_of_a_line_has_one_form(line):
    with pytest.raises(BadPost):
        parse_post(line.format(VALUE))


@pytest.mark.parametrize(
    "longest",
    ["move " + "a" * MAX_ACTION_LENGTH, "fan a " + "0" * (MAX_POST_LENGTH - 6)],
    ids=["action", "post"],
)
def test_a_post_or_an_action_that_is_too_long_is_refused(longest):
    parse_post(longest)
    with pytest.raises(BadPost, match="up to"):
        parse_post(longest + "00")


def test_the_match_code_stands_for_both_keys_and_both_links():
    """Without the links, a host could try keys until two matches had one code."""
    assert are_distinct(match_code(*values) for values in [(X[0], X[1]), (X[2], X[1]), (X[0], X[2])])


def test_no_two_proofs_share_a_nonce():
    deck = Secret(SECRETS[0]).deck(MATCH, "deck", 6)
    key, proofs = deck.fan()[:32], [split(deck.holders_share(point), 3) for point in X[:2]]
    assert are_distinct(
        plus(times_base(response), times(challenge, key)) for _, challenge, response in proofs
    )
    unused = [position for position in range(6) if position != deck.order[5]]
    rings = [deck.ring(0, range(6)), deck.ring(1, range(6)), deck.ring(0, unused)]
    assert are_distinct(value for ring in rings for value in split(ring, len(ring) // 32))


def test_nothing_that_a_seat_discloses_serves_twice():
    secret = Secret(SECRETS[0])
    decks = [secret.deck(MATCH, pile, 20) for pile in ("one", "two")]
    assert are_distinct(make(number) for make in (secret.link, secret.salt) for number in range(3))
    assert are_distinct(deck.blind(slot) for deck in decks for slot in range(3))
    assert are_distinct(deck.fan()[:32] for deck in decks)
    assert are_distinct(tuple(deck.order) for deck in decks)


def test_of_equal_cards_the_oldest_is_not_always_played():
    handles = ["deck#0", "deck#1"]
    assert {Secret(bytes([byte]) * 32).in_playing_order(handles)[0] for byte in range(8)} == set(handles)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_seat_cannot_change_its_key_or_its_half_of_a_deck(seat):
    """A trusting client has no referee to refuse these."""
    table = dealt()
    for action in ("wait", "draw"):
        table.post(table.referee.waiting_for[0], f"move {action}")
    pay(table)
    victim, cheat, stranger = table.players[1 - seat], table.players[seat], Secret(b"c" * 32)
    fresh = Player(table.secrets[1 - seat], 1 - seat, new_table().referee.ledger.head)
    for post in table.posts:
        fresh.follow(post)
    with pytest.raises(BadPost, match="not signed"):
        fresh.follow(Player(stranger, seat, fresh.head).sign(f"hello {stranger.public_key.hex()} {VALUE}"))
    other = stranger.deck(MATCH, "deck", 6)
    fresh.follow(cheat.sign(f"pick deck {other.pick().hex()}" if seat else f"fan deck {other.fan().hex()}"))
    seal = table.referee.seal(1 - seat)
    assert fresh.cards(seal) == victim.cards(seal) != {}
