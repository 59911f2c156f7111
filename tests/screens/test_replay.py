import pytest

from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.screens.study.replay import ReplayScreen
from duelhall_protocol.records import parse_record
from duelhall_server.kit import random_match
from duelhall_server.records import replay
from tests.support.games import GAMES, part
from tests.support.screens import showing


def cursor_of(game):
    *_, end = random_match(game, 4, style=part(game, "census").style)
    fields = {"format": 1, "game": game.id, "players": ["Ana", "Ben"], **vars(end.story)}
    played = replay(parse_record(fields))
    return ReplayCursor(played.seated, played.state, last=len(played.steps) - 1, moves=len(end.story.moves))


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_stepping(game, picture):
    cursor = cursor_of(game)
    async with showing(lambda: ReplayScreen(cursor)) as screen:
        deal = screen.text
        await screen.press("pagedown", "pagedown")
        spectators = screen.text
        assert "Move 20 of" in spectators
        await screen.press("right", "left")
        assert screen.text == spectators
        await screen.press("e")
        assert screen.text == picture
        await screen.press("end", "enter")
        assert "Scoresheet" in screen.text
        await screen.press("escape", "e", "e", "home", "left")
        assert screen.text == deal
