"""The referee refuses a post that is unsigned, out of place, or not what its seat is bound to."""

from dataclasses import replace

import pytest

from duelhall_protocol.sealed.player import Choice
from duelhall_protocol.sealed.transcript import Post, first_head, lock_hash, next_head
from duelhall_protocol.seats import SEATS
from duelhall_server.referee import referee_for
from tests.support.cheating import (
    SMALL_GAME,
    dealt,
    new_table,
    pay,
    play,
    play_until,
    refuses,
    refuses_post,
    share,
)

HASH = "11" * 32
UNSIGNED = "not signed by its seat"
EXACTLY = "exactly the hidden cards"


@pytest.fixture
def called():
    """Dream Duel, with both seats yet to lock."""
    table = dealt("dream-duel")
    play(table, "call age")
    return table


def lock(table, seat, action):
    """Lock anything, legal or not. Return the `open`, without shares."""
    player = table.players[seat]
    salt, choice = table.secrets[seat].salt(player.locks_made), Choice(action, [])
    table.post(seat, player.lock(choice))
    table.locks[seat].append(choice)
    return f"open {salt.hex()} {action}"


def lock_first(table, seat):
    table.post(seat, table.text_for(seat, next(iter(table.choices(seat)))))


def test_a_post_must_be_signed_by_its_own_seat():
    table = dealt()
    head = next_head(table.referee.ledger.head, 0, "resign")
    for signature in (table.secrets[1].sign(head), table.players[1].sign("resign").signature, "0" * 128, ""):
        refuses_post(table, Post(0, "resign", signature), UNSIGNED)


def test_a_signature_is_for_one_text():
    table = dealt()
    refuses_post(table, table.players[0].sign("move wait")._replace(text="resign"), UNSIGNED)


def test_a_signature_is_for_one_place():
    table = dealt()
    early = table.players[0].sign("move wait")
    play(table, "wait", "wait")
    assert early in table.posts
    refuses_post(table, early, UNSIGNED)


def test_a_hello_is_signed_with_the_key_that_it_gives():
    table = new_table()
    refuses(table, 1, table.owed_text(0), UNSIGNED)


def test_a_hello_cannot_be_copied_to_the_other_seat():
    table = new_table()
    refuses_post(table, table.players[0].sign(table.owed_text(0))._replace(seat=1), UNSIGNED)


def test_a_post_is_for_one_game_with_its_rules_and_options():
    settings = [("a", 1, {"x": "1"}), ("b", 1, {"x": "1"}), ("a", 2, {"x": "1"}), ("a", 1, {"x": "2"})]
    assert len({first_head(*each) for each in settings}) == len(settings)
    other = new_table("seven-wonders-duel", draft="pass")
    refuses_post(new_table("seven-wonders-duel"), other.players[0].sign(other.owed_text(0)), UNSIGNED)


def test_a_seat_says_hello_first_and_once():
    table = new_table()
    hello = table.owed_text(0)
    refuses(table, 0, "resign", "first post is its `hello`")
    table.post(0, hello)
    refuses(table, 0, hello, "first post is its `hello`")


@pytest.mark.parametrize(
    "settings", [("chess", {}), ("dream-duel", {"x": "y"}), ("dream-duel", {}, 99), ("dream-duel", {}, 0)]
)
def test_there_is_no_referee_for_rules_that_this_installation_lacks(settings):
    assert referee_for(*settings) is None


def test_there_is_no_referee_for_a_game_that_cannot_be_sealed(monkeypatch):
    monkeypatch.setattr(
        "duelhall_server.referee.referee.find_game", lambda _: replace(SMALL_GAME, sealable=False)
    )
    assert referee_for("small", {}) is None


def test_a_link_is_refused_until_it_is_due():
    table = new_table()
    table.post(0, table.owed_text(0))
    secret = table.secrets[0]
    refuses(table, 0, f"link {secret.link(0).hex()} {secret.link_hash(1).hex()}", "No `link` is due")
    pay(table)
    refuses(table, 0, f"link {secret.link(1).hex()} {secret.link_hash(2).hex()}", "No `link` is due")


