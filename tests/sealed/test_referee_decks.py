"""Neither seat can stack, spoil or copy a deck and play on. Seat 0 holds it, and seat 1 picks."""

import pytest

from duelhall_protocol.sealed.decks import context_of
from duelhall_protocol.sealed.encoding import BadPost
from duelhall_protocol.sealed.group import ORDER, num, plus, times, times_base
from duelhall_protocol.sealed.positions import X
from duelhall_protocol.sealed.proofs import check_ring, prove_key, prove_ring
from duelhall_protocol.seats import SEATS
from duelhall_server.referee.ledger import Ledger
from duelhall_server.referee.shuffle import SealedShuffle
from tests.support.cheating import (
    CARDS,
    context,
    dealt,
    half,
    negated,
    new_table,
    pay,
    play,
    refuses,
    share,
    spoiled,
    with_values,
)

SIZE = len(CARDS)
NOT_DUE = "is not due from this seat"
BAD_PROOF = "key proof does not hold"
BAD_RING = "ring does not hold"
BAD_POINT = "not a canonical element"
IDENTITY = (1).to_bytes(32, "little")
OF_ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


def setting(index, value):
    """A change for `with_values`. `value` is given all of them."""
    return lambda values: values.__setitem__(index, value(values))


def unreduced(scalar):
    return (int.from_bytes(scalar, "little") + ORDER).to_bytes(32, "little")


def at(seat, words):
    table = new_table()
    return table, pay(table, (seat, words))


def with_pick(*positions):
    """A dealt table whose picker has given its first slots these positions. The others keep their own."""
    table, pick = at(1, "pick")
    picker = half(table, 1)
    for slot, position in enumerate(positions):
        pick = with_values(pick, setting(slot, lambda _, j=slot, i=position: times(picker.blind(j), X[i])))
    table.post(1, pick)
    return table


def ring_for(table, slot, position, positions):
    ring = prove_ring(
        table.secrets[1].derive, context(table), half(table, 1).blind(slot), position, positions
    )
    return f"ring deck#{slot} {ring.hex()}"


def with_spoiled_tags(*slots):
    """A dealt table whose holder has spoiled the cards that turn out to be in these slots."""
    table, fan = at(0, "fan")
    holder, picker = (half(table, seat).order for seat in SEATS)
    table.post(0, spoiled(fan, [holder.index(picker[slot]) for slot in slots]))
    pay(table)
    return table


def test_only_the_holder_fans_and_only_once():
    table, fan = at(0, "fan")
    refuses(table, 1, f"fan deck {half(table, 1).fan().hex()}", NOT_DUE)
    table.post(0, fan)
    refuses(table, 0, fan, NOT_DUE)


def test_only_the_picker_picks_and_only_once_and_after_the_fan():
    table, fan = at(0, "fan")
    pick = f"pick deck {half(table, 1).pick().hex()}"
    refuses(table, 1, pick, NOT_DUE)
    table.post(0, fan)
    refuses(table, 0, pick, NOT_DUE)
    table.post(1, pick)
    refuses(table, 1, pick, NOT_DUE)


@pytest.mark.parametrize("line", ["fan {} 00", "pick {} 00", "vouch {} 0 00", "ring {}#0 00"])
@pytest.mark.parametrize("pile", ["level-1", "nothing"])
def test_a_step_must_name_a_deck(line, pile):
    refuses(dealt("splendor-duel"), 0, line.format(pile), "names no deck")


def test_a_fan_with_a_changed_tag_does_not_add_up():
    table, fan = at(0, "fan")
    refuses(table, 0, with_values(fan, setting(1, lambda values: plus(values[1], X[0]))), "do not add up")


def test_a_fan_with_equal_tags_is_refused_although_it_adds_up():
    table, fan = at(0, "fan")

    def double(values):
        values[2], values[3] = values[1], plus(plus(values[2], values[3]), negated(values[1]))

    refuses(table, 0, with_values(fan, double), "the same tag")


