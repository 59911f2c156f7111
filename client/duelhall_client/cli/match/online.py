"""Plays a match on a network server, from connecting to the summary that is printed on leaving."""

import asyncio
import os
from dataclasses import replace
from functools import partial

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.addresses import invitations_for
from duelhall_client.cli.hosting.browser_access import why_no_page
from duelhall_client.cli.hosting.install_source import install_source
from duelhall_client.cli.hosting.repairs import print_repairs, take_repair_notices
from duelhall_client.cli.hosting.results import note_result
from duelhall_client.cli.hosting.startup import invite_place, restart_if_killed
from duelhall_client.cli.match.notifier import Notifier
from duelhall_client.cli.match.replaying import load_replay
from duelhall_client.cli.match.sealing import as_required, call_off, check_page_can_play, sealing_for
from duelhall_client.cli.match.series import play_series
from duelhall_client.cli.match.summary import may_miss_the_end, print_exit_summary, print_greeting
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.cli.saves.last_positions import PositionKeeper, read_last_position
from duelhall_client.cli.saves.sealed_seats import journal_elsewhere
from duelhall_client.cli.saves.seat_links import seat_link_of
from duelhall_client.cli.saves.seats import RoomGone, ticket_pledged_elsewhere
from duelhall_client.library import DuelhallError, NotSealed, Refusal, Session, Ticket, Unreachable, Witness
from duelhall_client.library.fair_deal import PledgedElsewhere
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.library.terms import ChooseOptions
from duelhall_client.plain.terminal import is_interactive, warn
from duelhall_client.presentation.clocks import spell_time_control
from duelhall_client.presentation.context import Invitation, MatchContext
from duelhall_client.presentation.deadlines import has_deadlines
from duelhall_client.presentation.front_end import FrontEnd
from duelhall_client.presentation.modes import Online
from duelhall_client.presentation.options import edition_notices, older_server_notices
from duelhall_client.presentation.pacing import finish_exchange
from duelhall_client.presentation.protection import ORDINARY_NOTICE
from duelhall_client.presentation.wording import awaits_a_guest
from duelhall_protocol.errors import ErrorCode
from duelhall_protocol.seat_links import SeatLink

_BACKGROUND_NOTE = (
    "Your server runs in the background, so closing this screen cuts nobody off. "
    "`{command} status` shows it and `{command} stop` ends it."
)
_NEW_INVITE_NOTICE = "Your address has changed, so the old invite no longer works."
_OUTCOME_UNKNOWN = (ErrorCode.UNAVAILABLE, ErrorCode.INTERNAL)
_CHECKOUT_NOTE = "From a checkout, put `scripts/play` in front of the line."


def play_online(
    cli: CliContext,
    seat: SavedSeat,
    ticket: Ticket | None = None,
    *,
    is_new: bool = False,
    choose_options: ChooseOptions | None = None,
) -> None:
    """Play at a seat whose lock is held, and at each rematch after it.

    A `ticket` replaces the saved one only if the server accepts it.
    """
    latest = seat, as_required(cli, ticket or seat.ticket)

    async def play_one(front: FrontEnd, current: SavedSeat) -> str | None:
        nonlocal latest
        follows_a_fallback = current is not seat and latest[0].ticket.mode == "ordinary"
        if current is not seat:
            latest = current, current.ticket.changed(server=seat.ticket.server, hosting=seat.ticket.hosting)
        return await _play_one_match(
            cli,
            front,
            *latest,
            is_new=is_new and current is seat,
            follows_a_fallback=follows_a_fallback,
            choose_options=choose_options,
        )

    try:
        play_series(cli, seat, play_one)
    except PledgedElsewhere as elsewhere:
        # The player is asked only now, when the screen has closed.
        rematch, taken_over = latest[0], ticket_pledged_elsewhere(latest[1], elsewhere)
        if not rematch.take():
            raise DuelhallError(f"Room {taken_over.room} is already open in another terminal.") from None
        play_online(cli, rematch, taken_over)


async def _play_one_match(
    cli: CliContext,
    front: FrontEnd,
    seat: SavedSeat,
    ticket: Ticket,
    *,
    is_new: bool,
    follows_a_fallback: bool,
    choose_options: ChooseOptions | None,
) -> str | None:
    hosting, saved_hosting = ticket.hosting, seat.ticket.hosting
    has_new_invite = bool(hosting and saved_hosting and invite_place(hosting) != invite_place(saved_hosting))
    notifier = Notifier(cli.on_turn) if cli.on_turn and not cli.in_browser else None
    witness = Witness(seat.journal)
    positions = None if hosting else PositionKeeper(seat)
    # Only such a seat waits for its server. A host starts its own, and a new address may be mistyped.
    is_guest_at_saved_address = not hosting and ticket.server == seat.ticket.server
    may_look_back = is_guest_at_saved_address and is_interactive() and not cli.in_browser
    session = Session(
        ticket.changed(ca_file=cli.ca_file or ticket.ca_file),
        save=seat.save,
        witness=witness,
        on_turn=notifier,
        before_retry=(lambda: asyncio.to_thread(restart_if_killed, cli.home, hosting)) if hosting else None,
        sealing=sealing_for(cli, seat),
        on_state=positions,
        last_position=partial(read_last_position, seat) if may_look_back else None,
        choose_options=choose_options,
    )
    try:
        if cli.in_browser:
            check_page_can_play(seat)
        known = MatchContext(
            has_new_invite=has_new_invite,
            follows_a_fallback=follows_a_fallback,
            journal_elsewhere=journal_elsewhere(seat),
        )
        try:
            await _play(cli, front, seat, session, witness, known)
        finally:
            if positions:
                positions.close()
        if cli.in_browser and not session.state["rematch"]:
            await _hand_to_browser(cli, seat, session.ticket)
    except PledgedElsewhere as elsewhere:
        if elsewhere.is_dealt or not cli.in_browser:
            raise
        # Only the copy that pledged can finish the deal, and that may be this page, which needs the relay.
        await _hand_to_browser(cli, seat, ticket.changed(is_pledged_elsewhere=True))
        return None
    except NotSealed:
        await _leave_unsealed(seat, session, witness)
        raise
    except DuelhallError as error:
        is_host_away = isinstance(error, Unreachable) and is_guest_at_saved_address
        if not (is_host_away and cli.in_browser and ticket.progress.status == "playing"):
            raise _after_failure(error, seat, session, witness, is_new=is_new) from None
        # The page shows the last position that it has seen, and keeps trying.
        await _hand_to_browser(cli, seat, ticket)
        return None
    finally:
        seat.release()
    if notifier and notifier.failure_message:
        warn(notifier.failure_message)
    return session.state["rematch"]


