"""Asking for a takeback, and answering a request. The request waits in the bars, so a move can decline it."""

import asyncio
from collections.abc import Callable

from duelhall_client.boards.board import Unavailable
from duelhall_client.boards.fitting import MESSAGE_CELLS, fit
from duelhall_client.library import DuelhallError
from duelhall_client.presentation import last_position, takebacks, wording
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.modes import MatchMode, Online, Solo, Watching
from duelhall_client.presentation.pacing import is_opponent_away
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.answers import TOO_SOON, ShownQuestion
from duelhall_client.screens.dialogs import Question
from duelhall_client.screens.match.pause import PauseControls
from duelhall_client.screens.match.requests import try_request
from duelhall_client.screens.match.typed_ahead import TypedAhead
from duelhall_client.screens.table.pointing import PointingTracker
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.text import toast

_HOW_TO_ANSWER = "y agrees; n or a move declines."
_TOAST_SECONDS = 10


class TakebackControls:
    def __init__(
        self,
        table: Table,
        mode: MatchMode,
        pause: PauseControls | None,
        typed_ahead: TypedAhead,
        *,
        first_leave: Callable[[], str],
    ) -> None:
        """`first_leave` gives what must be said before a key that an open dialog would take."""
        self._table = table
        self._mode = mode
        self._pause = pause
        self._typed_ahead = typed_ahead
        self._first_leave = first_leave
        self._request: takebacks.Request | None = None
        self._shown = ShownQuestion()
        self._undone = ""
        self._pointing = PointingTracker(table)
        # Each press undoes one move more, so it waits for the answer to the one before.
        self._asking = asyncio.Lock()

    def actions(self) -> Actions:
        room = self._mode.room
        if isinstance(self._mode, Watching) or room.state["status"] != "playing":
            return {}
        if self._is_asked:
            return {"undo": self._repeat_question, "agree": self._agree, "decline": self._decline}
        return {"undo": self._ask} if "takeback" in room.features else {}

    @property
    def _is_asked(self) -> bool:
        return isinstance(self._mode, Online) and bool(
            self._request and self._request.asker != self._mode.room.seat
        )

    def update(self) -> None:
        """Call it when the table has a new scene."""
        room = self._mode.room
        is_live = not (isinstance(self._mode, HotSeat) or last_position.is_shown(room))
        self._request = takebacks.request_in(room) if is_live else None
        if not (self._shown.show(self._request) and self._request):
            return
        self._undone = takebacks.what_is_undone(room.state, room.history)
        self._pointing.reset()
        is_in_the_bar = self._table.screen.is_active and self.text.endswith(self._undone)
        if self._is_asked and not is_in_the_bar:
            self._toast_question()

    @property
    def text(self) -> str:
        """For the message bar. Empty while the player points at something, or has a move to send."""
        board, scene, request = self._table.board, self._table.scene, self._request
        if not (request and board and scene) or board.proposal() or self._pointing.has_pointed:
            return ""
        asks = f"{scene.does(request.asker, 'ask')} for a takeback."
        if self._is_asked:
            asks = f"{asks} {_HOW_TO_ANSWER}"
        elif isinstance(self._mode, Online):
            is_away = is_opponent_away(self._mode.room)
            asks = f"{asks} Waiting for {scene.label(scene.far)}{', who is away' * is_away}."
        return f"{asks}\n{fit(self._undone, MESSAGE_CELLS)}"

    def _toast_question(self) -> None:
        assert self._request
        name = wording.names_of(self._mode.room.state)[self._request.asker]
        question = f"{name} asks for a takeback. {self._undone} {self._first_leave()}{_HOW_TO_ANSWER}"
        self._table.app.clear_notifications()
        toast(self._table.app, question, seconds=_TOAST_SECONDS)

    async def _repeat_question(self) -> None:
        self._toast_question()

    async def _agree(self) -> None:
        self._answer(agrees=True)

    async def _decline(self) -> None:
        self._answer(agrees=False)

    def _answer(self, *, agrees: bool) -> None:
        assert self._request
        assert isinstance(self._mode, Online)
        if not self._shown.was_read_by(self._typed_ahead.last_key):
            self._table.post_message(Unavailable(TOO_SOON))
            return
        self._table.app.clear_notifications()
        answer = takebacks.answer(self._mode.room, self._request, agrees=agrees)
        self._table.run_worker(try_request(self._table.app, answer, "Not answered."))

    async def _ask(self) -> None:
        self._table.app.clear_notifications()
        if self._request:
            self._table.post_message(Unavailable("You have asked already, and there is no answer yet."))
        elif not (isinstance(self._mode, HotSeat) and self._asking.locked()):
            self._table.run_worker(self._ask_in_turn())

    async def _ask_in_turn(self) -> None:
        mode, app = self._mode, self._table.app
        async with self._asking:
            if isinstance(mode, HotSeat):
                await self._ask_at_one_terminal(mode)
            elif isinstance(mode, Solo):
                if await try_request(app, takebacks.ask(mode.room), "Not undone.") and self._pause:
                    self._pause.lift_cover()
            elif isinstance(mode, Online):
                await try_request(app, takebacks.ask(mode.room), "Not asked.")

    async def _ask_at_one_terminal(self, pair: HotSeat) -> None:
        app = self._table.app
        try:
            question = Question(await pair.ask_for_takeback())
        except DuelhallError as error:
            toast(app, str(error))
            return

        def answered(agrees: bool | None) -> None:
            self._table.run_worker(try_request(app, pair.answer_takeback(agrees=bool(agrees)), "Not done."))

        # Both players read the question, so no hand may show behind it.
        if self._pause and await self._pause.hide_secrets():
            question.add_class("opaque")
        app.push_screen(question, answered)
