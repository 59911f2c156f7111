"""Stands between what a server sends and what a session shows, for a seat that may be sealed."""

import logging
from collections.abc import Callable, Sequence

from duelhall_client.library.sealed.sealing import FALLBACK_WARNING, Sealing
from duelhall_client.library.ticket_keeper import TicketKeeper
from duelhall_client.library.updates import Update
from duelhall_protocol.frames import Seated, State, Status

_log = logging.getLogger(__name__)


class Gate:
    """It shows no deal until the mode is settled. `tell` gets one `fallback` and one `halted` at most."""

    seated: Seated
    """The one to show. It can change when the mode is settled."""
    _seated_as_sent: Seated

    def __init__(self, sealing: Sealing, keeper: TicketKeeper, tell: Callable[[Update], None]) -> None:
        self._sealing = sealing
        self._keeper = keeper
        self._tell = tell
        self._held_back: list[State] = []
        """What the server has sent on this connection while the player has yet to accept a fallback."""
        self._has_told_of_fallback = self._has_told_of_halt = False

    def take_seated(self, sent: Seated) -> None:
        self._seated_as_sent = sent
        self._choose_seated()

    def take_state(self, sent: State, features: Sequence[str], *, is_first: bool) -> State:
        """Returns the state to show. `is_first` means on this connection."""
        sealing = self._sealing
        if not (sealing.match or sealing.mode == "ordinary" or sealing.is_idle(sent)):
            self._held_back = [sent] if is_first else [*self._held_back, sent]
            self._consider(sent, features)
        if sealing.match:
            self._held_back = []
            return sealing.match.take(sent, is_first=is_first)
        if sealing.may_play and "seal" not in sent:
            self._held_back = []
            # A player's state with no `seal` is an ordinary room's, whatever the server calls it.
            return sent | {"is_sealed": False} if "is_sealed" in sent else sent
        # Whatever a server deals before then is not shown, and so cannot be taken for a sealed match.
        status: Status = "over" if sent["outcome"] else "waiting"
        return sent | {"status": status, "view": None, "prompt": None, "events": []}

    def accept_fallback(self) -> State:
        """Returns all that was held back, to be taken as a connection's first state."""
        sealing, last = self._sealing, self._held_back[-1]
        sealing.accept_fallback(self._seated_as_sent, last.get("seal"), self._keeper.save_mode)
        self._choose_seated()
        return _as_one(self._held_back)

    def tell_of_halt(self) -> None:
        if self._sealing.halted and not self._has_told_of_halt:
            self._has_told_of_halt = True
            self._tell({"type": "halted", "reason": str(self._sealing.halted)})

    def _consider(self, sent: State, features: Sequence[str]) -> None:
        sealing, keeper = self._sealing, self._keeper
        sealing.consider(keeper.ticket, self._seated_as_sent, sent, features, keeper.save_mode)
        if sealing.match:
            self._choose_seated()
        if not sealing.awaits_consent:
            return
        warning = f"{sealing.fallback} {FALLBACK_WARNING}"
        if not self._has_told_of_fallback:
            self._has_told_of_fallback = True
            self._tell({"type": "fallback", "reason": warning})
        if sealing.on_fallback == "warn":
            _log.warning("%s", warning)
            self.accept_fallback()

    def _choose_seated(self) -> None:
        self.seated = self._sealing.own_seated(self._keeper.ticket, self._seated_as_sent)


def _as_one(states: list[State]) -> State:
    """The first state of a connection, had it been opened after the last of these."""
    merged = states[-1] | {"events": [event for state in states for event in state["events"]]}
    if "seal" in merged:
        posts = [post for state in states if "seal" in state for post in state["seal"]["posts"]]
        merged["seal"] = merged["seal"] | {"after": 0, "posts": posts}
    return merged
