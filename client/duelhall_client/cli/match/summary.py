"""What is printed when a player leaves a match, or hands it to the browser."""

from dataclasses import replace

from duelhall_client.boards.words import words_for
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.addresses import best_invitation
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.results import KEPT_DAYS
from duelhall_client.cli.own_command import own_command
from duelhall_client.library import Session, Ticket
from duelhall_client.plain.links import say_invite, say_qr
from duelhall_client.plain.terminal import say
from duelhall_client.presentation.clocks import spell_duration
from duelhall_client.presentation.context import MatchContext, RunAudit
from duelhall_client.presentation.deadlines import has_deadlines
from duelhall_client.presentation.modes import scene_of
from duelhall_client.presentation.protection import halt_notice, is_without_its_secret
from duelhall_client.presentation.wording import awaits_a_guest, opponent_of
from duelhall_protocol.frames import Clock
from duelhall_protocol.seats import other

_SAVED_NOTE = "The match is saved. To return to it: {} resume {}"


def print_greeting(cli: CliContext, context: MatchContext, *, awaits_a_guest: bool) -> None:
    """With `--browser`, what the match's screen would have shown first."""
    for greeting in context.greetings:
        say(greeting)
    if awaits_a_guest or context.has_new_invite:
        say_invite(context)
        if (link := context.invitations[0].link) and not cli.is_plain:
            say_qr(link, lines_after=5)
            # The code has pushed the link out of a small window.
            say(f"For your friend: {link}")


def print_interrupted(ticket: Ticket) -> None:
    if ticket.seat is not None and ticket.progress.status != "over":
        say(f"\n{_SAVED_NOTE.format(own_command(), ticket.room)}")


async def print_exit_summary(cli: CliContext, session: Session, audit: RunAudit | None) -> None:
    state = session.state
    if session.pending:
        say(f'The server had not confirmed "{session.pending}". Resuming shows whether it was played.')
    # What stopped a seat in mid-match may be the only sign of a cheat, so it outlasts the screen.
    halt = "" if is_without_its_secret(session) else halt_notice(session)
    if halt and not cli.is_plain:
        say(halt)
    if session.unreachable:
        say(str(session.unreachable))
    if not state["outcome"]:
        say(_SAVED_NOTE.format(own_command(), session.seated["room"]))
        if not (session.ticket.local or halt):
            _print_what_next(cli, session)
    elif not cli.is_plain:
        scene = scene_of(session, state, None)
        say(
            words_for(session.seated["game"]).verdict(
                replace(scene, is_shared=session.ticket.local == "hotseat")
            )
        )
    if (state["outcome"] or halt) and all(state["players"]) and audit:
        say(str(await audit()))
    if state["rematch"]:
        say(f"The rematch is in room {state['rematch']}.")
        return
    if session.seat in state["offers"]["rematch"]:
        again = f"{own_command()} resume {session.seated['room']}"
        say(f"Your offer of a rematch stands. To see the answer: {again}")
    if session.ticket.hosting and has_deadlines(state) and may_miss_the_end(session):
        say(
            f"Your server stays up for {KEPT_DAYS} days, so that {opponent_of(session)} can see the end and "
            f"fetch the record. To end it sooner: {own_command()} stop"
        )
    else:
        print_server_note(cli, session.ticket)


def may_miss_the_end(session: Session) -> bool:
    """Whether the match is over for good, and the opponent is not known to be here to see that."""
    state, presence = session.state, session.presence
    is_here = presence is not None and presence["connected"][other(session.seat)]
    return bool(state["outcome"]) and all(state["players"]) and not (state["rematch"] or is_here)


def _print_what_next(cli: CliContext, session: Session) -> None:
    clock, ticket, command = session.state["clock"], session.ticket, own_command()
    if clock and "days" not in clock:
        return
    if clock and not session.is_showing_last_position:
        say(_whose_move(session, clock))
        if awaits_a_guest(session) and not cli.is_plain:
            say(f"Their invite: {best_invitation(ticket).line}")
    if not session.prompt:
        say(f"`{command} wait` tells you when it is your move, and `{command} status` how each match stands.")
    if clock and ticket.hosting:
        say(
            "Your friend can move only while this machine is on, and no time is charged while it is off. "
            f"After a restart, `{command} wait` or `{command} resume` hosts the match again."
        )


def _whose_move(session: Session, clock: Clock) -> str:
    state, name = session.state, opponent_of(session)
    if awaits_a_guest(session):
        return "Once your friend has joined, come back for the deal. No clock runs until then."
    if state["status"] == "waiting":
        if session.sealing.awaits_consent:
            return "The deal waits for your answer to the warning."
        return f"The deal waits for {name} to come back."
    is_mine = session.seat in state["waiting_for"]
    left = session.seconds_left(session.seat if is_mine else other(session.seat))
    if not left:
        late = f"You are past the deadline, so {name} can claim the win until you move."
        return late if is_mine else f"{name} is past the deadline, so you can claim the win."
    if is_mine:
        return f"It is your move, with {spell_duration(left)} left."
    return f"It is {name}'s move, with {spell_duration(left)} left. After that you can claim the win."


def print_server_note(cli: CliContext, ticket: Ticket) -> None:
    if ticket.hosting and BackgroundServer(cli.home).running():
        say(
            "Your server is still running in the background. "
            f"It ends by itself when no room is open, or now with: {own_command()} stop"
        )
