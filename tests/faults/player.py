"""A client of our own library that plays at random, and logs what it was shown."""

import asyncio
from contextlib import contextmanager
from dataclasses import dataclass, field

from duelhall_client.library import DuelhallError, Refusal, Session, Spectator, Unreachable
from duelhall_client.library.sealed.journal import Content, SealedJournal
from duelhall_protocol.sealed.lines import is_about_an_offer
from tests.support.sealed import checked

STOP_CLIENT = "a sealed client stops with a post outstanding, and resumes from its journal"
_SLIP_CHANCE, _DECLINE_CHANCE = 0.2, 0.2


@dataclass
class Log:
    moves: list = field(default_factory=list)
    """Each move of its own that was not refused, as (prompt, action)."""
    events: list = field(default_factory=list)
    """All that it was told of anyone's moves."""
    mishaps: list = field(default_factory=list)
    record: dict | None = None
    """The server's."""
    journal: Content | None = None
    """A sealed seat's, as it is on disk at the end."""
    texts_read: set = field(default_factory=set)
    """The text of every post that it sent."""


async def play(ticket, log, rng, *, on_seated, on_move):
    session = await _sit_down(lambda: Session(ticket))
    try:
        on_seated(session.ticket.room)
        await _take_turns(session, log, rng, on_move)
        log.record = await session.record()
    finally:
        await session.close()


async def play_sealed(ticket, log, rng, journal, traps, *, on_seated, on_move):
    saved, is_first_run = [ticket], True
    while log.record is None:
        session = await _sit_down(lambda: checked(saved[-1], journal, save=saved.append))
        turns = asyncio.create_task(_take_turns(session, log, rng, on_move))
        try:
            if is_first_run:
                on_seated(session.ticket.room)
            is_first_run = False
            if session.history[: len(log.events)] != log.events:
                log.mishaps.append("It resumed with another history.")
            log.events = []
            if await _is_left_to_finish(turns, session, traps):
                own = await session.record()
                log.record = await _servers_record(session.ticket) | {"journal": own["journal"]}
        finally:
            turns.cancel()
            await session.close()
    log.journal = SealedJournal.open(journal).content
    journal.unlink()


async def _is_left_to_finish(turns, session, traps):
    while not turns.done():
        if (match := session.sealing.match) and match.outstanding and traps.springs(STOP_CLIENT):
            return False
        await asyncio.wait([turns], timeout=0.01)
    await turns
    return True


async def _servers_record(ticket):
    """A checked client makes its own record, and would never ask."""
    spectator = await _sit_down(lambda: Spectator(f"{ticket.address}/{ticket.room}"))
    try:
        return await spectator.record()
    finally:
        await spectator.close()


async def _take_turns(session, log, rng, on_move):
    async for update in session.updates():
        if update["type"] == "rewound":
            log.mishaps.append("The match went back.")
        if update["type"] == "halted":
            raise DuelhallError(update["reason"])
        if update["type"] == "state":
            log.events += update["events"]
            if update["outcome"]:
                return
        if await _deal_with_a_takeback(session, log, rng):
            continue
        if prompt := session.prompt:
            move = prompt["id"], rng.choice(prompt["actions"])
            # A sealed move binds its seat from here on, even if the client stops before it is stored.
            log.moves.append(move)
            try:
                await session.act(move[1])
            except DuelhallError as error:
                log.moves.pop()
                log.mishaps.append(f"Prompt {prompt['id']}: {error}")
            else:
                on_move()


async def _deal_with_a_takeback(session, log, rng):
    """Answer a request, or sometimes make one. True if the seat should wait for its next update."""
    askers, match = session.state["offers"].get("takeback"), session.sealing.match
    if askers == [session.seat] or (match and is_about_an_offer(match.outstanding or "")):
        return True
    if askers:
        # It is refused if a move, this seat's own perhaps, has cancelled the request meanwhile.
        with _playing_on(log):
            await (
                session.decline_takeback() if rng.random() < _DECLINE_CHANCE else session.offer("takeback")
            )
        return True
    if session.prompt and rng.random() < _SLIP_CHANCE:
        with _playing_on(log):
            await session.offer("takeback")
            return True
    return False


@contextmanager
def _playing_on(log):
    """A match must reach its end, or there would be no record to hold the logs against."""
    try:
        yield
    except Refusal:
        pass
    except DuelhallError as error:
        log.mishaps.append(f"A takeback: {error}")


async def _sit_down(new_client):
    """A first connection is not retried by the library, so this does what a person would."""
    while True:
        try:
            return await new_client().__aenter__()
        except (Unreachable, Refusal) as error:
            if isinstance(error, Refusal) and error.code != "unavailable":
                raise
        await asyncio.sleep(0.1)
