"""Checks of this computer: its files, its terminal and its ports."""

import asyncio
import os
import platform
import shutil
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from duelhall_client.boards.fitting import SMALLEST_SCREEN, is_too_small
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.doctor.report import Note
from duelhall_client.cli.doctor.servers import greeting
from duelhall_client.cli.hosting import addresses
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.cloudflared import has_cloudflared
from duelhall_client.cli.hosting.listening import Listening
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.seats import usual_port
from duelhall_client.library import DuelhallError
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.library.ticket import Hosting
from duelhall_protocol.frames import PROTOCOL_VERSION
from duelhall_protocol.invites import ALL_INTERFACES
from duelhall_server.games.registry import installed_games
from duelhall_server.gateway.page import why_missing
from duelhall_server.gateway.ports import check_free
from duelhall_server.gateway.tls import load_tls
from duelhall_server.private_redis.disk import check_disk, explaining_failures
from duelhall_server.settings import Settings

_FOLDERS = ("", "seats", "records", "host")


def version() -> str:
    return (
        f"Duelhall {metadata.version('duelhall')}, protocol {PROTOCOL_VERSION}, Python "
        f"{platform.python_version()} on {platform.system()}, with {', '.join(installed_games())}."
    )


def files(cli: CliContext) -> str:
    with explaining_failures(cli.home):
        for folder in sorted({_nearest_existing(cli.home / name) for name in _FOLDERS}):
            check_disk(folder)
        # One run with `sudo` leaves files that the player cannot write.
        for pattern in ("seats/*.lock", "seats/*.journal", "host/*.lock", "host/*.log"):
            for file in cli.home.glob(pattern):
                file.open("r+b").close()
    listing = SeatFolder(cli.home).list()
    if listing.damaged:
        raise DuelhallError("\n".join(map(str, listing.damaged)))
    return f"{cli.home} can be written. Saved seats: {len(listing.seats)}."


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if os.path.lexists(each))


def terminal() -> str:
    if not sys.stdout.isatty():
        return "there is none, so matches are shown as plain text."
    size = shutil.get_terminal_size()
    if is_too_small(size):
        raise DuelhallError(
            f"it is {size.columns}x{size.lines}. Make it {SMALLEST_SCREEN} or larger, or use --plain."
        )
    if "utf" not in sys.stdout.encoding.lower():
        raise DuelhallError(
            f"its encoding is {sys.stdout.encoding}. Set LANG to a UTF-8 locale, or use --plain."
        )
    return f"{size.columns}x{size.lines}, {os.environ.get('TERM', 'of no stated kind')}."


def browser_client() -> str:
    if why := why_missing():
        raise Note(f"{why} Playing in a terminal does not need it.")
    return "it is installed, so a friend can play from a link."


def port(cli: CliContext, seats: Sequence[SavedSeat]) -> str:
    """The place where `duelhall host` would open a new room."""
    if running := BackgroundServer(cli.home).running():
        address = addresses.local_address(Hosting(host=running.host, port=running.port))
        try:
            asyncio.run(greeting(address, None))
        except DuelhallError:
            raise DuelhallError(
                f"this machine's server (process {running.pid}) does not answer on {address}. "
                f"Run `{own_command()} stop`, and then `{own_command()} resume`."
            ) from None
        return f"this machine is hosting on {running.port}, and its server answers."
    settings = Settings.from_flags()
    load_tls(settings.tls_cert, settings.tls_key)
    listening = Listening().with_variables()
    number = usual_port(seats) if listening.port is None else listening.port
    check_free(listening.host or ALL_INTERFACES, number)
    return f"{number} is free for hosting."


def network() -> str:
    best = addresses.invitations(Hosting(host=ALL_INTERFACES, port=1), "", addresses.interface_addresses())[0]
    sharing = "can use `host --share`" if has_cloudflared() else "need a VPN, or cloudflared and --share"
    return f"{best.invite.address.host} works {best.reach}. For friends elsewhere, you {sharing}."
