import pytest

from duelhall_client.boards.board import board_for
from duelhall_protocol.seats import SEATS
from tests.support.games import GAMES
from tests.support.scenes import scenes


@pytest.mark.parametrize("board_name", ["its own", "generic"])
@pytest.mark.parametrize("game", GAMES)
def test_any_listed_action_can_be_made_the_proposal(game, board_name):
    for scene in scenes(game, range(2), viewers=SEATS):
        board = board_for(game if board_name == "its own" else "unknown", scene)
        for action in scene.actions:
            board.reset()
            board.select(action)
            assert board.proposal().action == action
