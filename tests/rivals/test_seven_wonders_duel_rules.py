"""The search has rules of its own, for speed. They must be the referee's."""

from random import Random

from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.position import Position
from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.games.seven_wonders_duel.components import FACES
from duelhall_server.rivals.seven_wonders_duel.masks import BIT, NAME, bits_in, mask_of
from duelhall_server.rivals.seven_wonders_duel.network import result
from duelhall_server.rivals.seven_wonders_duel.notation import move_of, position_of
from duelhall_server.rivals.seven_wonders_duel.position import OVER, PENDING, SEAT, Deal, moves, play, reveal
from duelhall_server.rivals.seven_wonders_duel.scoring import score
from tests.games.seven_wonders_duel.census import style


def facts(position):
    *before, layout, tokens, discard, pending = position
    cards = (layout.age, layout.left, layout.accessible, layout.face_up, layout.unseen)
    return before, cards, tokens, discard, pending


def play_side_by_side(seed):
    """Returns how the match ended, and all that was built."""
    rng, shuffle = Random(seed), SeededShuffle(bytes([seed]))
    choose, (real, _) = style(rng), Position.deal(GAME, {"draft": "rulebook"}, shuffle)
    decks = {age: [BIT[card] for card in deck] for age, deck in enumerate(real.state["decks"], 1)}
    deal = Deal(decks, mask_of(real.state["box"][:3]))
    while real.state["draft"]:
        seat = real.state["turn"]
        real, _ = real.play(seat, rng.choice(real.actions[seat]), shuffle)

    fast = position_of(real.state)
    while not real.outcome:
        fast = reveal(fast, deal)
        seat = fast[SEAT]
        assert facts(fast) == facts(position_of(real.state))
        assert sorted(moves(fast)) == sorted(map(move_of, real.actions[seat]))
        action = choose(seat, real.actions[seat])
        (real, _), fast = real.play(seat, action, shuffle), play(fast, move_of(action))

    seat, own, other, coins, other_coins, lead, *_ = fast
    assert fast[PENDING] & OVER
    assert score(own, other, coins, other_coins, lead) == real.outcome["scores"][seat]
    assert real.outcome["winner"] == (seat if result(fast) > 0 else 1 - seat if result(fast) < 0 else None)
    return real.outcome["reason"], {NAME[item] for item in bits_in(own | other)}


def test_the_search_plays_by_the_referees_rules():
    endings, built = zip(*map(play_side_by_side, range(40)), strict=True)
    assert set(endings) == {"civilian", "military", "science"}
    assert set().union(*built) >= set(FACES)
