"""A sealed match's record, as one of its seats saves it."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from duelhall_client.library.session import Session


async def sealed_record(session: "Session", fetch: Callable[[], Awaitable[dict[str, Any]]]) -> dict[str, Any]:
    return await fetch()
