"""Plays a match on whichever release's library runs it, and saves the record: bot.py INVITE RECORD"""

import asyncio
import json
import random
import sys
from pathlib import Path

from duelhall_client.library import Session, Ticket


async def play(invite, record):
    async with Session(Ticket.to_join(invite, name="Dicey")) as session:
        await session.say("Beep")
        async for prompt in session.turns():
            await session.act(random.choice(prompt["actions"]))
        Path(record).write_text(json.dumps(await session.record()))


if __name__ == "__main__":
    asyncio.run(play(*sys.argv[1:]))
