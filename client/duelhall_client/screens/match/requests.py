"""Waits for a request to the server, and shows the player why it failed."""

from collections.abc import Awaitable
from typing import Any

from textual.app import App

from duelhall_client.library import DuelhallError
from duelhall_client.screens.widgets.text import toast


async def try_request(app: App[Any], request: Awaitable[None], failure: str) -> bool:
    """Whether it succeeded. If not, a toast has `failure` and then the reason."""
    try:
        await request
    except DuelhallError as error:
        toast(app, f"{failure} {error}")
        return False
    return True
