"""Holds a match's record against its two players' own logs."""

from itertools import pairwise

from duelhall_protocol.records import BadRecord, parse_record
from duelhall_protocol.sealed.lines import is_about_an_offer
from duelhall_protocol.sealed.transcript import Post
from duelhall_server.records import replay, verify
from duelhall_server.referee import referee_for
from duelhall_server.referee.referee import skip_proof
from duelhall_server.rooms.entries import Moved


def audit(logs):
    """What is wrong, a sentence each. The logs are in seat order."""
    findings = [f"Seat {seat}: {found}" for seat, log in enumerate(logs) for found in _audit_seat(seat, log)]
    if all(log.record for log in logs) and logs[0].record["moves"] != logs[1].record["moves"]:
        findings.append("The players were given different records.")
    return findings


def _audit_seat(seat, log):
    yield from log.mishaps
    if log.record is None:
        yield "The match did not end."
        return
    recorded = [action for mover, action in log.record["moves"] if mover == seat]
    if [action for _, action in log.moves] != recorded:
        yield f"Its {len(log.moves)} confirmed moves are not the {len(recorded)} in the record."
    try:
        record = parse_record(log.record)
        if record.posts is not None:
            yield from audit_journal(seat, log, record)
        played = replay(record, log.journal and {seat: bytes.fromhex(log.journal.secret)})
        if [prompt for prompt, _ in log.moves] != list(_prompts_answered(played, seat)):
            yield "Its moves answered other prompts than those in the record."
        if log.events != played.state(len(played.steps) - 1, seat)["events"]:
            yield "The events that it saw are not those of the record."
        verify(record)
    except BadRecord as fault:
        yield f"The record does not verify: {fault}"


def _prompts_answered(played, seat):
    for before, step in pairwise(played.steps):
        if isinstance(step.entries[0], Moved) and step.entries[0].seat == seat:
            yield before.room.players[seat].prompt_id


def audit_journal(seat, log, record):
    """The shares that a seat posts after the end may come when its opponent has left."""
    kept, posts = log.journal.posts, record.posts
    if kept[: len(posts)] != posts[: len(kept)] or any(
        not text.startswith("share ") for _, text, _ in [*posts[len(kept) :], *kept[len(posts) :]]
    ):
        yield "The posts in its journal are not those of the record."
    posted = {text for author, text, _ in kept if author == seat}
    # An offer, or an answer to one, is dropped if another post comes first. The seat's closing shares may
    # still be outstanding, since it waits only a few seconds for them to be stored.
    unposted = log.texts_read - posted - {log.journal.outstanding}
    unposted = [text for text in unposted if not is_about_an_offer(text)]
    # The other seat's share can end the match while this seat's one outstanding text is on its way.
    if len(unposted) == 1 and unposted[0].startswith(_owed_at_the_end(seat, record)):
        unposted = []
    if odd := [text[:40] for text in unposted] + [*posted - log.texts_read]:
        yield f"The texts that it sent are not its posts: {odd}"


def _owed_at_the_end(seat, record):
    """How each text begins that the seat still owed when the other seat's post ended the match."""
    referee = referee_for(record.game, record.options, record.rules)
    for post in map(Post._make, record.posts):
        before, referee = referee, referee.accept(post, prove=skip_proof).referee
        if referee.outcome:
            return () if post.seat == seat else tuple(f"{duty} " for duty in before.duties(seat))
    return ()
