"""Puts a sealed record's posts through the referee, and holds the rest of the record against them."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import ABORTED, Outcome
from duelhall_protocol.records import SEALED_FORMAT, BadRecord, Record, Unverifiable, parse_record
from duelhall_protocol.sealed.lines import last_line
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.sealed_records import Script, write_down
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import excerpt
from duelhall_server.records.rules import game_of
from duelhall_server.records.wording import names_of, spell
from duelhall_server.referee import Referee
from duelhall_server.referee.decks import Prove
from duelhall_server.referee.referee import prove_now, skip_proof

_CLAIMABLE = ("timeout", "resigned", ABORTED)


def posts_of(record: Record) -> list[Post]:
    return [Post(*post) for post in record.posts or ()]


def referee_of(record: Record) -> Referee:
    """The referee after the last post. Raises `BadRecord` at the first thing that could not have happened."""
    referee = _accept_posts(record, prove_now)
    _check_moves(record)
    _check_outcome(record, referee)
    _check_unpaid(record, referee)
    return referee


def record_of_posts(
    game: str, rules: int, options: Mapping[str, str], players: Sequence[str | None], posts: Sequence[Post]
) -> Record:
    """The record of a match as far as a journal has it. Its proofs are left for `verify`."""
    fields: dict[str, Any] = {
        "game": game,
        "rules": rules,
        "options": options,
        "players": players,
        "posts": posts,
    }
    referee = _accept_posts(parse_record(fields | {"format": SEALED_FORMAT, "moves": []}), skip_proof)
    return parse_record(write_down(**fields, ruling=referee.ruling, claim=None))


def _accept_posts(record: Record, prove: Prove) -> Referee:
    game = game_of(record)
    if not game.sealable:
        raise Unverifiable(f"The record is of a sealed match, and the {game.title} here cannot be sealed.")
    referee = Referee.start(game, record.rules, game.settle_options(record.options))
    for number, post in enumerate(posts_of(record), start=1):
        try:
            referee = referee.accept(post, prove=prove).referee
        except DuelhallError as error:
            hint = " The record's game, rules or options may have been changed." if number == 1 else ""
            raise BadRecord(f"{name_post(record, number, post)} cannot be accepted: {error}{hint}") from None
    return referee


def name_post(record: Record, number: int, post: Post) -> str:
    kind, _ = last_line(post.text)
    return f'Post {number} ({names_of(record)[post.seat]}: "{excerpt(kind)}")'


def _check_moves(record: Record) -> None:
    posts = posts_of(record)
    script = Script(posts)
    for number, (listed, true) in enumerate(zip_longest(record.moves, script.moves), start=1):
        if true is None:
            raise BadRecord(
                f"Move {number} ({_spell_move(record, listed)}) is in none of the {len(posts)} posts."
            )
        if listed != true:
            fault = f"is listed as ({_spell_move(record, listed)})" if listed else "is not listed"
            place = _post_of_move(posts, true[0], [*record.moves[: number - 1], true])
            raise BadRecord(f"Move {number} {fault}, but post {place} has ({_spell_move(record, true)}).")
    if record.takebacks != script.takebacks:
        raise BadRecord("The record's `takebacks` are not those in its posts.")


def _post_of_move(posts: Sequence[Post], seat: Seat, moves: Sequence[tuple[Seat, str]]) -> int:
    """The number of the post that spells out the last of these moves, which is this seat's."""
    places = [
        number
        for number, post in enumerate(posts, start=1)
        if post.seat == seat and last_line(post.text)[0] in ("move", "open")
    ]
    return places[sum(mover == seat for mover, _ in moves) - 1]


def _spell_move(record: Record, move: tuple[Seat, str]) -> str:
    return f'{names_of(record)[move[0]]}: "{excerpt(move[1])}"'


def _check_outcome(record: Record, referee: Referee) -> None:
    outcome, last = record.outcome, f"post {referee.ledger.length}"
    if outcome and not referee.outcome and record.is_claimed:
        if fault := _why_not_claimable(outcome, referee):
            raise BadRecord(f"After {last}, the server's claim {spell(outcome)} is impossible: {fault}.")
    elif outcome != referee.outcome:
        given = f"The outcome {spell(outcome)}" if outcome else "The lack of an outcome"
        truth = f"they end it as {spell(referee.outcome)}" if referee.outcome else "the match is not over"
        raise BadRecord(f"{given} does not follow from the posts: after {last}, {truth}.")
    elif record.is_claimed:
        raise BadRecord(f"The record is marked `is_claimed`, but after {last} it has nothing to claim.")


def _why_not_claimable(outcome: Outcome, referee: Referee) -> str | None:
    if outcome["reason"] not in _CLAIMABLE:
        return "only posts can end a match in that way"
    if outcome["scores"] != referee.scores:
        return "those are not the scores of the position"
    if outcome["reason"] == ABORTED and outcome["winner"] is not None:
        return "an aborted match has no winner"
    if outcome["reason"] == ABORTED and all(party.choices for party in referee.ledger.parties):
        return "both players had moved"
    return None


def _check_unpaid(record: Record, referee: Referee) -> None:
    owed, after = referee.ruling.unpaid, f"After post {referee.ledger.length}"
    for seat, duty in record.unpaid:
        if (seat, duty) not in owed:
            name = names_of(record)[seat]
            raise BadRecord(f'{after}, {name} did not owe "{excerpt(duty)}", which the record calls unpaid.')
    for seat, duty in owed:
        if (seat, duty) not in record.unpaid:
            raise BadRecord(f'{after}, {names_of(record)[seat]} owed "{duty}", which the record leaves out.')
