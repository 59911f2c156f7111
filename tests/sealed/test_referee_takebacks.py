"""The referee undoes only what both seats agree to, and never a share, a duty or a lock."""

from dataclasses import replace
from random import Random

import pytest

from duelhall_protocol.sealed.encoding import BadPost
from duelhall_protocol.seats import VIEWERS
from duelhall_server.kit.sealed_matches import play_on, random_table
from duelhall_server.records import record_of_posts, replay, verify
from tests.support.cheating import SMALL_GAME, dealt, pay, play, refuses
from tests.support.games import VARIANTS, part

ASK = "offer takeback"


@pytest.fixture
def asked():
    """Seat 0 has waited, and asks to take that back. The small game calls no move final by itself."""
    table = dealt()
    play(table, "wait")
    table.post(0, ASK)
    return table


def test_a_takeback_needs_a_move_of_the_askers():
    refuses(dealt(), 0, ASK, "no move that can be taken back")


def test_a_takeback_restores_the_position_and_voids_the_open_prompt():
    table = dealt()
    before = table.referee.position
    play(table, "wait")
    table.post(0, ASK)
    assert table.referee.position != before
    table.post(1, ASK)
    assert (table.referee.position, table.referee.takeback_offer) == (before, None)
    assert (table.referee.prompt(0)["id"], table.referee.answered(1)) == (2, 1)


@pytest.mark.parametrize("action", ["draw", "turn", "lend", "play"])
def test_a_move_that_carried_a_share_or_caused_a_duty_is_final_whatever_the_game_says(action):
    table = dealt()
    play(table, next(each for each in table.choices(0) if each.startswith(action)), "wait")
    refuses(table, 0, ASK, "your last move drew or showed a hidden card")
    table.post(1, ASK)


def test_a_move_that_only_tossed_the_coin_is_final_whatever_the_game_says():
    def toss(state, seat, action, shuffle):
        state["mover"] = shuffle("mover", [0, 1])[0]
        return []

    table = dealt(replace(SMALL_GAME, apply=toss))
    play(table, "wait")
    refuses(table, 0, ASK, "cannot be taken back")


def test_a_move_that_the_game_calls_final_is_so():
    table = dealt(replace(SMALL_GAME, reveals=lambda told: "was rude"))
    play(table, "wait")
    refuses(table, 0, ASK, "your last move was rude")


def test_a_call_cannot_be_taken_back_once_a_lock_is_made():
    table = dealt("dream-duel")
    (caller,) = table.referee.waiting_for
    play(table, "call age")
    table.post(1 - caller, table.text_for(1 - caller, next(iter(table.choices(1 - caller)))))
    refuses(table, caller, ASK, "a lock is final")


@pytest.mark.parametrize("text", [ASK, "decline", "offer draw"])
def test_under_its_own_request_a_seat_can_neither_agree_nor_decline(asked, text):
    refuses(asked, 0, text, "only withdraw it or resign")


@pytest.mark.parametrize("answer", [(1, "decline"), (0, "withdraw"), (1, "offer draw")])
def test_a_request_that_is_gone_cannot_be_agreed_to_or_made_again(asked, answer):
    asked.post(*answer)
    assert asked.referee.takeback_offer is None
    refuses(asked, 0, ASK, "already since the last move")
    refuses(asked, 0, "decline", "no takeback to decline")


def test_a_request_for_a_takeback_replaces_the_opponents_offer_of_a_draw():
    table = dealt()
    play(table, "wait")
    table.post(1, "offer draw")
    table.post(0, ASK)
    assert (table.referee.draw_offer, table.referee.takeback_offer) == (None, (0, 1))


def test_nobody_asks_for_a_takeback_while_a_duty_is_owed():
    table = dealt()
    play(table, "wait")
    table.post(1, table.text_for(1, "draw"))
    refuses(table, 0, ASK, "no duty is owed")


@pytest.mark.parametrize(("game", "options"), VARIANTS.values(), ids=VARIANTS)
def test_a_whole_match_with_takebacks_replays_as_an_ordinary_one(game, options):
    """The replay allows a takeback by the game's word alone, and the referee never needs more than that."""
    rng = Random(3)
    table, reasons = random_table(game, rng, options), set()
    for _ in play_on(table, rng, part(game, "census").style):
        seat = rng.randrange(2)
        if table.referee.waiting_for and not table.referee.owing and rng.random() < 0.5:
            try:
                table.post(seat, ASK)
            except BadPost as refusal:
                reasons.add(str(refusal))
            else:
                table.post(1 - seat, ASK)
    pay(table)
    assert not [reason for reason in reasons if "hidden card" in reason or "was a secret" in reason]
    record = record_of_posts(game.id, game.rules_version, options, ["Ana", "Ben"], table.posts)
    assert (record.format, len(record.takebacks)) == (4, table.referee.ledger.takebacks.count)
    assert "nothing that was undone revealed anything" in " ".join(verify(record))
    played = replay(record)
    for viewer in VIEWERS:
        position = table.referee.position if viewer is None else table.position(viewer)
        assert played.state(len(played.steps) - 1, viewer)["view"] == position.view(viewer)
