"""Library sessions in a sealed match."""

import asyncio
from contextlib import asynccontextmanager

from duelhall_client.library import Sealing, Session, Ticket
from duelhall_server.referee import referee_for
from tests.support.processes import until


def checked(ticket, journal=None, **options):
    return Session(ticket, sealing=Sealing(referee_for, journal), **options)


@asynccontextmanager
async def sealed_pair(address, game="dream-duel", *, folder=None, guests_address=None, **settings):
    """Two checked sessions, once the cards are dealt. With a `folder`, their journals are files in it."""
    ticket = Ticket.to_create(address, game, name="Ana", sealed="require", **settings)
    async with checked(ticket, folder and folder / "ana.sealed") as ana:
        ticket = Ticket.to_join(
            f"{guests_address or address}/{ana.ticket.room}", name="Ben", sealed="require"
        )
        async with checked(ticket, folder and folder / "ben.sealed") as ben:
            await settled(ana, ben)
            yield ana, ben


async def settled(*sessions):
    """Wait until all have the same posts, with the cards dealt and no duty owed."""

    def is_settled():
        seals = [session.state.get("seal") for session in sessions]
        if not all(seals) or any(seal["owing"] for seal in seals):
            return False
        matches = [session.sealing.match for session in sessions]
        is_level = len({len(match.transcript.posts) for match in matches}) == 1
        return is_level and not any(session.pending for session in sessions)

    await until(is_settled, "every duty to be paid")


async def step(*sessions, choose=lambda actions: actions[0]):
    """Let the first that has a prompt move, and return it."""
    mover = next(session for session in sessions if session.prompt)
    await mover.act(choose(mover.prompt["actions"]))
    await settled(*sessions)
    return mover


async def play_out(rng, *sessions):
    async def play(session):
        async for prompt in session.turns():
            await session.act(rng.choice(prompt["actions"]))

    await asyncio.gather(*map(play, sessions))
