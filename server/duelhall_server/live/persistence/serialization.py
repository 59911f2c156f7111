"""Converts between a room's types in memory and its stored types, one field at a time."""

from collections.abc import Sequence
from typing import Any, assert_never, cast

from msgspec import DecodeError, structs
from msgspec.msgpack import Decoder

from duelhall_protocol.codecs import pack
from duelhall_protocol.errors import Refusal
from duelhall_protocol.frames import Outcome
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.seats import Seat
from duelhall_server.games import Announcement, Game
from duelhall_server.games.position import Position
from duelhall_server.games.registry import find_game
from duelhall_server.games.takebacks import Takebacks
from duelhall_server.referee import Referee
from duelhall_server.referee.ledger import Ledger
from duelhall_server.rooms import entries
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.room import (
    ChatLine,
    DrawOffer,
    Holder,
    Player,
    Practice,
    Proposal,
    Receipt,
    Room,
    Series,
    Terms,
)
from duelhall_server.store import format as stored
from duelhall_server.store.errors import DamagedRoom, UnreadableRoom

_decode_takebacks = Decoder(Takebacks).decode


def dump_checkpoint(room: Room, log_length: int) -> stored.Checkpoint:
    offer = room.draw_offer
    first, second = (
        stored.Proposal(_dump_terms(each.terms), each.number) if each else None for each in room.proposals
    )
    return stored.Checkpoint(
        # A server that knows only format 5 would not find a rival in seat 0.
        format=stored.PRACTICE_FORMAT if room.practice or room.rival_seat == 0 else stored.ROOM_FORMAT,
        log_length=log_length,
        game=room.game.id,
        rules=room.rules_version,
        options=dict(room.options),
        entropy=room.entropy,
        players=[_dump_player(player) for player in room.players],
        version=room.version,
        moves_made=room.moves_made,
        last_move_version=room.last_move_version,
        state=room.position.packed if room.position else None,
        state_rules=room.game.rules_version,
        ledger=pack(room.referee.ledger) if room.referee else None,
        outcome=_dump_outcome(room.outcome) if room.outcome else None,
        is_public=room.is_public,
        draw_offer=stored.DrawOffer(offer.seat, offer.survives_own_move) if offer else None,
        takebacks=None if room.referee else pack(room.takebacks),
        proposals=(first, second),
        rematch=room.rematch,
        series=_dump_series(room.series),
        practice=_dump_practice(room.practice) if room.practice else None,
    )


def load_checkpoint(code: str, checkpoint: stored.Checkpoint) -> Room:
    """The room has no clock, holders or chat yet, since those have fields of their own."""
    game, position = _load_game(code, checkpoint.game, checkpoint.rules, checkpoint.state_rules), None
    if checkpoint.state is not None:
        try:
            position = Position.unpack(game, checkpoint.state, checkpoint.state_rules)
        except ValueError:
            raise DamagedRoom(code) from None
        if len(checkpoint.players) < 2:
            raise DamagedRoom(code)
    offer, referee = checkpoint.draw_offer, _load_referee(code, checkpoint, game, position)
    first, second = (
        Proposal(_load_terms(each.terms), each.number) if each else None for each in checkpoint.proposals
    )
    return Room(
        code=code,
        game=game,
        rules_version=checkpoint.rules,
        options=checkpoint.options,
        entropy=checkpoint.entropy,
        players=tuple(map(_load_player, checkpoint.players)),
        version=checkpoint.version,
        moves_made=checkpoint.moves_made,
        last_move_version=checkpoint.last_move_version,
        position=position,
        referee=referee,
        outcome=_load_outcome(checkpoint.outcome) if checkpoint.outcome else None,
        is_public=checkpoint.is_public,
        draw_offer=DrawOffer(offer.seat, offer.survives_own_move) if offer else None,
        takebacks=referee.ledger.takebacks if referee else _load_takebacks(code, checkpoint, game),
        proposals=(first, second),
        rematch=checkpoint.rematch,
        series=_load_series(checkpoint.series),
        practice=_load_practice(checkpoint.practice) if checkpoint.practice else None,
    )


def _load_referee(
    code: str, checkpoint: stored.Checkpoint, game: Game[Any], position: Position | None
) -> Referee | None:
    if checkpoint.ledger is None:
        return None
    try:
        ledger = Ledger.unpack(checkpoint.ledger)
        ledger.takebacks = _migrated(ledger.takebacks, game, checkpoint.state_rules)
    except (DecodeError, ValueError):
        raise DamagedRoom(code) from None
    return Referee(game, checkpoint.rules, checkpoint.options, ledger, position)


