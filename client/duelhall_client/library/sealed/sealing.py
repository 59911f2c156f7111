"""Enforces a player's own choice about sealing, since a host can always pretend that someone is too old."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from filelock import FileLock, Timeout

from duelhall_client.library.files import cannot_write
from duelhall_client.library.sealed.journal import SealedJournal, Settings
from duelhall_client.library.sealed.match import Halted, SealedMatch
from duelhall_client.library.sealed.rules import Referee, RefereeFor
from duelhall_client.library.ticket import Mode, Ticket
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import Seal, Seated, State

FALLBACK_WARNING = "Whoever runs this server could see your cards."

_OLD_SERVER = "This server does not offer sealed matches."
_ORDINARY_ROOM = "This match is not sealed."
_UNKNOWN_RULES = "This match is sealed, but this client lacks its rules, and cannot check the server."
_LOST_JOURNAL = "This sealed match's journal is not here, and without it nobody can read your cards."
_PLAYED_ELSEWHERE = "This sealed seat was begun on another device, which alone can read its cards."

OnFallback: TypeAlias = Literal["warn", "wait"]


class NotSealed(DuelhallError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} You require a sealed match, so you have not been dealt in.")


class Sealing:
    """How a seat is protected. A `Session` has one as `sealing`.

    `referee` makes it a checked client. `journal` is the file that keeps a sealed seat across runs.
    With `on_fallback="wait"`, nothing is dealt in a fallback until `Session.accept_fallback` is called.
    With `is_deferred`, the session leaves the deal to another copy of the seat, and does nothing about it.
    """

    def __init__(
        self,
        referee: RefereeFor | None = None,
        journal: Path | None = None,
        *,
        on_fallback: OnFallback = "warn",
        is_deferred: bool = False,
    ) -> None:
        self.mode: Mode | None = None
        """None until it is known, and always for a ticket that asks for nothing."""
        self.fallback: str | None = None
        """Why a match that was to be sealed is less than that."""
        self.match: SealedMatch | None = None
        self.on_fallback = on_fallback
        self._referee_for = referee
        self._path = journal and Path(journal)
        self._lock = FileLock(f"{journal}.lock", mode=0o600, thread_local=False) if journal else None
        self._is_deferred = is_deferred
        self._is_wanted = self._has_begun = False
        self._offered: Mode | None = None
        self._first_shown: Seated | None = None

    @property
    def awaits_consent(self) -> bool:
        return self._offered is not None

    @property
    def may_play(self) -> bool:
        """Whether a `reveal`, an `act` or a `post` may be sent."""
        return not self._is_wanted or self.mode == "ordinary" or bool(self.mode and self.match)

    @property
    def is_sealed(self) -> bool:
        """True only once this client's own referee has accepted both seats' first posts."""
        if self.mode != "sealed" or self.match is None or self.match.transcript.referee is None:
            return False
        # Without its secret, a copy of the seat cannot tell that either key is its own.
        transcript = self.match.transcript
        return transcript.player is not None and len({post.seat for post in transcript.posts[:2]}) == 2

    @property
    def code(self) -> str | None:
        """The match code. Friends compare it, to learn that the server is not playing each separately."""
        referee = self.match and self.match.transcript.referee
        return referee.code if referee else None

    @property
    def halted(self) -> Halted | None:
        """Why this seat has stopped playing, if it has."""
        return self.match.halted if self.match else None

    def begin(self, ticket: Ticket) -> None:
        if self._has_begun:
            raise DuelhallError("A `Sealing` serves one session. Make a new one for each.")
        self._has_begun = True
        self.mode, self._is_wanted = ticket.mode, ticket.sealed is not None or ticket.is_sealed
        self.fallback = {"ordinary": _ORDINARY_ROOM, "trusting": _UNKNOWN_RULES}.get(ticket.mode or "")

    def is_idle(self, state: State) -> bool:
        """Whether this is an ordinary room, and the ticket asks for nothing else."""
        return not self._is_wanted and "seal" not in state

    def check_server(self, features: Sequence[str]) -> None:
        """For a client that requires sealing, before it takes a seat that it would have to leave."""
        if "sealed" not in features:
            raise NotSealed(_OLD_SERVER)

    def own_seated(self, ticket: Ticket, sent: Seated) -> Seated:
        """The game as this installation knows it, unless the match is known not to be checked."""
        if self.match:
            settings, referee = self.match.settings, self.match.transcript.referee
            pinned: Seated = {**sent, "game": settings.game, "options": settings.options}
            return referee.seated(sent["room"], settings.seat) if referee else pinned
        shown = sent
        if self._is_wanted and self.mode != "ordinary" and sent["seat"] is not None:
            referee = self._referee(sent["game"], dict(sent["options"]), None)
            fits = self._fits_ticket(ticket, sent, is_known=referee is not None)
            if not fits or (referee and self._names_other_options(ticket, sent)):
                raise DuelhallError("The server has set up another game, or other options, than yours.")
            shown = referee.seated(sent["room"], sent["seat"]) if referee else sent
        self._first_shown = self._first_shown or shown
        return shown

    def _fits_ticket(self, ticket: Ticket, sent: Seated, *, is_known: bool) -> bool:
        """A ticket with no room yet has what the host asked for. Any other has what was shown before."""
        if ticket.game is None:
            return True
        # A ticket that was made from a seat link has no options.
        if ticket.room and not ticket.options:
            return ticket.game == sent["game"]
        asked = self._referee_for(ticket.game, ticket.options) if self._referee_for else None
        if asked is None:
            return not is_known
        own = asked.seated("", 0)
        # Another release may have more options or fewer. That is no lie, and leads to a fallback.
        shared = own["options"].keys() & sent["options"].keys()
        return own["game"] == sent["game"] and all(
            own["options"][name] == sent["options"][name] for name in shared
        )

    def _names_other_options(self, ticket: Ticket, sent: Seated) -> bool:
        """A room leaves a later option out while it has its default, so its absence is a value too."""
        # Once the mode is settled, the journal holds the options.
        if ticket.mode or not (ticket.game and self._referee_for):
            return False
        asked = self._referee_for(ticket.game, ticket.options)
        return asked is not None and asked.seated("", 0)["options"].keys() != sent["options"].keys()

    def _can_check(self, seated: Seated, rules: int) -> bool:
        """A front end keeps the cards that it was first shown, so those must be this installation's own."""
        referee = self._referee(seated["game"], dict(seated["options"]), rules)
        return referee is not None and _cards(referee.seated("", 0)) == _cards(self._first_shown or seated)

    def _referee(self, game: str, options: dict[str, str], rules: int | None) -> Referee | None:
        referee = self._referee_for(game, options, rules) if self._referee_for else None
        own = referee and referee.seated("", 0)
        return referee if own and (own["game"], own["options"]) == (game, options) else None

    def consider(
        self,
        ticket: Ticket,
        seated: Seated,
        state: State,
        features: Sequence[str],
        save: Callable[[Mode], None],
    ) -> None:
        """Call it with each state. `save` stores the mode, or raises. Raises `NotSealed` to leave."""
        seal = state.get("seal")
        if self.match or self.mode == "ordinary" or self._is_deferred:
            return
        if self.mode:
            self._resume(seated, seal)
        elif seal:
            self._is_wanted = True
            if self._can_check(seated, seal["rules"]):
                self._begin_match(seated, seal, "sealed", save)
            else:
                self._fall_back(ticket, "trusting", _UNKNOWN_RULES)
        elif self._is_wanted and "sealed" not in features:
            self._fall_back(ticket, "ordinary", _OLD_SERVER)
        elif self._is_wanted and (all(state["players"]) or state["view"] or state["prompt"]):
            self._fall_back(ticket, "ordinary", _ORDINARY_ROOM)

    def _fall_back(self, ticket: Ticket, mode: Mode, cause: str) -> None:
        if ticket.sealed == "require" and not (mode == "trusting" and ticket.may_trust):
            raise NotSealed(cause)
        self._offered, self.fallback = mode, cause

    def accept_fallback(self, seated: Seated, seal: Seal | None, save: Callable[[Mode], None]) -> None:
        if self._offered == "trusting" and seal:
            self._begin_match(seated, seal, "trusting", save)
        elif self._offered:
            save("ordinary")
            self.mode = "ordinary"
        self._offered = None

    def _begin_match(self, seated: Seated, seal: Seal, mode: Mode, save: Callable[[Mode], None]) -> None:
        """The journal is written before the mode, so a saved mode with no journal means that it is lost."""
        settings = _settings(seated, seal["rules"])
        self._offered, self.fallback = None, _UNKNOWN_RULES if mode == "trusting" else None
        try:
            journal = self._open_journal(settings)
            if journal is None and (seal["after"] or any(post[0] == settings.seat for post in seal["posts"])):
                raise DuelhallError(_PLAYED_ELSEWHERE)
            journal = journal or SealedJournal.begin(self._path, settings)
            save(mode)
        except DuelhallError as error:
            self._start(settings, None, str(error))
        else:
            self.mode = mode
            self._start(_settings_of(journal), journal)

    def _resume(self, seated: Seated, seal: Seal | None) -> None:
        settings = _settings(seated, seal["rules"] if seal else 1)
        try:
            journal = self._open_journal(settings)
        except DuelhallError as error:
            return self._start(settings, None, str(error))
        if journal is None:
            return self._start(settings, None, _LOST_JOURNAL)
        return self._start(_settings_of(journal), journal)

    def _open_journal(self, settings: Settings) -> SealedJournal | None:
        self._lock_journal()
        journal = SealedJournal.open(self._path) if self._path else None
        if journal and (journal.content.room, journal.content.seat) != (settings.room, settings.seat):
            raise DuelhallError(f"The journal {self._path} is of another match. Each needs its own.")
        return journal

    def _lock_journal(self) -> None:
        """Two processes with one secret could each sign another text for the same place."""
        try:
            if self._lock:
                self._lock.acquire(timeout=0)
        except Timeout:
            raise DuelhallError("This sealed seat is open in another program.") from None
        except OSError as error:
            raise cannot_write(Path(error.filename or ""), error) from None

    def close(self) -> None:
        if self._lock:
            self._lock.release(force=True)

    def _start(self, settings: Settings, journal: SealedJournal | None, halt: str | None = None) -> None:
        referee = self._referee(settings.game, settings.options, settings.rules)
        self.match = SealedMatch(settings, journal, referee, halt)
        if self.mode == "sealed" and referee is None:
            self.match.halt("This match was sealed with rules that this client no longer has.")


def _cards(seated: Seated) -> object:
    """All that it says of the game, as it would read after a trip over the wire."""
    return json.loads(json.dumps({**seated, "room": None, "seat": None, "ref": None}, default=repr))


def _settings(seated: Seated, rules: int) -> Settings:
    assert seated["seat"] is not None
    options = dict(seated["options"])
    return Settings(
        room=seated["room"], seat=seated["seat"], game=seated["game"], rules=rules, options=options
    )


def _settings_of(journal: SealedJournal) -> Settings:
    return Settings(**journal.content.model_dump(include=set(Settings.model_fields)))