def test_a_fan_with_tags_outside_the_group_is_refused_although_it_adds_up():
    table, fan = at(0, "fan")

    def twist(values):
        values[1:3] = [plus(tag, OF_ORDER_TWO) for tag in values[1:3]]

    refuses(table, 0, with_values(fan, twist), BAD_POINT)
    refuses(table, 0, with_values(fan, setting(0, lambda _: IDENTITY)), BAD_POINT)


def test_a_fan_is_proved_with_its_own_key():
    table, fan = at(0, "fan")
    refuses(table, 0, with_values(fan, setting(0, lambda _: times_base(num(b"k" * 64)))), BAD_PROOF)


@pytest.mark.parametrize(("seat", "step"), [(0, "fan"), (1, "pick")])
def test_a_fan_or_a_pick_of_another_size_is_refused(seat, step):
    table, text = at(seat, step)
    for changed in (text[:-64], text[:-2], text + X[0].hex()):
        refuses(table, seat, changed, "should have")


def test_a_fan_copied_from_the_other_seats_deck_is_refused():
    table = new_table("dream-duel")
    fan = pay(table, (0, "fan"))
    table.post(0, fan)
    refuses(table, 1, fan.replace("deck-0", "deck-1"), BAD_PROOF)


def test_a_fan_copied_from_another_match_is_refused():
    table, _ = at(0, "fan")
    refuses(table, 0, pay(new_table(secrets=[b"a" * 32, b"c" * 32]), (0, "fan")), BAD_PROOF)


@pytest.mark.parametrize("point", [IDENTITY, plus(X[0], OF_ORDER_TWO)], ids=["identity", "twisted"])
def test_a_pick_holds_only_points_of_the_group(point):
    table, pick = at(1, "pick")
    refuses(table, 1, with_values(pick, setting(-1, lambda _: point)), BAD_POINT)


def test_a_share_is_refused_unless_the_game_has_called_for_it():
    table, owed = at(1, "share")
    for seat, handle in ((0, "deck#0"), (0, "deck#1"), (1, "deck#1")):
        refuses(table, seat, share(table, seat, handle), NOT_DUE)
    refuses(table, 1, owed.replace("deck#0", "deck#9"), NOT_DUE)
    refuses(table, 1, f"{owed}\n{share(table, 1, 'deck#1')}", NOT_DUE)
    table.post(1, owed)
    refuses(table, 1, owed, NOT_DUE)


def test_a_post_has_each_share_once():
    table = dealt()
    owed = play(table, "turn", until=(0, "share"))
    refuses(table, 0, f"{owed}\n{owed}", NOT_DUE)


def test_one_bad_share_undoes_the_good_ones_before_it():
    table = new_table("dream-duel")
    owed = pay(table, (1, "share"))
    refuses(table, 1, with_values(owed, setting(0, lambda _: num(b"b" * 64))), "no position")
    table.post(1, owed)


def test_a_pickers_share_is_its_blind_in_one_spelling():
    table, owed = at(1, "share")
    refuses(table, 1, with_values(owed, setting(0, lambda _: half(table, 1).blind(1))), "no position")
    refuses(table, 1, with_values(owed, setting(0, lambda values: unreduced(values[0]))), "not reduced")
    refuses(table, 1, with_values(owed, setting(0, lambda _: bytes(32))), "is zero")


def test_a_position_beyond_the_deck_cannot_be_shared():
    table = with_pick(SIZE)
    refuses(table, 1, table.owed_text(1), "no position")


def test_a_repeated_position_cannot_be_shared():
    table = with_pick(2, 2)
    pay(table)
    refuses(table, 1, play(table, "draw", until=(1, "share")), "used already")


def test_a_card_for_all_waits_for_the_pickers_share_so_that_it_is_no_copy_of_the_holders():
    table = with_pick(2, 2)
    pay(table)
    table.post(0, "move turn")
    assert table.referee.duties(0) == []
    refuses(table, 0, share(table, 0, "deck#1"), NOT_DUE)
    refuses(table, 1, table.owed_text(1), "used already")


