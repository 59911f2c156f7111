"""Asks a server how its rooms stand. It takes no seat, replaces no connection and starts no clock."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import TypeAlias

from duelhall_client.library.connection import Connection, open_connection, refusal_of
from duelhall_client.library.ticket import Ticket
from duelhall_protocol.errors import DuelhallError, Refusal
from duelhall_protocol.frames import Frame, Hello, Peeked, Seated, State
from duelhall_protocol.invites import Address, Invite

Answer: TypeAlias = Peeked | Refusal

# Requests go in batches, which saves round trips and stays far below a connection's limit.
_BATCH = 20


class Peeker:
    """One connection, for any number of rooms. Make it with `open_peeker`."""

    def __init__(self, connection: Connection, hello: Hello) -> None:
        self.hello = hello
        self.can_peek = "peek" in hello.get("features", ())
        """Release 0.1 cannot, so a room there is watched for a moment, which its players can see."""
        self._connection = connection
        self._refs = count(1)

    async def ask(self, tickets: Sequence[Ticket]) -> list[Answer]:
        """An answer for each ticket, which must have a room."""
        if not self.can_peek:
            return [_with_seat(await self._watch(ticket.room), ticket) for ticket in tickets]
        # On another network, a saved address may be a stranger's. So a token goes only where it is needed.
        requests = [_request(ticket, with_token=ticket.seat is None) for ticket in tickets]
        answers: list[Answer] = []
        for start in range(0, len(requests), _BATCH):
            answers += await self._peek(requests[start : start + _BATCH])
        return list(map(_with_seat, answers, tickets))

    async def look_at(self, room: str, *, token: str | None = None) -> Peeked:
        """Raises `Refusal`. The answer's `seat` is the token's, unless the server cannot peek."""
        if self.can_peek:
            [answer] = await self._peek([{"room": room, "token": token} if token else {"room": room}])
        else:
            answer = await self._watch(room)
        if isinstance(answer, Refusal):
            raise answer
        return answer

    async def _peek(self, requests: Sequence[Mapping[str, object]]) -> list[Answer]:
        """Each request has a `room`, and perhaps a `token`."""
        asked = {next(self._refs): request for request in requests}
        answers: dict[object, Answer] = {}
        async with self._connection.expecting_an_answer():
            for ref, request in asked.items():
                await self._connection.send({"type": "peek", "ref": ref, **request})
            while not answers.keys() >= asked.keys():
                frame = await self._receive()
                if frame["type"] == "error":
                    answers[frame.get("ref")] = refusal_of(frame)
                elif frame["type"] == "peeked":
                    answers[frame.get("ref")] = frame
        return [answers[ref] for ref in asked]

    async def _watch(self, room: str | None) -> Answer:
        ref, seated = next(self._refs), None
        async with self._connection.expecting_an_answer():
            await self._connection.send({"type": "watch", "room": room, "ref": ref})
            while True:
                frame = await self._receive()
                if frame["type"] == "error":
                    return refusal_of(frame)
                if frame["type"] == "seated":
                    seated = frame
                elif frame["type"] == "state" and seated:
                    return _as_peeked(seated, frame)

    async def _receive(self) -> Frame:
        frame = await self._connection.receive()
        if frame["type"] == "error" and frame.get("ref") is None:
            raise refusal_of(frame)
        return frame


def _request(ticket: Ticket, *, with_token: bool) -> dict[str, object]:
    return {"room": ticket.room, "token": ticket.token} if with_token else {"room": ticket.room}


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
            raise DuelhallError(f"{address} is not a Duelhall server. Check the address.")
        yield Peeker(connection, hello)


async def peek(invite: str | Invite, *, ca_file: Path | None = None) -> Peeked | None:
    """How a room stands, or None if its server is too old to say. Raises `Refusal` if there is none."""
    invite = Invite.parse(invite) if isinstance(invite, str) else invite
    async with open_peeker(invite.address, ca_file=ca_file) as peeker:
        return await peeker.look_at(invite.code) if peeker.can_peek else None
