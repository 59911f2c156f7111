"""Checks a sealed record, finished or not, and compares it with a seat's journal."""

from collections.abc import Iterator, Sequence

from duelhall_protocol.records import BadRecord, JournalMark, Record, Unverifiable
from duelhall_protocol.sealed.lines import last_line
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.sealed_records import CLAIMED, UNPAID, head_after
from duelhall_protocol.seats import SEATS
from duelhall_protocol.text import excerpt
from duelhall_server.records.transcript import name_post, posts_of, referee_of
from duelhall_server.records.wording import about_takebacks, names_of
from duelhall_server.referee import Referee

_DUTIES_NAMED = 3


def verify_sealed(record: Record) -> list[str]:
    referee = referee_of(record)
    findings = [
        f"Every post ({referee.ledger.length} in all) is signed by its seat, was due or allowed, "
        "and its proofs hold.",
        f"The moves ({len(record.moves)} in all) are those in the posts. {_about_the_outcome(record)}",
        *about_takebacks(record),
        *_about_duties(record, referee),
    ]
    if referee.code:
        findings.append(f"The match code is {referee.code}.")
    return findings + ([*_check_mark(record, record.journal, referee)] if record.journal else [])


def _about_the_outcome(record: Record) -> str:
    if record.outcome is None:
        return "They do not end the match."
    return CLAIMED if record.is_claimed else "The outcome follows from them."


def _about_duties(record: Record, referee: Referee) -> Iterator[str]:
    for seat in SEATS:
        if duties := referee.duties(seat):
            more = f" and {len(duties) - _DUTIES_NAMED} more" if len(duties) > _DUTIES_NAMED else ""
            named = ", ".join(f'"{duty}"' for duty in duties[:_DUTIES_NAMED])
            yield f"{names_of(record)[seat]} still owed {named}{more}."
    if referee.owing:
        yield UNPAID


def _check_mark(record: Record, mark: JournalMark, referee: Referee) -> Iterator[str]:
    posts = posts_of(record)
    if mark.length > len(posts):
        raise BadRecord(
            f"The record stops after post {len(posts)}, and your journal had {mark.length} posts."
        )
    if head_after(referee.first_head, posts[: mark.length]).hex() != mark.head:
        raise BadRecord(f"The record's posts up to post {mark.length} are not those that your journal had.")
    # Once the journal has this seat's key, nobody else can have signed for the seat.
    hello = next((number for number, post in enumerate(posts, start=1) if post.seat == mark.seat), 0)
    if hello > mark.length:
        raise Unverifiable(f"Your journal stops before post {hello}, so your seat's key may be anyone's.")
    if mark.length < len(posts):
        yield f"Your journal had the first {mark.length} posts when the record was made."
    else:
        yield "The posts are those that your journal had when the record was made."
    if mark.mode == "trusting":
        yield "Your client trusted the server, so what it was shown and asked for is not checked."
    if mark.is_halted:
        yield "Your client had stopped the match, over something that it was sent or a fault in its journal."


def compare_with_journal(record: Record, journal: Sequence[Post]) -> None:
    """Raises `BadRecord` unless a seat's saved posts agree with those of a record that has been verified."""
    posts = posts_of(record)
    for number, (post, saved) in enumerate(zip(posts, journal, strict=False), start=1):
        if post[:2] != saved[:2]:
            raise BadRecord(f"{name_post(record, number, post)} is not the one in your saved journal.")
    # An unfinished match goes on, and closing shares may come late. Nothing can follow the server's ending.
    if record.is_claimed and len(journal) > len(posts):
        kind = excerpt(last_line(journal[len(posts)].text)[0])
        raise BadRecord(
            f'The record ends the match before post {len(posts) + 1} ("{kind}") of your saved journal.'
        )