def test_a_holders_share_is_proved_with_its_key_for_that_slot():
    table = dealt()
    owed = play(table, "turn", until=(0, "share"))
    blind, holder, picker = half(table, 1).blind(1), half(table, 0), half(table, 1)
    other_card = times(blind, table.referee.ledger.decks["deck"].fan[32:64])
    point = times(blind, X[picker.order[1]])
    assert holder.order[0] != picker.order[1]
    forged = prove_key(table.secrets[0].derive, context(table), num(b"k" * 64), point)
    refuses(table, 0, with_values(owed, setting(0, lambda _: other_card)), BAD_PROOF)
    refuses(table, 0, f"share deck#1 {forged.hex()}", BAD_PROOF)
    refuses(table, 0, share(table, 0, "deck#2").replace("deck#2", "deck#1"), BAD_PROOF)


def test_a_holders_share_has_one_spelling():
    table = dealt()
    owed = play(table, "turn", until=(0, "share"))
    refuses(table, 0, with_values(owed, setting(0, lambda values: plus(values[0], OF_ORDER_TWO))), BAD_POINT)
    for index in (1, 2):
        for bad in (lambda values, i=index: unreduced(values[i]), lambda _: bytes(32)):
            refuses(table, 0, with_values(owed, setting(index, bad)), "zero, or is not reduced")


def test_a_vouch_is_taken_once_from_the_holder_when_the_picker_is_given_a_card():
    table = dealt()
    vouch = f"vouch deck 0 {half(table, 0).vouch(0).hex()}"
    refuses(table, 0, vouch, NOT_DUE)
    assert play(table, "wait", "draw", until=(0, "vouch")) == vouch
    refuses(table, 1, vouch, NOT_DUE)
    refuses(table, 0, vouch.replace("deck 0", f"deck {SIZE}"), NOT_DUE)
    table.post(0, vouch)
    refuses(table, 0, vouch, NOT_DUE)


def test_a_vouch_is_for_one_tag_of_one_match_over_every_position():
    table = dealt()
    vouch = play(table, "wait", "draw", until=(0, "vouch"))
    elsewhere = table.secrets[0].deck(bytes(32), "deck", SIZE).vouch(0)
    refuses(table, 0, vouch.replace("deck 0", "deck 1"), BAD_RING)
    refuses(table, 0, f"vouch deck 0 {elsewhere.hex()}", BAD_RING)
    refuses(table, 0, vouch[:-64], "should have")
    refuses(table, 0, with_values(vouch, setting(1, lambda values: unreduced(values[1]))), "not reduced")


def test_a_spoiled_deck_cannot_get_past_the_vouches():
    table = with_spoiled_tags(4, 5)
    play(table, "wait", "draw", until=(0, "vouch"))
    refused = []
    for card in range(SIZE):
        try:
            table.post(0, f"vouch deck {card} {half(table, 0).vouch(card).hex()}")
        except BadPost:
            refused.append(f"vouch deck {card}")
    table.post(1, table.owed_text(1))
    assert len(refused) == 2
    assert table.referee.duties(0) == refused
    refuses(table, 0, share(table, 0, "deck#1"), NOT_DUE)
    assert table.faces(1) == {}


def vouch_for_all(table):
    while (text := table.owed_text(0)) and text.startswith("vouch"):
        table.post(0, text)


def test_a_picker_that_copies_the_holders_card_gets_no_share():
    table = with_pick(2, 2)
    pay(table)
    play(table, "wait")
    table.post(1, "move draw")
    vouch_for_all(table)
    assert table.referee.duties(0) == []
    refuses(table, 0, share(table, 0, "deck#1"), NOT_DUE)
    refuses(table, 1, ring_for(table, 1, 2, range(SIZE)), "should have")
    refuses(table, 1, ring_for(table, 1, 2, range(SIZE - 1)), BAD_RING)
    refuses(table, 1, ring_for(table, 1, 3, [0, 1, 3, 4, 5]), BAD_RING)


