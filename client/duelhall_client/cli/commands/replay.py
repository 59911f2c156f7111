"""`duelhall replay` and `duelhall review`."""

import asyncio
import json
from pathlib import Path

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.launcher import front_end
from duelhall_client.cli.match.fetching import locate_record
from duelhall_client.cli.match.practice import practise
from duelhall_client.cli.match.signals import cancel_on_signal
from duelhall_client.cli.saves.records import cursor_of_file
from duelhall_client.library import DuelhallError
from duelhall_client.plain.review import ProgressPrinter
from duelhall_client.plain.terminal import warn
from duelhall_client.presentation.review.wording import NO_MOVES


def replay(cli: CliContext, match: Path, *, as_json: bool) -> None:
    cursor = cursor_of_file(cli.home, locate_record(cli, match))
    if as_json:
        print(json.dumps(cursor.state_for(cursor.last, None)))
    else:
        practise(cli, front_end(cli).show_replay(cursor))


def review(cli: CliContext, match: Path, *, as_json: bool) -> None:
    cursor = cursor_of_file(cli.home, locate_record(cli, match))
    assert cursor.study
    if cursor.study.why_not:
        raise DuelhallError(cursor.study.why_not)
    if not (cursor.moves or as_json):
        raise DuelhallError(NO_MOVES)
    if as_json or cli.is_plain:
        judged = asyncio.run(cancel_on_signal(cursor.study.judge(ProgressPrinter(warn, "Ctrl+C cancels."))))
        if as_json:
            print(json.dumps(judged))
            return
    practise(cli, front_end(cli).show_review(cursor))