def _load_takebacks(code: str, checkpoint: stored.Checkpoint, game: Game[Any]) -> Takebacks:
    if checkpoint.takebacks is None:
        return Takebacks()
    try:
        return _migrated(_decode_takebacks(checkpoint.takebacks), game, checkpoint.state_rules)
    except (DecodeError, ValueError):
        raise DamagedRoom(code) from None


def _migrated(takebacks: Takebacks, game: Game[Any], rules_version: int) -> Takebacks:
    return structs.replace(takebacks, trail=takebacks.trail.migrated(game, rules_version))


def dump_head(
    room: Room, log_length: int, checkpoint_length: int, seats_to_charge: list[Seat]
) -> stored.Head:
    return stored.Head(
        log_length, checkpoint_length, room.waiting_for, _dump_clock(room.clock), seats_to_charge
    )


def load_clock(head: stored.Head, committed_at: int) -> Clock | None:
    clock = _load_clock(head.clock)
    return clock.at(committed_at, running=head.seats_to_charge) if clock else None


def dump_holders(room: Room) -> stored.Holders:
    first, second = (stored.Holder(each.connection, each.client) if each else None for each in room.holders)
    return first, second


def load_holders(holders: stored.Holders) -> tuple[Holder | None, Holder | None]:
    first, second = (Holder(each.connection, each.client) if each else None for each in holders)
    return first, second


def dump_chat_line(line: ChatLine) -> stored.ChatLine:
    return stored.ChatLine(line.number, line.seat, line.text, line.ref)


def load_chat_line(line: stored.ChatLine) -> ChatLine:
    return ChatLine(line.number, line.seat, line.text, line.ref)


def dump_entry(entry: entries.Entry) -> stored.Entry:
    match entry:
        case entries.Moved():
            return stored.Moved(entry.seat, entry.action, _dump_announcements(entry.announcements))
        case entries.Posted():
            seat, text, signature = entry.post
            return stored.Posted(
                seat, text, signature, entry.is_choice, _dump_announcements(entry.announcements)
            )
        case entries.Sealed():
            return stored.Sealed()
        case entries.Opened():
            return stored.Opened(
                game=entry.game.id,
                rules=entry.rules_version,
                options=dict(entry.options),
                entropy=entry.entropy,
                is_public=entry.is_public,
                clock=_dump_clock(entry.clock),
                series=_dump_series(entry.series),
                players=[_dump_player(player) for player in entry.players],
            )
        case entries.SeatTaken():
            return stored.SeatTaken(entry.seat, _dump_player(entry.player))
        case entries.Revealed():
            return stored.Revealed(entry.seat, entry.entropy)
        case entries.Dealt():
            return stored.Dealt(_dump_announcements(entry.announcements))
        case entries.Started():
            return stored.Started(entry.state, _dump_announcements(entry.announcements))
        case entries.Hinted():
            return stored.Hinted(_dump_announcements(entry.announcements))
        case entries.Offered():
            return stored.Offered(entry.seat, entry.what, entry.survives_own_move, _dump_terms(entry.terms))
        case entries.Declined():
            return stored.Declined(entry.seat)
        case entries.TookBack():
            return stored.TookBack(entry.seat, _dump_announcements(entry.announcements))
        case entries.Ended():
            return stored.Ended(_dump_outcome(entry.outcome), _dump_announcements(entry.announcements))
        case entries.RematchOpened():
            return stored.RematchOpened(entry.code)
        case entries.Announced():
            return stored.Announced(_dump_announcements(entry.announcements))
        case _:
            assert_never(entry)


def load_entry(code: str, entry: stored.Entry) -> entries.Entry:
    match entry:
        case stored.Moved():
            return entries.Moved(entry.seat, entry.action, _load_announcements(entry.announcements))
        case stored.Posted():
            post = Post(entry.seat, entry.text, entry.signature)
            return entries.Posted(post, entry.is_choice, _load_announcements(entry.announcements))
        case stored.Sealed():
            return entries.Sealed()
        case stored.Opened():
            return entries.Opened(
                game=_load_game(code, entry.game, entry.rules),
                rules_version=entry.rules,
                options=entry.options,
                entropy=entry.entropy,
                is_public=entry.is_public,
                clock=_load_clock(entry.clock),
                series=_load_series(entry.series),
                players=tuple(map(_load_player, entry.players)),
            )
        case stored.SeatTaken():
            return entries.SeatTaken(entry.seat, _load_player(entry.player))
        case stored.Revealed():
            return entries.Revealed(entry.seat, entry.entropy)
        case stored.Dealt():
            return entries.Dealt(_load_announcements(entry.announcements))
        case stored.Started():
            return entries.Started(entry.state, _load_announcements(entry.announcements))
        case stored.Hinted():
            return entries.Hinted(_load_announcements(entry.announcements))
        case stored.Offered():
            return entries.Offered(entry.seat, entry.what, entry.survives_own_move, _load_terms(entry.terms))
        case stored.Declined():
            return entries.Declined(entry.seat)
        case stored.TookBack():
            return entries.TookBack(entry.seat, _load_announcements(entry.announcements))
        case stored.Ended():
            return entries.Ended(_load_outcome(entry.outcome), _load_announcements(entry.announcements))
        case stored.RematchOpened():
            return entries.RematchOpened(entry.code)
        case stored.Announced():
            return entries.Announced(_load_announcements(entry.announcements))
        case _:
            assert_never(entry)


