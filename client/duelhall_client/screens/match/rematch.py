"""Offering the same match again or another one, and accepting the opponent's offer."""

from textual.widget import Widget

from duelhall_client.boards.board import Unavailable
from duelhall_client.library.terms import terms_offered
from duelhall_client.presentation import rematch, wording
from duelhall_client.presentation.modes import MatchMode, Online, Playing, Watching
from duelhall_client.presentation.pacing import is_opponent_away
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.answers import TOO_SOON, ShownQuestion
from duelhall_client.screens.match.requests import try_request
from duelhall_client.screens.match.typed_ahead import TypedAhead
from duelhall_client.screens.setup.form import FormDialog
from duelhall_protocol.frames import Terms
from duelhall_protocol.seats import other


class RematchControls:
    """`r` only ever means this match's own terms, so a proposal that arrives cannot change what it does."""

    def __init__(self, screen: Widget, mode: Playing, typed_ahead: TypedAhead) -> None:
        self._screen = screen
        self._mode = mode
        self._typed_ahead = typed_ahead
        self._offered: Terms | None = None
        self._shown = ShownQuestion()

    def update(self) -> None:
        """Call it when the offers are shown."""
        session = self._mode.room
        if isinstance(self._mode, Online):
            self._offered = rematch.offered_by_opponent(session, session.state)
            self._shown.show(self._offered)

    def actions(self) -> Actions:
        session = self._mode.room
        if not (session.state["outcome"] and all(session.state["players"])):
            return {}
        propose = {"propose": self._propose} if rematch.can_change_terms(session) else {}
        accept = {"accept": self._accept} if self._offered else {}
        return {"rematch": self._offer_the_same, **propose, **accept}

    async def _offer_the_same(self) -> None:
        self._offer(None)

    async def _accept(self) -> None:
        if self._shown.was_read_by(self._typed_ahead.last_key):
            self._offer(self._offered, "Not accepted.")
        else:
            self._screen.app.screen.post_message(Unavailable(TOO_SOON))

    async def _propose(self) -> None:
        form = rematch.RematchForm(self._mode.room, is_local=not isinstance(self._mode, Online))

        def closed(is_sent: bool | None) -> None:
            if is_sent:
                self._offer(form.terms)

        self._screen.app.push_screen(FormDialog(form), closed)

    def _offer(self, terms: Terms | None, failure: str = "Not offered.") -> None:
        self._screen.run_worker(
            try_request(self._screen.app, self._mode.offer("rematch", terms=terms), failure)
        )


def offers_in_words(mode: MatchMode) -> list[str]:
    """For the scoresheet."""
    state = mode.room.state
    if state["rematch"]:
        return ["The rematch is starting…"]
    offers = state["offers"]["rematch"]
    if isinstance(mode, Watching):
        return [rematch.describe_offer(mode.room, state, seat) for seat in offers]
    if not isinstance(mode, Online):
        return []
    session, opponent = mode.room, other(mode.room.seat)
    own = terms_offered(state, session.seat)
    lines = []
    if session.seat in offers:
        offer = (
            f"You propose {rematch.describe_proposal(session, state, own)}."
            if own
            else "You offer a rematch."
        )
        waiting = (
            f" Waiting for {wording.opponent_of(session)}{', who has left' * is_opponent_away(session)}."
        )
        lines.append(offer if opponent in offers else offer + waiting)
    if opponent in offers:
        if terms_offered(state, opponent):
            keys = "Press y to accept, or g to propose something else."
            lines += [rematch.describe_offer(session, state, opponent), keys]
        else:
            lines.append(f"{rematch.describe_offer(session, state, opponent)} Press r to accept.")
            lines += [rematch.OLDER_CLIENT_NOTE] if own else []
    return lines
