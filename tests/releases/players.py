"""Players on today's library that move when the test says so, and keep all that they are told."""

import asyncio
import random

from duelhall_client.library import Session
from tests.support.processes import PATIENCE


class Player:
    def __init__(self, session):
        self.session = session
        self.sent = []
        self._updates = []
        self._has_news = asyncio.Event()
        self._listener = asyncio.create_task(self._listen())

    @classmethod
    async def sit(cls, ticket):
        return cls(await Session(ticket).__aenter__())

    async def leave(self):
        await self.session.close()
        await self._listener

    async def _listen(self):
        async for update in self.session.updates():
            self._updates.append(update)
            self._has_news.set()

    def updates_of(self, kind):
        return [update for update in self._updates if update["type"] == kind]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._has_news.clear()
                await self._has_news.wait()

    async def reach(self, version):
        await self.until(lambda: self.session.state["version"] >= version)

    def reconnection(self):
        """Call it before the link drops, with no move on its way. Await the result for the next state."""
        states = len(self.updates_of("state"))
        return self.until(lambda: len(self.updates_of("state")) > states)

    async def move(self):
        self.sent.append(choose(self.session.prompt["actions"]))
        async with asyncio.timeout(PATIENCE):
            await self.session.act(self.sent[-1])


def choose(actions):
    """A verb first, or Splendor Duel's many ways to take tokens would crowd out buying."""
    verb = random.choice(list({action.split()[0] for action in actions}))
    return random.choice([action for action in actions if action.split()[0] == verb])


async def play(*players, moves=None):
    """Make that many moves, or finish the match. A seat that is not among the players moves by itself."""
    made = 0
    while (mover := await _next_mover(players)) and made != moves:
        await mover.move()
        made += 1
    assert moves is None or mover, "The match ended too soon"


async def _next_mover(players):
    """Wait until all have the same state and one of them can move. None means that the match is over."""
    first = players[0]
    await first.until(lambda: first.session.state["status"] != "waiting")
    if len(players) == 1:
        await first.until(lambda: first.session.prompt or first.session.state["outcome"])
    version = max(player.session.state["version"] for player in players)
    for player in players:
        await player.reach(version)
    return next((player for player in players if player.session.prompt), None)
