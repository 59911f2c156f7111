"""A sealed match's record, as one of its seats saves it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from duelhall_client.library.sealed.match import SealedMatch
from duelhall_client.library.sealed.rules import Referee
from duelhall_client.library.seat_client import SeatClient
from duelhall_protocol.sealed.transcript import first_head
from duelhall_protocol.sealed_records import Ruling, head_after, write_down
from duelhall_protocol.seats import SEATS, other

# The opponent's closing shares only complete a replay, and they may never come.
_CLOSING_SECONDS = 3
_POLL_SECONDS = 0.02


async def sealed_record(
    session: SeatClient, fetch: Callable[[], Awaitable[dict[str, Any]]]
) -> dict[str, Any]:
    """A checked client asks the server nothing, and so has a record of an unfinished match too."""
    match = session.sealing.match
    assert match
    with suppress(TimeoutError):
        async with asyncio.timeout(_CLOSING_SECONDS):
            while _awaits_closing_shares(session, match):
                await asyncio.sleep(_POLL_SECONDS)
    # The mark comes first, since the journal may gain posts that the server's answer does not have.
    mark, referee = _journal_mark(session, match), match.transcript.referee
    record = _own_record(session, match, referee) if referee else await fetch()
    return {name: value for name, value in record.items() if name not in ("journal", "witness")} | mark


def _awaits_closing_shares(session: SeatClient, match: SealedMatch) -> bool:
    seal, referee = session.state.get("seal"), match.transcript.referee
    if not (seal and seal["is_over"]) or match.halted or session.is_closed:
        return False
    if seal["yours"]:
        return True
    opponent = other(session.seat)
    if session.presence and not session.presence["connected"][opponent]:
        return False
    return bool(referee.seal(opponent)["yours"]) if referee else _has_unshown_cards(match)


def _has_unshown_cards(match: SealedMatch) -> bool:
    """Without a referee, such a card is known by having one seat's share and not the other's."""
    lone: set[str] = set()
    for post in match.transcript.posts:
        lone ^= {line.split(" ")[1] for line in post.text.split("\n") if line.startswith("share ")}
    return bool(lone)


def _own_record(session: SeatClient, match: SealedMatch, referee: Referee) -> dict[str, Any]:
    settings, state = match.settings, session.state
    return write_down(
        game=settings.game,
        rules=settings.rules,
        options=settings.options,
        players=[player["name"] if player else None for player in state["players"]],
        posts=match.transcript.posts,
        ruling=Ruling(referee.outcome, [referee.seal(seat)["duties"] for seat in SEATS]),
        claim=state["outcome"],
    )


def _journal_mark(session: SeatClient, match: SealedMatch) -> dict[str, Any]:
    """Nothing, for a copy of the seat that has no journal."""
    settings, journal = match.settings, match.transcript.journal
    if journal is None:
        return {}
    posts = journal.content.posts
    mark = {
        "seat": settings.seat,
        "mode": "sealed" if session.sealing.mode == "sealed" else "trusting",
        "length": len(posts),
        "head": head_after(first_head(settings.game, settings.rules, settings.options), posts).hex(),
    }
    return {"journal": mark | {"is_halted": True} if match.halted else mark}
