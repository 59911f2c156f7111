"""Asks a server how its rooms stand. It takes no seat, replaces no connection and starts no clock."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import TypeAlias

from duelhall_client.library.connection import Connection, open_connection, refusal_of
from duelhall_client.library.ticket import Ticket
from duelhall_protocol.errors import DuelhallError, ErrorCode, Refusal
from duelhall_protocol.frames import Frame, Peeked, Seated, State
from duelhall_protocol.invites import Address

Answer: TypeAlias = Peeked | Refusal

# Requests go in batches, which saves round trips and stays far below a connection's limit.
_BATCH = 20


class Peeker:
    """One connection, for any number of rooms. Make it with `open_peeker`."""

    def __init__(self, connection: Connection, *, can_peek: bool) -> None:
        self.can_peek = can_peek
        """Release 0.1 cannot, so a room there is watched for a moment, which its players can see."""
        self._connection = connection
        self._refs = count(1)

    async def ask(self, tickets: Sequence[Ticket]) -> list[Answer]:
        """An answer for each ticket, which must have a room."""
        if not self.can_peek:
            return [await self._watch(ticket) for ticket in tickets]
        answers: list[Answer] = []
        for start in range(0, len(tickets), _BATCH):
            answers += await self._peek(tickets[start : start + _BATCH])
        for index, answer in enumerate(answers):
            # A token that holds a seat is let through, whatever others at this address have spent.
            if isinstance(answer, Refusal) and answer.code == ErrorCode.RATE_LIMITED:
                [answers[index]] = await self._peek([tickets[index]], with_token=True)
        return answers

    async def _peek(self, tickets: Sequence[Ticket], *, with_token: bool = False) -> list[Answer]:
        asked = {next(self._refs): ticket for ticket in tickets}
        answers: dict[object, Answer] = {}
        async with self._connection.expecting_an_answer():
            for ref, ticket in asked.items():
                # On another network, a saved address may be a stranger's. So the token goes only if needed.
                token = {"token": ticket.token} if with_token or ticket.seat is None else {}
                await self._connection.send({"type": "peek", "room": ticket.room, "ref": ref, **token})
            while not answers.keys() >= asked.keys():
                frame = await self._receive()
                if frame["type"] == "error":
                    answers[frame.get("ref")] = refusal_of(frame)
                elif frame["type"] == "peeked":
                    answers[frame.get("ref")] = frame
        return [_with_seat(answers[ref], ticket) for ref, ticket in asked.items()]

    async def _watch(self, ticket: Ticket) -> Answer:
        ref, seated = next(self._refs), None
        async with self._connection.expecting_an_answer():
            await self._connection.send({"type": "watch", "room": ticket.room, "ref": ref})
            while True:
                frame = await self._receive()
                if frame["type"] == "error":
                    return refusal_of(frame)
                if frame["type"] == "seated":
                    seated = frame
                elif frame["type"] == "state" and seated:
                    return _with_seat(_as_peeked(seated, frame), ticket)

    async def _receive(self) -> Frame:
        frame = await self._connection.receive()
        if frame["type"] == "error" and frame.get("ref") is None:
            raise refusal_of(frame)
        return frame


def _with_seat(answer: Answer, ticket: Ticket) -> Answer:
    return answer if isinstance(answer, Refusal) or ticket.seat is None else answer | {"seat": ticket.seat}


def _as_peeked(seated: Seated, state: State) -> Peeked:
    return {
        "type": "peeked",
        "room": seated["room"],
        "game": seated["game"],
        "title": seated["title"],
        "options": seated["options"],
        "status": state["status"],
        "players": state["players"],
        "is_open": not (all(state["players"]) or state["series"] or state["outcome"]),
        "clock": state["clock"],
        "waiting_for": state["waiting_for"],
        "outcome": state["outcome"],
        "seat": None,
        "rematch": state["rematch"],
        "rematch_offers": state["offers"]["rematch"],
        "unrevealed": state["unrevealed"],
    }


@asynccontextmanager
async def open_peeker(address: Address, *, ca_file: Path | None = None) -> AsyncIterator[Peeker]:
    async with open_connection(address, ca_file=ca_file) as connection:
        async with connection.expecting_an_answer():
            hello = await connection.receive()
        if hello["type"] == "error":
            raise refusal_of(hello)
        if hello["type"] != "hello":
            raise DuelhallError(f"{address} is not a Duelhall server.")
        yield Peeker(connection, can_peek="peek" in hello.get("features", ()))


async def peek(ticket: Ticket) -> Peeked:
    """How the ticket's room stands now. Raises `Unreachable`, or `Refusal` if the room is gone."""
    if ticket.room is None:
        raise DuelhallError("That ticket has no room yet.")
    async with open_peeker(ticket.address, ca_file=ticket.ca_file) as peeker:
        [answer] = await peeker.ask([ticket])
    if isinstance(answer, Refusal):
        raise answer
    return answer
