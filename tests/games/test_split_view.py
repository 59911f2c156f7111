"""A view in two parts is built once for all viewers, and is checked as they are sent it."""

from dataclasses import replace

import pytest

from duelhall_protocol.codecs import pack
from duelhall_protocol.seats import VIEWERS
from duelhall_server.games.chance import ScriptedShuffle
from duelhall_server.games.dream_duel import GAME
from duelhall_server.games.position import Position
from duelhall_server.kit import Leak, check_positions, random_match
from tests.games.dream_duel.hidden import scramble
from tests.support.games import VARIANTS


def with_parts(**parts):
    return replace(GAME, view=replace(GAME.view, **parts))


def test_the_public_part_is_built_once_for_all_viewers():
    built = []
    game = with_parts(public=lambda state: built.append(state) or GAME.view.public(state))
    position, _ = Position.deal(game, {}, ScriptedShuffle({}))
    assert [position.view(viewer)["hand"] is None for viewer in VIEWERS] == [False, False, True]
    assert len(built) == 1


@pytest.mark.parametrize(("game", "options"), VARIANTS.values(), ids=VARIANTS)
def test_a_view_is_the_same_whoever_was_shown_theirs_before(game, options):
    for moment in random_match(game, 3, options=options):
        alone = {viewer: pack(game.view(moment.state, viewer)) for viewer in VIEWERS}
        for order in (VIEWERS, VIEWERS[::-1]):
            position = Position.unpack(game, moment.position.packed)
            views = {viewer: position.view(viewer) for viewer in order}
            assert {viewer: pack(view) for viewer, view in views.items()} == alone


LEAKY = {
    "public": with_parts(
        public=lambda state: GAME.view.public(state) | {"planted": state["players"][0]["hand"]}
    ),
    "private": with_parts(private=lambda state, seat: {"planted": state["players"][1 - seat]["hand"]}),
}


@pytest.mark.parametrize("leaky", LEAKY.values(), ids=LEAKY)
def test_a_secret_in_either_part_is_caught(leaky):
    with pytest.raises(Leak, match=r"frame\.view\.planted"):
        check_positions(leaky, scramble=scramble)
