"""What is printed when a player leaves a match, or hands it to the browser."""

from dataclasses import replace

from duelhall_client.boards.words import words_for
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.install_source import own_command
from duelhall_client.library import Session, Ticket
from duelhall_client.plain.links import say_invite, say_qr
from duelhall_client.plain.terminal import say
from duelhall_client.presentation.context import MatchContext, RunAudit
from duelhall_client.presentation.modes import scene_of
from duelhall_client.presentation.protection import halt_notice, is_without_its_secret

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
    if not state["outcome"]:
        say(_SAVED_NOTE.format(own_command(), session.seated["room"]))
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
    print_server_note(cli, session.ticket)


def print_server_note(cli: CliContext, ticket: Ticket) -> None:
    if ticket.hosting and BackgroundServer(cli.home).running():
        say(
            "Your server is still running in the background. "
            f"It ends by itself when no room is open, or now with: {own_command()} stop"
        )
