"""When a match ends: gets its record, saves it with the player's notes, and verifies it."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any

from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.history import note_finished
from duelhall_client.cli.saves.record_files import record_name, records_folder, save_record
from duelhall_client.library import DuelhallError, Session
from duelhall_client.library.garbage import collection_paused
from duelhall_client.presentation.context import Audit
from duelhall_protocol.frames import State
from duelhall_protocol.records import BadRecord, JournalMark, NeverDealt, Record, Unverifiable, parse_record
from duelhall_protocol.text import clean_game_id

_FETCH_SECONDS = 10


class Auditor:
    """Call it for the audit. The scoresheet and the exit summary both do, and share one result."""

    def __init__(self, session: Session, home: Path) -> None:
        self._session = session
        self._home = home
        self._work: asyncio.Task[Audit] | None = None

    async def __call__(self) -> Audit:
        self._work = self._work or asyncio.create_task(self._audit())
        return await asyncio.shield(self._work)

    async def _audit(self) -> Audit:
        again = f"`{own_command()} resume {self._session.seated['room']}` asks again."
        await asyncio.to_thread(note_finished, self._home, self._session.ticket)
        try:
            async with asyncio.timeout(_FETCH_SECONDS):
                record = await self._session.record()
        except (TimeoutError, DuelhallError):
            return Audit(False, f"Not verified: the server did not hand over the record. {again}")
        return await asyncio.to_thread(self._save_and_verify, record, again)

    @collection_paused()
    def _save_and_verify(self, record: dict[str, Any], again: str) -> Audit:
        from duelhall_server.games.registry import installed_games

        game = installed_games().get(clean_game_id(self._session.seated["game"]))
        game_id = game.id if game else None
        session = self._session
        name = record_name(game_id, session.seated["room"], session.seat)
        verdict = partial(
            _verdict, game=game_id, shown=session.state, is_sealed=session.sealing.match is not None
        )
        try:
            path, record = save_record(records_folder(self._home), name, record)
        except DuelhallError as error:
            is_sound, finding = verdict(record)
            return Audit(is_sound, f"{finding}\nThe record is not saved. {error} {again}")
        return Audit(*verdict(record), path)


def _verdict(
    record: dict[str, Any], game: str | None, shown: State, is_sealed: bool
) -> tuple[bool | None, str]:
    from duelhall_server.records import verify

    if game is None:
        return False, "Not verified: this game is not installed here."
    try:
        parsed = parse_record(record)
        if parsed.game != game:
            raise BadRecord("The record is of another game.")
        if is_sealed and parsed.posts is None:
            raise BadRecord("The match was sealed, and the record is of an ordinary one.")
        if parsed.start and not shown.get("is_practice"):
            raise BadRecord("The record is of practice from a position, and this match was not.")
        verify(parsed)
        if parsed.posts is not None and parsed.outcome != shown["outcome"]:
            raise BadRecord("You were shown another outcome than the record's.")
    except NeverDealt as cause:
        return None, f"Not verified. {cause}"
    except Unverifiable as cause:
        return False, f"Not verified. {cause}"
    except BadRecord as fault:
        return False, f"CHECK FAILED. {fault}"
    if parsed.posts is not None:
        # A seat that did not play a sealed match has no journal, whatever mark the server put in the record.
        return _sealed_verdict(parsed, parsed.journal if is_sealed else None)
    if shown["view"] is None:
        return True, "Verified: the match ended before the deal."
    if parsed.witness and "moved" in parsed.witness.doubts:
        finding = "Verified: a fair deal and legal moves. What you saw and sent elsewhere is not checked."
    else:
        finding = "Verified: a fair deal, legal moves, and all that you saw was true."
    return True, f"{finding} It was not sealed." if parsed.witness and parsed.witness.is_fallback else finding


def _sealed_verdict(record: Record, mark: JournalMark | None) -> tuple[bool, str]:
    """For a record that `verify` has passed."""
    if mark is None:
        return False, "Not verified: every post holds, but your journal is not here to compare them with."
    if mark.is_halted and (record.is_claimed or record.outcome is None):
        return False, f"Not verified: this client stopped the match. Its {mark.length} posts hold."
    if record.outcome is None:
        finding = "Verified so far: every post and proof holds."
    elif record.is_claimed:
        finding = "Verified: every post and proof holds. The outcome is only the server's claim."
    else:
        finding = "Verified: every post and proof holds, and the outcome follows."
    return True, f"{finding} What you were shown is not checked." if mark.mode == "trusting" else finding
