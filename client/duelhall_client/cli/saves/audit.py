"""When a match ends: fetches its record, saves it with the player's notes, and verifies it."""

import asyncio
import json
from datetime import date
from pathlib import Path

from duelhall_client.library import DuelhallError, Session
from duelhall_client.library.files import private_folder, write_atomically
from duelhall_client.presentation.context import Audit
from duelhall_protocol.records import BadRecord, Unverifiable, parse_record
from duelhall_protocol.text import clean_game_id

_FETCH_SECONDS = 10


class Auditor:
    """Call it for the audit. The scoresheet and the exit summary both do, and share one result."""

    def __init__(self, session: Session, home: Path) -> None:
        self._session = session
        self._folder = home / "records"
        self._work: asyncio.Task[Audit] | None = None

    async def __call__(self) -> Audit:
        self._work = self._work or asyncio.create_task(self._audit())
        return await asyncio.shield(self._work)

    async def _audit(self) -> Audit:
        again = f"`duelhall resume {self._session.seated['room']}` asks again."
        try:
            async with asyncio.timeout(_FETCH_SECONDS):
                record = await self._session.record()
        except (TimeoutError, DuelhallError):
            return Audit(False, f"Not verified: the server did not hand over the record. {again}")
        try:
            return await asyncio.to_thread(self._save_and_verify, record)
        except DuelhallError as error:
            return Audit(False, f"Not verified: {error}")

    def _save_and_verify(self, record: dict[str, object]) -> Audit:
        from duelhall_server.games.registry import installed_games
        from duelhall_server.records import verify

        game = installed_games().get(clean_game_id(self._session.seated["game"]))
        path = self._path(game.id if game else "match")
        write_atomically(path, _layout(record))
        if game is None:
            return Audit(False, "Not verified: this game is not installed here.", path)
        try:
            parsed = parse_record(record)
            if parsed.game != game.id:
                raise BadRecord("The record is of another game.")
            verify(parsed)
        except Unverifiable as cause:
            return Audit(False, f"Not verified. {cause}", path)
        except BadRecord as fault:
            return Audit(False, f"CHECK FAILED. {fault}", path)
        return Audit(True, "Verified: a fair deal, legal moves, and all that you saw was true.", path)

    def _path(self, game: str) -> Path:
        name = f"{game}-{self._session.seated['room']}-seat{self._session.seat}.json"
        earlier = private_folder(self._folder).glob(f"*-{name}")
        return next(earlier, self._folder / f"{date.today()}-{name}")


def _layout(record: dict[str, object]) -> str:
    """JSON with each field and each move on a line of its own, so that a person can read it."""

    def compact(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, default=repr)

    def field(name: str, value: object) -> str:
        if name == "moves" and isinstance(value, list) and value:
            return '"moves": [\n  ' + ",\n  ".join(map(compact, value)) + "]"
        return f"{compact(str(name))}: {compact(value)}"

    return "{" + ",\n ".join(field(name, value) for name, value in record.items()) + "}\n"
