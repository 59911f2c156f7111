"""Reads commands for a recorded match, in its replay or its review, and goes between the two."""

import asyncio
from collections.abc import Callable

from duelhall_client.library import DuelhallError
from duelhall_client.plain.commands import QUIT_WORDS
from duelhall_client.plain.replay import ReplayReader
from duelhall_client.plain.review import ProgressPrinter, ReviewReader
from duelhall_client.plain.terminal import read_line, say
from duelhall_client.presentation.practice import PracticeChoice
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.presentation.review.cursor import open_review
from duelhall_protocol.text import clean_action


async def read_review(cursor: ReplayCursor, *, leaving: str, how_to_cancel: str) -> ReviewReader:
    """Raises `DuelhallError` if the match has no review."""
    return ReviewReader(await open_review(cursor, ProgressPrinter(say, how_to_cancel)), leaving=leaving)


def show_replay(cursor: ReplayCursor) -> PracticeChoice | None:
    """Step through the record at a terminal, or print all of it if the input is a pipe."""
    return _read(cursor, _replay_of(cursor))


def show_review(cursor: ReplayCursor) -> PracticeChoice | None:
    return _read(cursor, _review_of(cursor))


def _replay_of(cursor: ReplayCursor) -> ReplayReader:
    return ReplayReader(cursor, leaving="quit")


def _review_of(cursor: ReplayCursor) -> ReviewReader:
    return asyncio.run(read_review(cursor, leaving="quit", how_to_cancel="Ctrl+C cancels."))


_OPENERS: dict[str, Callable[[ReplayCursor], ReplayReader | ReviewReader]] = {
    "replay": _replay_of,
    "review": _review_of,
}


def _read(cursor: ReplayCursor, reader: ReplayReader | ReviewReader) -> PracticeChoice | None:
    if not reader.start():
        return None
    while not reader.practice:
        if (typed := read_line()) is None or (command := clean_action(typed)) in QUIT_WORDS:
            return None
        if command in _OPENERS:
            try:
                reader = _OPENERS[command](cursor)
                reader.start()
            except DuelhallError as error:
                say(str(error))
        elif not reader.handle(command):
            say(reader.help)
    return reader.practice
