"""Players who take a styled sealed match to its end, and start again from their files whenever they must."""

import asyncio
import os
import signal
from contextlib import suppress
from random import Random

from duelhall_client.library import Refusal, Ticket, Unreachable
from duelhall_client.library.files import write_atomically
from duelhall_client.library.sealed.journal import Content, SealedJournal
from duelhall_protocol.errors import ErrorCode
from duelhall_server.games.registry import find_game
from duelhall_server.rooms.seating import code_for
from tests.faults.forked import Fork
from tests.support.processes import until
from tests.support.sealed import checked
from tests.support.sealed_styles import secret_of


class Player:
    def __init__(self, style, ticket, folder):
        self._style, self._rng = style, Random(ticket.name)
        self._journal, self._seat_file = folder / f"{ticket.name}.sealed", folder / f"{ticket.name}.json"
        self._save(ticket)
        game, seat = find_game(style.game), int(ticket.room is not None)
        settings = {
            "game": game.id,
            "rules": game.rules_version,
            "options": game.settle_options(style.options),
        }
        room = ticket.room or code_for(ticket.token, 0)
        SealedJournal.create(self._journal, Content(room=room, seat=seat, secret=secret_of(seat), **settings))

    @property
    def ticket(self):
        return Ticket.model_validate_json(self._seat_file.read_text())

    @property
    def on_disk(self):
        return SealedJournal.open(self._journal).content

    def _save(self, ticket):
        write_atomically(self._seat_file, ticket.model_dump_json())

    async def play(self):
        while True:
            try:
                async with checked(self.ticket, self._journal, save=self._save) as session:
                    return await self._take_turns(session)
            except Refusal as refusal:
                if refusal.code not in (ErrorCode.REPLACED, ErrorCode.UNAVAILABLE):
                    raise
            except Unreachable:
                await asyncio.sleep(0.02)

    async def _take_turns(self, session):
        """Seat 0 offers one draw, which its next move withdraws."""
        async for prompt in session.turns():
            has_offered = any(post.text == "offer draw" for post in session.sealing.match.transcript.posts)
            # A post that is refused stays outstanding, and the session goes on sending it.
            with suppress(Refusal):
                if session.seat == 0 and not (prompt["secret"] or has_offered):
                    await session.offer("draw")
                await session.act(self._style.choose(self._rng, prompt["actions"]))
        await until(lambda: session.is_closed or not session.state["seal"]["yours"], "the last shares")
        if session.is_closed:
            raise session.failure


class ForkedPlayer(Player):
    """Each run is a process of its own, which a test may `kill`."""

    kills = 0

    async def play(self):
        while True:
            process = Fork(target=_play_here, args=(self,))
            await asyncio.to_thread(process.start)
            self.pid = process.pid
            try:
                await until(lambda run=process: run.exitcode is not None, "the player", timeout=170)
            finally:
                process.kill()
                process.join()
            if process.exitcode == 0:
                return
            assert process.exitcode == -signal.SIGKILL
            self.kills += 1

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)


def _play_here(player):
    asyncio.run(Player.play(player))