def test_a_seat_has_one_link_in_a_toss():
    table = new_table()
    table.post(0, pay(table, (0, "link")))
    refuses(table, 0, f"link {table.secrets[0].link(1).hex()} {HASH}", "No `link` is due")


def test_a_link_cannot_be_changed_after_the_others_is_seen():
    table = new_table()
    table.post(0, pay(table, (0, "link")))
    refuses(table, 1, f"link {HASH} {HASH}", "does not match the hash")


def test_a_later_toss_needs_new_links_and_cannot_be_foreseen():
    table = dealt("splendor-duel")
    reserve = next(each for each in table.choices(table.referee.waiting_for[0]) if "reserve" in each)
    before, code = table.referee.position, table.referee.code
    play(table, reserve, until=(0, "link"))
    assert table.referee.position == before
    refuses(table, 0, f"link {table.secrets[0].link(0).hex()} {HASH}", "does not match the hash")
    table.post(0, table.owed_text(0))
    assert table.referee.position == before
    table.post(1, table.owed_text(1))
    assert (table.referee.position != before, table.referee.code) == (True, code)


@pytest.mark.parametrize("changed", SEATS)
def test_the_coin_depends_on_each_seats_link(changed):
    def pyramid(secret):
        table = new_table("splendor-duel", [secret if seat == changed else b"c" * 32 for seat in SEATS])
        pay(table)
        return table.referee.view(None)

    assert pyramid(b"a" * 32) != pyramid(b"b" * 32)


def test_nobody_moves_or_offers_while_a_duty_is_owed():
    table = dealt()
    before = table.referee.position
    play(table, "draw", until=(1, "share"))
    assert table.referee.position == before
    for seat in SEATS:
        assert table.referee.prompt(seat) is None
        refuses(table, seat, "move wait", "while a duty is owed")
        refuses(table, seat, f"lock {HASH}", "while a duty is owed")
        refuses(table, seat, "offer draw", "only while no duty is owed")


def test_a_move_out_of_turn_is_refused():
    refuses(dealt(), 1, "move wait", "not this seat's move")


@pytest.mark.parametrize("action", ["fly", "Wait", "wait now", "play deck#0"])
def test_a_move_that_is_not_listed_is_refused(action):
    refuses(dealt(), 0, f"move {action}", r"not legal\.")


def test_an_open_move_cannot_be_locked():
    refuses(dealt(), 0, f"lock {HASH}", "secret choice is posted as a `lock`")


def test_a_secret_choice_cannot_be_made_openly(called):
    choice = next(iter(called.choices(0).values()))
    refuses(called, 0, called.players[0].move(called.referee.seal(0), choice), "posted as a `lock`")


def test_a_seat_cannot_lock_a_second_time(called):
    lock_first(called, 0)
    refuses(called, 0, f"lock {HASH}", "not this seat's move")


def test_no_lock_is_opened_until_all_are_made(called):
    opening = lock(called, 0, "lock harbour")
    assert called.referee.owing == []
    refuses(called, 0, opening, "No `open` is due")
    refuses(called, 1, opening, "No `open` is due")


def test_a_lock_is_opened_once(called):
    for seat in SEATS:
        lock_first(called, seat)
    opening = called.owed_text(0)
    called.post(0, opening)
    refuses(called, 0, opening.splitlines()[-1], "No `open` is due")


def test_nothing_is_played_until_every_lock_is_open(called):
    for seat in SEATS:
        lock_first(called, seat)
    assert called.post(0, called.owed_text(0)).moves == []
    called.post(1, called.owed_text(1))
    assert [seat for seat, _ in called.referee.ledger.pending] == [0, 1]


def test_a_lock_cannot_be_changed_after_the_others_is_opened(called):
    *_, better = called.choices(1).values()
    for seat in SEATS:
        lock_first(called, seat)
    called.post(0, called.owed_text(0))
    honest, salt = called.owed_text(1), called.secrets[1].salt(0).hex()
    refuses(called, 1, called.players[1].next_text(called.referee.seal(1), [better]), "do not open")
    refuses(called, 1, honest.replace(salt, HASH), "do not open")
    called.post(1, honest)