async def _leave_unsealed(seat: SavedSeat, session: Session, witness: Witness) -> None:
    # Another copy of a seat that has moved may still mean to play, with this machine as its host.
    has_moved = _has_moved(witness)
    if session.has_sent_token and not has_moved:
        await call_off(session.ticket)
    if not (has_moved and session.ticket.hosting):
        seat.delete()


def _after_failure(
    error: DuelhallError, seat: SavedSeat, session: Session, witness: Witness, *, is_new: bool
) -> DuelhallError:
    """Delete the seat's file if it leads nowhere, and return the error to show."""
    code = error.code if isinstance(error, Refusal) else None
    if code == ErrorCode.REPLACED and _has_moved(witness):
        again = f"{own_command()} resume {seat.ticket.room}"
        return Refusal(ErrorCode.REPLACED, f"{error}\nTo take it back here: {again}")
    is_refused = code is not None and code not in _OUTCOME_UNKNOWN
    # The file has the only copy of the token, so it goes only if the server certainly gave that no seat.
    if seat.ticket.seat is None and (is_refused or (is_new and not session.has_sent_token)):
        seat.delete()
    elif code == ErrorCode.NO_SUCH_ROOM:
        return RoomGone(seat)
    return error


def _has_moved(witness: Witness) -> bool:
    """Whether the seat has been exported, imported or shown as a link."""
    return "moved" in witness.notes["doubts"]


async def _play(
    cli: CliContext, front: FrontEnd, seat: SavedSeat, session: Session, witness: Witness, known: MatchContext
) -> None:
    """`known` is the part of the context that needs no connection."""
    is_first_time = session.ticket.seat is None
    async with session:
        context = await _match_context(cli, session, witness, is_first_time, known)
        repairs = take_repair_notices(cli.home) if session.ticket.hosting else []
        context = replace(context, greetings=[*repairs, *context.greetings])
        has_printed_audit = False
        if not session.state["rematch"]:
            if cli.in_browser:
                print_greeting(cli, context, awaits_a_guest=awaits_a_guest(session))
                return
            has_printed_audit = await front.show_match(Online(session), context)
        await finish_exchange(session)
        if session.ticket.hosting:
            print_repairs(cli, repairs)
            note_result(seat, awaits_guest=has_deadlines(session.state) and may_miss_the_end(session))
        await print_exit_summary(cli, session, None if has_printed_audit else context.audit)


async def _hand_to_browser(cli: CliContext, seat: SavedSeat, ticket: Ticket) -> None:
    from duelhall_client.cli.match.browser.play import play_in_browser

    await play_in_browser(cli, seat, ticket)


async def _match_context(
    cli: CliContext, session: Session, witness: Witness, is_first_time: bool, known: MatchContext
) -> MatchContext:
    ticket = session.ticket
    notes = [_CHECKOUT_NOTE] if os.environ.get("DUELHALL_FROM_CHECKOUT") else []
    if (clock := session.state["clock"]) and "days" in clock:
        notes.insert(
            0, f"The clock is {spell_time_control(clock)}. You can leave, and come back for the deal."
        )
    notes[:0] = edition_notices(session.seated["game"], session.seated["options"])
    greetings = [ORDINARY_NOTICE] if is_first_time and not (ticket.hosting or ticket.sealed) else []
    if is_first_time and session.seat == 0:
        greetings += older_server_notices(session.seated["game"], session.about)
    if session.unreachable:
        greetings.append(str(session.unreachable).partition("\n")[0])
    source = install_source() if awaits_a_guest(session) else None

    def give_seat_link(invitation: Invitation) -> SeatLink:
        witness.doubts("moved")
        return seat_link_of(session.ticket, invitation.invite.address)

    audit = Auditor(session, cli.home)
    context = replace(
        known,
        invitations=[
            replace(each, source=source) for each in invitations_for(ticket, session.seated["room"])
        ],
        invite_notes=[*notes, _BACKGROUND_NOTE.format(command=own_command())] if ticket.hosting else notes,
        greetings=[*greetings, _NEW_INVITE_NOTICE] if known.has_new_invite else greetings,
        is_host=ticket.hosting is not None,
        audit=audit,
        load_replay=partial(load_replay, session, cli.home, audit),
        ask_why_no_page=partial(why_no_page, ticket),
        give_seat_link=give_seat_link,
    )
    # A guest does not wait for the answer unless they ask to see a link.
    return await context.with_links() if ticket.hosting or awaits_a_guest(session) else context
