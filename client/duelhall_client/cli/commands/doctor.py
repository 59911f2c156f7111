"""`duelhall doctor`: tries all that opening a match needs, and says what to do about each failure."""

from contextlib import ExitStack
from functools import partial

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.doctor import machine, matches, servers
from duelhall_client.cli.doctor.report import Report
from duelhall_client.cli.doctor.storage import Storage, repair_damage
from duelhall_client.cli.saves.seats import unfinished
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.plain.terminal import say


def doctor(cli: CliContext, target: str | None, *, repair: bool = False) -> bool:
    """Return whether every check passed. With a `target`, only what joining it needs can fail."""
    report = Report()
    report.check("Version", machine.version)
    report.check("Files", partial(machine.files, cli))
    report.check("Terminal", machine.terminal)
    report.check("Page", machine.browser_client, matters=not target)
    if repair:
        report.check("Repair", partial(repair_damage, cli))
    seats = unfinished(SeatFolder(cli.home).list().seats)
    with ExitStack() as stack:
        storage = Storage(cli, stack)
        report.check("Redis", storage.open, matters=not target)
        report.check("Port", partial(machine.port, cli, seats), matters=not target)
        # These dial other servers, which someone who asks about one invite should not wait for.
        for subject, check in () if target else matches.checks(cli, seats, storage):
            report.check(subject, check)
    report.check("Network", machine.network)
    report.check("Server", partial(servers.named_server, cli, target))
    say(report.verdict)
    return not report.has_problem
