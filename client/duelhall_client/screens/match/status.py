"""What the status bar and the message bar say during a live match."""

from typing import Any

from rich.text import Text

from duelhall_client.boards import inks
from duelhall_client.boards.fitting import MESSAGE_CELLS, fit
from duelhall_client.boards.scene import Scene
from duelhall_client.library import Session
from duelhall_client.presentation import deadlines, last_position, protection, takebacks, wording
from duelhall_client.presentation.clocks import is_short
from duelhall_client.presentation.modes import MatchMode, Online, Solo, Watching
from duelhall_client.presentation.pacing import Pacer
from duelhall_client.presentation.practice import practice_marks
from duelhall_client.screens.match.moves import MoveSender
from duelhall_client.screens.match.offers import HOW_TO_ABORT, HOW_TO_CLAIM
from duelhall_client.screens.match.presence import presence_text
from duelhall_client.screens.match.tips import HOW_TO_STOP
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.bars import BarMessage

_HALTED_ADVICE = "This seat cannot play. Enter says more, and Ctrl+R resigns."


def titles(mode: MatchMode, scene: Scene[Any, Any]) -> list[str]:
    """For the left of the status bar, which shows the first that fits."""
    seated = mode.room.seated
    if isinstance(mode, Online | Watching) and (asker := takebacks.asker_in(mode.room.state)) is not None:
        asks = f"{scene.does(asker, 'ask')} for a takeback"
        if scene.viewer in (None, asker):
            return [asks, "Takeback?"]
        return [f"{asks}: y/n", "Takeback? y/n", "Takeback?"]
    if offers := mode.room.state["offers"]["draw"]:
        return [f"½ {scene.does(offers[0], 'offer')} a draw", "½ Draw?"]
    return [f"{seated['title']} · {seated['room']}", seated["title"]]


def marks(mode: MatchMode) -> list[Text]:
    """Whether the match is practice or sealed: in full, and then in as few cells as will do."""
    if mode.room.state.get("is_practice"):
        return [Text(mark, inks.FOCUS) for mark in practice_marks(mode.room)]
    if (mark := protection.mark_of(mode.room)) is None:
        return []
    ink = inks.GOOD if mark.is_good else inks.BAD
    return [Text(f"{mark.word} {mark.code}".rstrip(), ink), Text(mark.word, ink)]


def turn(mode: MatchMode, scene: Scene[Any, Any], *, is_stalled: bool) -> Text:
    if scene.outcome:
        return Text("Match over", inks.STRONG)
    if last_position.is_shown(mode.room):
        return Text.assemble((f" {last_position.MARK} ", inks.BAD + inks.MARKED))
    if isinstance(mode, Watching):
        movers = [scene.label(seat) for seat in scene.waiting_for]
        return Text("Both to move" if movers[1:] else f"{movers[0]} to move" if movers else "")
    if scene.prompt:
        own_turn = "Time is short" if is_short_of_time(mode) else "Your move"
        words = f"{scene.label(scene.near)} to move" if scene.is_shared else own_turn
        return Text.assemble((f" ▶ {words} ", inks.FOCUS + inks.MARKED))
    if wording.awaits_a_guest(mode.room):
        return Text("Waiting for a friend")
    if mode.room.sealing.halted or (mode.room.sealing.match and scene.view is None and not is_stalled):
        return Text()
    return Text(f"Waiting for {scene.label(scene.far)}" if scene.far in scene.waiting_for else "")


def is_short_of_time(mode: MatchMode) -> bool:
    """Whether the player has a move to make, and little time for it."""
    if isinstance(mode, Watching):
        return False
    clock, left = mode.room.state["clock"], mode.room.seconds_left(mode.room.seat)
    return bool(clock and left and mode.room.prompt and is_short(clock, left))


def side_note(
    mode: MatchMode, scene: Scene[Any, Any], *, unread: int, can_reinvite: bool, has_tip: bool, hint: str
) -> Text:
    """For the right of the status bar."""
    if isinstance(mode, Online | Watching):
        return presence_text(mode.room, scene, unread=unread, can_reinvite=can_reinvite)
    if mode.room.trouble:
        return Text("✗ Cannot save", inks.BAD)
    if hint:
        return Text(hint, inks.GOOD + inks.STRONG)
    solo_keys = "a Hint  u Undo  " * (isinstance(mode, Solo) and not scene.outcome)
    return Text(HOW_TO_STOP if has_tip else f"{solo_keys}^p Pause", inks.FAINT)


def message(
    mode: MatchMode,
    table: Table,
    moves: MoveSender | None,
    pacer: Pacer,
    *,
    halt: str,
    tip: str,
    takeback: str,
) -> BarMessage:
    room = mode.room
    if notice := last_position.notice(room):
        return BarMessage(notice, "warning")
    if halt and not table.result:
        return BarMessage(f"{fit(halt.splitlines()[0], MESSAGE_CELLS)}\n{_HALTED_ADVICE}", "warning")
    if moves and (proposal := moves.proposal):
        return BarMessage(proposal.preview, "preview")
    is_sending = moves is not None and moves.is_sending
    if room.trouble:
        queued = "\nYour move will be sent when it is back." if is_sending else ""
        return BarMessage(wording.trouble_notice(room.trouble) + queued, "warning")
    if takeback and not is_sending:
        return BarMessage(takeback, "question")
    if isinstance(mode, Online) and not (room.state["prompt"] or deadlines.why_no_claim(mode.room)):
        abort = f" {HOW_TO_ABORT}" if wording.abort_chance(mode.room) == "now" else ""
        return BarMessage(
            f"{wording.opponent_of(mode.room)} is past the deadline.\n{HOW_TO_CLAIM}{abort} Or go on waiting."
        )
    if isinstance(mode, Online) and pacer.is_stalled and not table.result:
        first, _, reason = protection.waiting_notice(mode.room).partition("\n")
        abort = f" {HOW_TO_ABORT}" if not table.board and wording.abort_chance(mode.room) else ""
        return BarMessage(f"{fit(first, MESSAGE_CELLS - len(abort))}{abort}\n{reason}")
    # The board still shows the prompt that a sealed move has answered, until that move's cards have come.
    if is_sending or (table.scene and table.scene.prompt and pacer.is_holding):
        return BarMessage("Sending…")
    if not isinstance(mode, Watching) and (wording.awaits_a_guest(room) or _is_being_asked(mode.room)):
        return BarMessage("")
    if isinstance(mode, Online) and not table.board and wording.abort_chance(mode.room):
        return BarMessage(f"{wording.deal_notice(room)}\n{HOW_TO_ABORT}")
    if tip:
        return BarMessage(tip, "tip")
    return BarMessage(table.result or (table.board.caption() if table.board else wording.deal_notice(room)))


def _is_being_asked(session: Session) -> bool:
    return session.sealing.awaits_consent and not session.state["outcome"]
