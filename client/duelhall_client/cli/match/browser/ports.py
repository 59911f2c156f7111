"""The loopback port of the page. A browser keeps its storage by port, so each home remembers its own."""

import random
import socket
from contextlib import suppress
from pathlib import Path

from duelhall_client.library import DuelhallError
from duelhall_client.library.files import read_text, write_atomically

LOOPBACK = "127.0.0.1"

# Above the ports that browsers block, and below those that systems give to outgoing connections.
_CHOICES = range(20_000, 32_768)
_TRIES = 20


def listen(home: Path) -> socket.socket:
    """On the first remembered port that is free. There is one for each match that was ever open at once."""
    path, known = home / "browser-ports.txt", []
    with suppress(OSError, ValueError):
        known = [port for port in map(int, read_text(path).split()) if 0 < port < 65_536]
    for port in [*known, *random.sample(_CHOICES, _TRIES)]:
        try:
            listening = socket.create_server((LOOPBACK, port))
        except OSError as error:
            reason = error.strerror
            continue
        if port not in known:
            with suppress(DuelhallError):
                write_atomically(path, "".join(f"{each}\n" for each in [*known, port]))
        return listening
    raise DuelhallError(f"Cannot listen on {LOOPBACK} ({reason}). Leave out --browser to play here.")
