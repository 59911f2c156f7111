"""Short matches for the page to review, and waiting for what it draws of them."""

from itertools import islice

from duelhall_server.games.registry import find_game
from duelhall_server.kit import Story, random_match
from tests.support.staging import CODE, shuffle_of, stage


async def resigned_match(redis, server, dial, game, *, moves):
    """Ana resigns after so many random moves. Returns both tickets."""
    *_, last = islice(random_match(find_game(game), 1, shuffle=shuffle_of(1)), moves + 1)
    tickets = await stage(redis, server, game, Story(moves=last.story.moves), seed=1)
    ana = await (await dial(server)).sit("join", room=CODE, token=tickets[0].token)
    await ana.ask("resign")
    await ana.socket.close()
    return tickets


async def opened_review(tab):
    """The server's answer, once the page shows it."""
    await tab.sees("Accuracy")
    return (await tab.received("review"))["review"]


async def at_move(tab, move):
    await tab.page.locator(
        f'.review main[aria-busy="false"] .board[data-version="{move["step"]}"]'
    ).wait_for()
