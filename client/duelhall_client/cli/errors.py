"""What a user sees when a command fails: a message, never a traceback."""

import traceback

from duelhall_client.cli.context import home_folder
from duelhall_client.library.files import private_folder, write_atomically
from duelhall_client.plain.terminal import warn
from duelhall_protocol.errors import DuelhallError


def report(error: Exception) -> None:
    if isinstance(error, DuelhallError):
        warn(str(error))
    elif isinstance(error, OSError) and error.strerror:
        warn(f"{error.strerror}: {error.filename}" if error.filename else error.strerror)
    elif _was_raised_in_a_board(error):
        warn(
            "The server sent a position that this client cannot show. It may be a newer Duelhall, or faulty. "
            f"The match is saved.{_write_crash_log(error)}"
        )
    else:
        warn(f"Unexpected {type(error).__name__}. Saved matches are safe.{_write_crash_log(error)}")


def _was_raised_in_a_board(error: Exception) -> bool:
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(module.startswith("duelhall_client.boards") for module in modules)


def _write_crash_log(error: Exception) -> str:
    # The exception's message is left out, because it may quote a seat's token.
    details = f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
    try:
        path = private_folder(home_folder()) / "crash.log"
        write_atomically(path, details)
    except (DuelhallError, OSError):
        return ""
    return f"\nThe details for a bug report are in {path}"