def _load_game(code: str, game_id: str, *rules_versions: int) -> Game[Any]:
    try:
        game = find_game(game_id)
    except Refusal:
        raise UnreadableRoom(f"The game in room {code} is not installed on this server.") from None
    if not all(map(game.can_play, rules_versions)):
        raise UnreadableRoom(f"Room {code} uses other rules of {game.title} than this server has.")
    return game


def _dump_player(player: Player) -> stored.Player:
    receipt = player.receipt
    return stored.Player(
        name=player.name,
        token_hash=player.token_hash,
        rival=player.rival,
        pledge=player.pledge,
        entropy=player.entropy,
        prompt_id=player.prompt_id,
        receipt=stored.Receipt(receipt.prompt_id, receipt.action) if receipt else None,
        is_expected=player.is_expected,
        sealed=player.sealed,
        knows_takebacks=player.knows_takebacks,
    )


def _load_player(player: stored.Player) -> Player:
    receipt = player.receipt
    return Player(
        name=player.name,
        token_hash=player.token_hash,
        rival=player.rival,
        pledge=player.pledge,
        entropy=player.entropy,
        prompt_id=player.prompt_id,
        receipt=Receipt(receipt.prompt_id, receipt.action) if receipt else None,
        is_expected=player.is_expected,
        sealed=player.sealed,
        knows_takebacks=player.knows_takebacks,
    )


def _dump_outcome(outcome: Outcome) -> stored.Outcome:
    # A game from another package may give a number as 1.0 or as True.
    winner, (first, second) = outcome["winner"], map(int, outcome["scores"])
    return stored.Outcome(None if winner is None else int(winner), outcome["reason"], (first, second))


def _load_outcome(outcome: stored.Outcome) -> Outcome:
    return {"winner": outcome.winner, "reason": outcome.reason, "scores": list(outcome.scores)}


def _dump_series(series: Series | None) -> stored.Series | None:
    return stored.Series(series.previous, series.wins, series.draws) if series else None


def _load_series(series: stored.Series | None) -> Series | None:
    return Series(series.previous, series.wins, series.draws) if series else None


def _dump_practice(practice: Practice) -> stored.Practice:
    return stored.Practice(practice.has_start, practice.has_hint, practice.moves_outside_hint)


def _load_practice(practice: stored.Practice) -> Practice:
    return Practice(
        has_start=practice.has_start,
        has_hint=practice.has_hint,
        moves_outside_hint=practice.moves_outside_hint,
    )


def _dump_terms(terms: Terms | None) -> stored.Terms | None:
    if terms is None:
        return None
    return stored.Terms(terms.game, dict(terms.options), _dump_clock(terms.clock), terms.is_sealed)


def _load_terms(terms: stored.Terms | None) -> Terms | None:
    return Terms(terms.game, terms.options, _load_clock(terms.clock), terms.is_sealed) if terms else None


def _dump_clock(clock: Clock | None) -> stored.Clock | None:
    if clock is None:
        return None
    return stored.Clock(clock.allowance, clock.increment, clock.remaining, clock.stamped_at, clock.is_days)


def _load_clock(clock: stored.Clock | None) -> Clock | None:
    if clock is None:
        return None
    return Clock(
        allowance=clock.allowance,
        increment=clock.increment,
        remaining=clock.remaining,
        stamped_at=clock.stamped_at,
        is_days=clock.is_days,
    )


def _dump_announcements(announcements: Sequence[Announcement]) -> stored.Announcements:
    # Any sequence is packed as a list and any dict as a map, so nothing needs to be copied.
    return cast(stored.Announcements, [(each.audience, each.event) for each in announcements])


def _load_announcements(announcements: stored.Announcements) -> list[Announcement]:
    return [Announcement(audience=audience, event=event) for audience, event in announcements]
