"""Shows notices on the full screen: as a toast, with the bell, or through the scoresheet."""

from collections.abc import Callable

from textual.widget import Widget

from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation import protection
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.notices import (
    AbortAllowed,
    AttentionNeeded,
    DeadlinePassed,
    DrawOfferLapsed,
    FellBack,
    MatchEnded,
    MovesLost,
    NotesUnsaved,
    Notice,
    OfferMade,
    RematchAgreed,
    RematchStarted,
    SealedDeal,
    SeatHalted,
    TakebackLapsed,
    TakenBack,
    TermsProposed,
)
from duelhall_client.screens.match.chat import ChatPanel
from duelhall_client.screens.match.ending import Ending
from duelhall_client.screens.match.offers import HOW_TO_ABORT, HOW_TO_CLAIM
from duelhall_client.screens.widgets.text import toast

_LONG_TOAST_SECONDS = 10
_SHORT_TOAST_SECONDS = 3


class Alerts:
    def __init__(
        self,
        screen: Widget,
        room: RoomClient,
        chat: ChatPanel,
        ending: Ending,
        context: MatchContext,
        *,
        on_rematch: Callable[[], None],
    ) -> None:
        self._on_rematch = on_rematch
        self._screen = screen
        self._chat = chat
        self._ending = ending
        self._room = room
        self._context = context
        self._was_short_of_time = False

    def greet(self) -> None:
        for greeting in self._context.greetings:
            toast(self._screen.app, greeting, seconds=_LONG_TOAST_SECONDS)

    def show(self, notice: Notice) -> None:
        """A notice with no case here is one that the board, the sidebar or the bars already show."""
        app = self._screen.app
        match notice:
            case AttentionNeeded() | FellBack():
                app.bell()
            case OfferMade(text, "draw", can_accept=True):
                toast(app, f"{text} {self.first_leave_chat()}Ctrl+D accepts, and a move declines.")
            case OfferMade(text, "rematch", can_accept=True) if not self._ending.is_shown:
                toast(app, f"{text} On the scoresheet, r accepts.")
            case TermsProposed(text, can_accept=True) if not self._ending.is_shown:
                app.clear_notifications()
                toast(app, f"{text} On the scoresheet, y accepts.", seconds=_LONG_TOAST_SECONDS)
            case TakebackLapsed(is_own_doing=True):
                pass
            case TakenBack(text):
                app.clear_notifications()
                toast(app, text, seconds=_SHORT_TOAST_SECONDS)
            case DeadlinePassed(can_claim=True) if (
                self._screen.screen.is_active and not self._room.state["prompt"]
            ):
                # The message bar says so for as long as it holds.
                pass
            case DeadlinePassed(text, can_claim):
                hint = f" {self.first_leave_chat()}{HOW_TO_CLAIM}" if can_claim else ""
                toast(app, text + hint, seconds=_LONG_TOAST_SECONDS)
            case DrawOfferLapsed(text) | TakebackLapsed(text):
                # The toast that offered it may still be showing.
                app.clear_notifications()
                toast(app, text)
            case AbortAllowed(text):
                toast(app, f"{text} {self.first_leave_chat()}{HOW_TO_ABORT}", seconds=_LONG_TOAST_SECONDS)
            case RematchStarted(text):
                toast(app, text)
            case MovesLost(text) | NotesUnsaved(text):
                toast(app, text, seconds=_LONG_TOAST_SECONDS)
            case SealedDeal(is_fresh=True) if text := protection.sealed_notice(self._room):
                toast(app, text.replace("\n", " "), seconds=_LONG_TOAST_SECONDS)
            case SeatHalted():
                if text := protection.halt_notice(self._room, if_elsewhere=self._context.journal_elsewhere):
                    app.bell()
                    app.clear_notifications()
                    toast(app, text, seconds=_LONG_TOAST_SECONDS)
            case MatchEnded():
                self._ending.announce()
            case RematchAgreed():
                self._on_rematch()

    def first_leave_chat(self) -> str:
        """Goes before a key that would edit the line that is being written."""
        return "Esc and then " if self._chat.is_open else ""

    def ring_once_for_time(self, is_short: bool) -> None:
        if is_short and not self._was_short_of_time:
            self._screen.app.bell()
        self._was_short_of_time = is_short
