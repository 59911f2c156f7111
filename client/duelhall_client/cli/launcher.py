"""Picks plain text or the full screen. No other part of the command line starts a front end."""

from duelhall_client.cli.context import CliContext
from duelhall_client.presentation.front_end import FrontEnd


def front_end(cli: CliContext) -> FrontEnd:
    # Only the one in use is imported, since Textual is slow to load.
    if cli.is_plain or cli.in_browser:
        from duelhall_client.plain.front_end import PlainFrontEnd

        return PlainFrontEnd()
    from duelhall_client.screens.front_end import FullScreenFrontEnd

    return FullScreenFrontEnd()
