"""`duelhall verify`."""

from pathlib import Path

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.match.fetching import locate_record
from duelhall_client.cli.saves.records import opened_record
from duelhall_client.cli.saves.sealed_journals import saved_journals
from duelhall_client.library.garbage import collection_paused
from duelhall_client.plain.terminal import say
from duelhall_protocol.records import Record
from duelhall_server import records


def verify(cli: CliContext, match: Path) -> None:
    home, path = cli.home, locate_record(cli, match)
    with collection_paused(), opened_record(home, path, if_unverifiable="Not verified. ") as (record, source):
        findings = records.verify(record)
        if record.posts is not None and source is None:
            findings += _compare_with_saved_journals(home, record)
    say(_verdict(record))
    for finding in findings:
        say(f"  {finding}")


def _verdict(record: Record) -> str:
    if record.journal and record.journal.is_halted and (record.is_claimed or record.outcome is None):
        return "Verified up to where this seat's client stopped the match."
    if record.outcome is None:
        return "Verified so far."
    return "Verified, apart from the outcome." if record.is_claimed else "Verified."


def _compare_with_saved_journals(home: Path, record: Record) -> list[str]:
    journals = list(saved_journals(home, record))
    for journal in journals:
        records.compare_with_journal(record, journal.posts)
    if journals:
        return ["The journal that is saved on this computer agrees."]
    if record.journal:
        return ["No journal of this match could be read on this computer, so none was compared."]
    return ["No journal was compared, so nothing shows who signed these posts."]
