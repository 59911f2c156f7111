"""The codes of public rooms, in the order in which they were listed."""

from contextlib import suppress

from duelhall_server.store.keys import Keys
from duelhall_server.store.redis.router import Router, Script, WrongType

_ADD = Script.load(__package__, "lobby")


class LobbyStore:
    def __init__(self, router: Router, keys: Keys) -> None:
        self._router = router
        self._key = keys.lobby

    async def add(self, code: str) -> None:
        # A damaged lobby must not keep players from their seats.
        with suppress(WrongType):
            await self._router.run(_ADD, [self._key], code)

    async def remove(self, code: str) -> None:
        await self._router.command("ZREM", self._key, code)

    async def page(self, after: int | None, size: int) -> tuple[list[str], int | None]:
        """Codes, the newest first, and the `after` of the next page if there is one."""
        start = "+inf" if after is None else f"({after}"
        reply = await self._router.command(
            "ZREVRANGEBYSCORE", self._key, start, "-inf", "WITHSCORES", "LIMIT", 0, size + 1
        )
        codes, places = [code.decode(errors="replace") for code in reply[::2]], reply[1::2]
        return codes[:size], int(float(places[size - 1])) if len(places) > size else None