@pytest.mark.parametrize("source", ["seat", "match"])
def test_a_lock_copied_from_elsewhere_cannot_be_opened(called, source):
    choice = next(iter(called.choices(1).values()))
    match, seat = (called.referee.ledger.match, 0) if source == "seat" else (bytes(32), 1)
    lock_first(called, 0)
    called.locks[1].append(choice)
    called.post(1, f"lock {lock_hash(match, seat, called.secrets[1].salt(0), choice.action).hex()}")
    refuses(called, 1, called.owed_text(1), "do not open")


@pytest.mark.parametrize("action", ["call age", "lock gate spark", "lock harbour spark", "lock deck-1#0"])
def test_an_opened_action_must_be_legal(called, action):
    lock_first(called, 0)
    refuses(called, 1, lock(called, 1, action), r"not legal\.")


def test_a_card_cannot_be_kept_by_its_handle():
    table = dealt("seven-wonders-duel", draft="pass")
    lock_first(table, 0)
    opening = lock(table, 1, f"draft {table.referee.seal(1)['yours'][0]}")
    refuses(table, 1, opening, r"not legal\.")


def test_a_seats_two_locks_cannot_keep_one_card_twice():
    table = dealt("seven-wonders-duel", draft="pass")
    play_until(table, lambda: table.referee.position.state["draft"]["round"] == 2)
    action = next(iter(table.choices(1)))
    first, second = lock(table, 1, action), lock(table, 1, action)
    lock_first(table, 0)
    assert table.referee.owing == []
    lock_first(table, 0)
    refuses(table, 1, second, "do not open")
    table.post(1, first)
    refuses(table, 1, second, r"not legal\.")


def test_a_card_that_is_not_in_the_hand_cannot_be_played(called):
    missing = next(
        card
        for card in called.referee.seated("", 1)["catalogue"]["places"]
        if card not in called.faces(1).values()
    )
    lock_first(called, 0)
    opening = lock(called, 1, f"lock {missing}")
    refuses(called, 1, opening, EXACTLY)
    for handle in called.referee.seal(1)["yours"]:
        refuses(called, 1, f"{share(called, 1, handle)}\n{opening}", EXACTLY)


def test_a_twin_needs_two_cards(called):
    def has_one_twin():
        return "lock keeps" in called.choices(1) and "lock keeps spark" not in called.choices(1)

    play_until(called, lambda: has_one_twin() and called.choices(0))
    assert called.referee.position.state["players"][1]["sparks"]
    one = share(called, 1, called.choices(1)["lock keeps"].handles[0])
    lock_first(called, 0)
    opening = lock(called, 1, "lock keeps spark")
    refuses(called, 1, f"{one}\n{opening}", EXACTLY)
    refuses(called, 1, f"{one}\n{one}\n{opening}", "not of a card in this seat's hand")


def test_an_action_comes_with_the_shares_that_it_needs_and_no_others():
    table = dealt()
    play(table, "draw", "wait")
    oldest, newer = (share(table, 0, handle) for handle in ("deck#0", "deck#1"))
    move = f"move play {table.faces(0)['deck#0']}"
    refuses(table, 0, move, EXACTLY)
    refuses(table, 0, f"{newer}\n{move}", EXACTLY)
    refuses(table, 0, f"{oldest}\n{newer}\n{move}", EXACTLY)
    refuses(table, 0, f"{oldest}\nmove wait", EXACTLY)
    table.post(0, f"{oldest}\n{move}")


def test_an_action_cannot_come_with_a_card_from_outside_the_hand():
    table = dealt()
    play(table, "wait", "draw")
    move = f"move play {table.faces(1)['deck#1']}"
    for handle in ("deck#1", "deck#5"):
        refuses(table, 0, f"{share(table, 0, handle)}\n{move}", "not of a card in this seat's hand")


