"""Why a key of the match screen is unavailable just now."""

from duelhall_client.boards.board import MATCH_IS_OVER, ONLY_WATCHING
from duelhall_client.presentation import deadlines, rematch
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.modes import MatchMode, Solo, Watching
from duelhall_client.presentation.practice import why_no_hint
from duelhall_client.presentation.replay import why_no_replay
from duelhall_client.presentation.review.wording import why_no_review

NOT_DEALT = "The cards have not been dealt yet."
STILL_SENDING = "Your move is still on its way."


def why_not(name: str, mode: MatchMode) -> str:
    """`name` is that of an action which no part of the screen offers."""
    state = mode.room.state
    if name in ("chat", "mute") and isinstance(mode, Solo | HotSeat):
        return "Only a match over the network has a chat."
    if name == "replay":
        return why_no_replay(state) or "This match has no replay."
    if name == "hint" and (reason := why_no_hint(mode)) and not state["outcome"]:
        return reason
    # The two share a key.
    if name in ("hint", "review"):
        return why_no_review(state) or "This match has no review."
    if isinstance(mode, Watching):
        return ONLY_WATCHING
    if name == "pause":
        return MATCH_IS_OVER if state["outcome"] else "Only a solo or hot-seat match can be paused."
    if name == "invite" and isinstance(mode, Solo | HotSeat):
        return "Only a match over the network has an invite."
    if not all(state["players"]):
        if state["outcome"]:
            return "This room was closed before anyone joined."
        return "Your opponent has not joined yet."
    if name == "invite":
        return "There is no invite to show for this room."
    if name == "propose":
        return rematch.TOO_OLD
    if name == "accept":
        return "There is no offer to accept."
    if state["outcome"]:
        return MATCH_IS_OVER
    if name == "undo":
        return NOT_DEALT if state["status"] == "waiting" else "This server is too old for takebacks."
    if name in ("agree", "decline"):
        return "There is no request for a takeback to answer."
    if name == "claim" and (reason := deadlines.why_no_claim(mode.room)):
        return reason
    if name == "draw" and isinstance(mode, Solo):
        return "A computer rival never agrees to a draw."
    if name == "abort":
        return "A dealt match can be aborted only on an opponent who never came."
    return "That cannot be done at this point of the match."
