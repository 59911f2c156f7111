"""Real browsers agree to compression, and inflate the blocks that we write ourselves."""

import asyncio

import pytest

from duelhall_client.library import Session
from tests.support.staging import stage

NOTE_EXTENSIONS = """
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("open", () => (window.agreed = this.extensions));
  }
};
"""


@pytest.mark.long
@pytest.mark.parametrize("kind", ["chromium", "firefox"])
async def test_a_match_is_played_with_compression(browse, redis, server, kind):
    ana, bea = await stage(redis, server, "dream-duel", names=('Zoë "Z"', "B"))
    tab = await browse(kind=kind, size="laptop")
    await tab.page.add_init_script(NOTE_EXTENSIONS)
    await tab.take_seat(server, bea)
    assert (await tab.page.evaluate("agreed")).startswith("permessage-deflate")
    sockets = await tab.page.evaluate("received.sockets")

    async with Session(ana) as session:

        async def play():
            async for prompt in session.turns():
                # Chat is not compressed, so the two kinds of message alternate.
                if prompt["id"] < 4:
                    await session.say("gate")
                await session.act(prompt["actions"][0])

        await asyncio.gather(play(), tab.play_to_the_end())
        state = await tab.state("state.outcome")
        assert [state[key] for key in ("outcome", "players", "pledges")] == [
            session.state[key] for key in ("outcome", "players", "pledges")
        ]
    assert await tab.page.evaluate("received.sockets") == sockets
