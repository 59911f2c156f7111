"""Resigning, aborting, claiming a win, and offering or accepting a draw."""

from textual.widget import Widget

from duelhall_client.boards.board import Unavailable
from duelhall_client.presentation import deadlines, wording
from duelhall_client.presentation.modes import Playing, Solo
from duelhall_client.screens.actions import Action, Actions
from duelhall_client.screens.dialogs import Question
from duelhall_client.screens.match.pause import PauseControls
from duelhall_client.screens.match.requests import try_request

HOW_TO_ABORT = "Ctrl+X calls the match off."
HOW_TO_CLAIM = "Ctrl+L claims the win."


class OfferControls:
    def __init__(self, screen: Widget, mode: Playing, pause: PauseControls | None) -> None:
        self._screen = screen
        self._mode = mode
        self._pause = pause

    def actions(self) -> Actions:
        state = self._mode.room.state
        if not all(state["players"]):
            return {} if state["outcome"] else {"close_room": self._resign}
        if state["outcome"]:
            return {}
        if isinstance(self._mode, Solo):
            # A rival never agrees to a draw.
            return {"resign": self._resign}
        abort = {"abort": self._abort} if wording.abort_chance(self._mode.room) else {}
        claim = {"claim": self._claim} if deadlines.has_deadlines(state) else {}
        return {"resign": self._resign, "draw": self._offer_draw, **abort, **claim}

    async def _resign(self) -> None:
        self._request_if_sure(Question(wording.resign_question(self._mode.room)), self._mode.room.resign)

    async def _abort(self) -> None:
        self._request_if_sure(Question(wording.ABORT_QUESTION), self._mode.room.abort)

    async def _offer_draw(self) -> None:
        # The answer is for this position, and the opponent may move while the question is open.
        question, version = Question(self._mode.draw_question()), self._mode.room.state["version"]
        # In hot-seat play both players answer this question, so no hand may show behind it.
        if self._pause and await self._pause.hide_secrets():
            question.add_class("opaque")
        self._request_if_sure(question, lambda: self._mode.offer("draw", version=version))

    async def _claim(self) -> None:
        session = self._mode.room
        if reason := deadlines.why_no_claim(session):
            self._screen.post_message(Unavailable(reason))
        else:
            self._request_if_sure(Question(deadlines.claim_question(session)), session.claim)

    def _request_if_sure(self, question: Question, request: Action) -> None:
        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self._screen.run_worker(try_request(self._screen.app, request(), "Not done."))

        self._screen.app.push_screen(question, answered)