def test_a_picker_that_gives_the_holder_a_copy_of_its_own_card_cannot_play_on():
    table = with_pick(0, 2, 2)
    pay(table)
    play(table, "wait")
    table.post(1, "move draw")
    table.post(1, ring_for(table, 1, 2, range(1, SIZE)))
    pay(table)
    table.post(0, "move draw")
    table.post(1, table.owed_text(1))
    assert table.faces(0)["deck#2"] == table.faces(1)["deck#1"]
    assert table.referee.duties(1) == ["ring deck#1"]
    refuses(table, 1, ring_for(table, 1, 2, range(2, SIZE)), BAD_RING)
    refuses(table, 1, "move wait", "while a duty is owed")


def test_a_pickers_card_waits_for_the_shares_that_the_picker_owes():
    table = with_pick(0, 2, 2)
    pay(table)
    table.post(0, "move deal")
    vouch_for_all(table)
    assert table.referee.duties(1) == ["share deck#1"]
    table.post(1, ring_for(table, 2, 2, range(1, SIZE)))
    assert table.referee.duties(0) == []
    table.post(1, table.owed_text(1))
    assert (table.referee.duties(0), table.referee.duties(1)) == ([], ["ring deck#2"])


def test_a_ring_is_taken_once_from_the_picker_for_a_card_in_its_hand():
    table = dealt()
    ring = play(table, "wait", "draw", until=(1, "ring"))
    unused = table.referee.ledger.decks["deck"].unused
    refuses(table, 0, ring, NOT_DUE)
    refuses(table, 1, f"ring deck#2 {half(table, 1).ring(2, unused).hex()}", NOT_DUE)
    refuses(table, 1, f"ring deck#1 {half(table, 1).ring(2, unused).hex()}", BAD_RING)
    table.post(1, ring)
    refuses(table, 1, ring, NOT_DUE)


def test_a_ring_is_refused_before_the_pick():
    table = new_table("seven-wonders-duel", draft="pass")
    pay(table, (1, "pick"))
    deck = table.referee.ledger.decks["wonders"]
    handle = next(handle for handle, slot in deck.slots.items() if slot.owner == 1)
    refuses(table, 1, f"ring {handle} 00", NOT_DUE)


def test_a_ring_over_no_position_does_not_hold():
    with pytest.raises(BadPost, match=BAD_RING):
        check_ring(context_of(bytes(32), "deck"), X[0], [], num(b"e" * 64))


@pytest.mark.parametrize("how", ["play", "turn", "lend"])
def test_a_spoiled_tag_ends_the_match_against_the_holder(how):
    table = with_spoiled_tags(0, 1)
    before = table.referee.position
    play(table, f"play {table.faces(0)['deck#0']}" if how == "play" else how)
    assert table.referee.outcome == {"winner": 1, "reason": "spoiled-deck", "scores": [0, 0]}
    assert (table.referee.position, table.referee.ledger.faces) == (before, {})


def test_a_spoiled_tag_does_not_let_an_unchecked_share_in_behind_it():
    table = with_spoiled_tags(0, 5)
    play(table, "draw", "wait")
    first, move = table.text_for(0, f"play {table.faces(0)['deck#0']}").splitlines()
    refuses(table, 0, f"{first}\nshare deck#1 {'00' * 96}\n{move}", BAD_POINT)


def test_a_spoiled_tag_cannot_change_an_outcome():
    table = with_spoiled_tags(0, 1)
    table.post(1, "resign")
    refuses(table, 0, table.owed_text(0), "shows no card")


@pytest.mark.parametrize("cards", [[f"card-{number}" for number in range(len(X) + 1)], ["other#0"]])
def test_a_game_cannot_give_a_card_from_a_pile_that_no_deck_could_hold(cards):
    shuffle = SealedShuffle(Ledger(bytes(32)))
    with pytest.raises(ValueError, match="only from a pile of up to 48 cards"):
        shuffle.give(0, shuffle.hide("pile", cards)[:1])


def test_a_game_cannot_give_a_pile_a_name_that_no_post_could_hold():
    with pytest.raises(ValueError, match="may have only a-z"):
        SealedShuffle(Ledger(bytes(32))).hide("My pile", CARDS)
