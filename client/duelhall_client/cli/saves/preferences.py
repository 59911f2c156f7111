"""The default server, which `host --remember` saves in the home folder."""

from pathlib import Path

from duelhall_client.library import DuelhallError
from duelhall_client.library.files import private_folder, read_text, write_atomically
from duelhall_protocol.invites import Address


def _path(home: Path) -> Path:
    return home / "server.txt"


def usual_server(home: Path) -> Address | None:
    try:
        return Address.parse(read_text(_path(home)))
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        raise DuelhallError(
            f"{_path(home)} should hold a server's address. Mend it, or delete it to host on this machine."
        ) from None


def remember_server(home: Path, server: Address | None) -> None:
    if server:
        write_atomically(_path(private_folder(home)), f"{server}\n")
    else:
        _path(home).unlink(missing_ok=True)
