"""Finds a bot by the name that was typed."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.requests import RIVAL_LEVELS
from duelhall_protocol.text import clean_action, excerpt
from duelhall_server.rivals.registry import find_rival
from duelhall_server.rivals.turn import Rival, at_random


@cache
def load_bot(game: str, name: str) -> Rival:
    """`random`, a rival's level, or `module:function` from the current folder or the environment."""
    if (level := clean_action(name)) in ("random", *RIVAL_LEVELS):
        return at_random if level == "random" else find_rival(game, level)
    module, _, function = name.strip().rpartition(":")
    if not module:
        raise DuelhallError(f'"{excerpt(name)}" is not random, {", ".join(RIVAL_LEVELS)} or module:function.')
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = Path(module).absolute().parent, Path(module).stem
    sys.path.append(str(folder))
    try:
        bot: Rival = getattr(import_module(module), function)
    except Exception as error:
        raise DuelhallError(f"Cannot load {name}: {type(error).__name__}: {error}") from None
    return bot