def test_an_action_must_be_legal_with_the_very_cards_that_are_shown():
    table = dealt()
    play(table, "draw", "wait")
    text = f"{share(table, 0, 'deck#1')}\nmove play {table.faces(0)['deck#1']}"
    refuses(table, 0, text, "not legal with those cards")


def test_a_half_valid_post_changes_nothing():
    table = dealt()
    play(table, "wait")
    play(table, "draw", "wait")
    table.post(0, "offer draw")
    honest = table.text_for(1, f"play {table.faces(1)['deck#1']}")
    refuses(table, 1, honest.rpartition("play")[0] + "wait", EXACTLY)
    assert (table.referee.draw_offer, table.referee.seal(1)["yours"]) == (0, ["deck#1"])
    table.post(1, honest)


def test_under_its_own_offer_a_seat_may_only_withdraw_or_resign():
    table = dealt()
    table.post(0, "offer draw")
    for text in ("move wait", "offer draw", "abort", share(table, 0, "deck#0")):
        refuses(table, 0, text, "While its offer stands")
    for text in ("withdraw", "resign"):
        table.referee.accept(table.players[0].sign(text))


def test_a_seat_makes_one_offer_between_two_moves(called):
    for text in ("offer draw", "withdraw"):
        called.post(0, text)
    refuses(called, 0, "offer draw", "one offer between two moves")
    assert called.players[0].has_offered
    lock(called, 1, "lock gate")
    assert not called.players[0].has_offered
    for seat, text in ((0, "offer draw"), (0, "withdraw"), (1, "offer draw"), (0, "offer draw")):
        called.post(seat, text)
    assert called.referee.outcome["reason"] == "agreed"


def test_only_the_seat_that_made_an_offer_withdraws_it():
    table = dealt()
    refuses(table, 0, "withdraw", "no offer to withdraw")
    table.post(0, "offer draw")
    refuses(table, 1, "withdraw", "no offer to withdraw")


@pytest.mark.parametrize("answer", [(1, "withdraw"), (0, "move wait")], ids=["withdrawn", "declined"])
def test_an_offer_that_has_lapsed_cannot_be_accepted(answer):
    table = dealt()
    table.post(1, "offer draw")
    table.post(*answer)
    table.post(0, "offer draw")
    assert (table.referee.outcome, table.referee.draw_offer) == (None, 0)


def test_a_match_cannot_be_aborted_once_the_other_seat_has_chosen(called):
    caller = called.referee.position.state["caller"]
    refuses(called, 1 - caller, "abort", "can no longer be aborted")
    assert called.referee.accept(called.players[caller].sign("abort")).referee.outcome["reason"] == "aborted"
    lock_first(called, 1 - caller)
    refuses(called, caller, "abort", "can no longer be aborted")


def test_after_the_end_nothing_is_owed():
    table = dealt()
    owed = play(table, "draw", until=(1, "share"))
    table.post(0, "resign")
    assert (table.referee.owing, table.referee.waiting_for) == ([], [])
    refuses(table, 1, owed, "not of a card in this seat's hand")


def test_a_card_that_is_being_turned_up_is_in_no_hand():
    table = dealt()
    owed = play(table, "turn", until=(0, "share"))
    table.post(1, "resign")
    refuses(table, 0, owed, "not of a card in this seat's hand")


def test_a_card_that_is_still_on_its_way_is_in_no_hand():
    table = dealt()
    play(table, "draw", until=(1, "share"))
    table.post(1, "resign")
    refuses(table, 0, share(table, 0, "deck#1"), "not of a card in this seat's hand")


def test_after_the_end_a_seat_may_only_show_its_own_hand():
    table = dealt()
    table.post(1, "resign")
    assert table.referee.prompt(0) is None
    own = share(table, 0, "deck#0")
    for text in ("resign", "abort", "offer draw", "move wait", f"{own}\nmove wait"):
        refuses(table, 0, text, "The match is over")
    refuses(table, 0, share(table, 0, "deck#1"), "not of a card in this seat's hand")
    table.post(0, own)
    refuses(table, 0, own, "not of a card in this seat's hand")
    assert table.referee.outcome["winner"] == 0
