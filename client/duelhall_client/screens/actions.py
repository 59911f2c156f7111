"""How the parts of a screen offer actions to its keys, its menu and its dialogs."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

Action: TypeAlias = Callable[[], Awaitable[None]]
Actions: TypeAlias = Mapping[str, Action]
"""By name. An action that is not available just now is left out."""
