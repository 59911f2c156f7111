"""A seat's part in a sealed match, with no connection in it: states go in, and requests come out."""

from typing import Any

from duelhall_client.library.sealed.journal import SealedJournal, Settings
from duelhall_client.library.sealed.rules import Referee
from duelhall_client.library.sealed.states import (
    Shown,
    checked_state,
    claimed_ending,
    trusting_state,
)
from duelhall_client.library.sealed.transcript import Forgery, Transcript
from duelhall_protocol.errors import DuelhallError, ErrorCode, Refusal
from duelhall_protocol.events.takebacks import is_takeback
from duelhall_protocol.frames import Event, Outcome, State
from duelhall_protocol.sealed.lines import is_choice, last_line
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.text import clean_action, excerpt

# What a server's `seal` can make a trusting client raise, by naming a deck or a slot that is not there.
_NONSENSE = (LookupError, ValueError, RuntimeError, Refusal)
_SENSELESS = "The server's account of the decks does not fit the match's posts."


class Halted(DuelhallError):
    """The seat will sign nothing more in this run."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} The match has stopped, and you can still resign.")
        self.cause = cause


class SealedMatch:
    def __init__(
        self,
        settings: Settings,
        journal: SealedJournal | None,
        referee: Referee | None,
        halt: str | None = None,
    ) -> None:
        """With no `journal`, `halt` says why."""
        self.settings = settings
        self.halted = Halted(halt) if halt else None
        self.last_choice_version = 0
        """The `version` of the state that brought the last move, lock or takeback."""
        self._is_frozen = self._is_ended_by_server = self._is_room_sealed = False
        self._claim: Outcome | None = None
        self._history: list[Event] = []
        self._sent_events: list[Event] = []
        """All that the server has told a trusting client on this connection."""
        self._shown: Shown | None = None
        self._signed: tuple[int, Post] | None = None
        try:
            self.transcript = Transcript(settings, journal, referee)
        except Forgery:
            self.transcript = Transcript(settings, None, referee)
            self.halted = Halted("This sealed match's journal has a post that breaks the rules.")

    @property
    def outstanding(self) -> str | None:
        journal = self.transcript.journal
        return journal.content.outstanding if journal else None

    @property
    def outstanding_action(self) -> str | None:
        journal, text = self.transcript.journal, self.outstanding
        if not (journal and text and is_choice(text)) or self.halted or self._state["outcome"]:
            return None
        kind, rest = last_line(text)
        return journal.content.locks[-1].action if kind == "lock" else rest

    @property
    def may_sign(self) -> bool:
        """Not while the server lacks posts, when a trusting client cannot tell what is allowed."""
        player = self.transcript.player
        is_free = self.is_server_level and not self.halted and self.outstanding is None
        return is_free and player is not None and player.has_said_hello

    @property
    def may_offer(self) -> bool:
        """A seat offers one draw between two moves. It may always accept one."""
        player = self.transcript.player
        return player is not None and not player.has_offered

    @property
    def may_sign_abort(self) -> bool:
        """Only before the opponent's first link, when no server may refuse it.

        Later it depends on who is connected, and a refused `abort` would leave the seat unable to move.
        """
        seat = self.settings.seat
        return all(post.seat == seat or post.text.startswith("hello ") for post in self.transcript.posts)

    @property
    def is_server_level(self) -> bool:
        """False after a failover, until the server has every post again."""
        return self._is_room_sealed and self.transcript.stored == len(self.transcript.posts)

    @property
    def _state(self) -> State:
        assert self._shown
        return self._shown.state

    def take(self, sent: State, *, is_first: bool) -> State:
        """Returns the state to show. A connection's first has every event, and a later one the new ones."""
        transcript, known = self.transcript, len(self.transcript.posts)
        self._take_posts(sent)
        # After a failover the server can lack a player, until they return.
        if self._shown and not all(sent["players"]):
            sent = sent | {"players": self._state["players"]}
        referee = transcript.referee
        shown = self._checked(sent, referee) if referee else self._trusted(sent, is_first)
        news = shown.state["events"]
        self._history += news
        is_new = bool(news) or len(transcript.posts) > known
        # A server that has lost posts is sent them again, so for this seat the match never goes back.
        version = max(sent["version"], self._state["version"] + is_new if self._shown else 0)
        state = shown.state | {"events": list(self._history) if is_first else news, "version": version}
        shown = (
            Shown(state | {"prompt": None}, {}, shown.position)
            if self.halted
            else shown._replace(state=state)
        )
        if any(is_choice(post.text) for post in transcript.posts[known:]) or any(map(is_takeback, news)):
            self.last_choice_version = shown.state["version"]
        self._shown = shown
        return shown.state

    def _take_posts(self, sent: State) -> None:
        seal = sent.get("seal")
        self._is_room_sealed = seal is not None
        self._is_ended_by_server = bool(sent["outcome"]) and not (seal and seal["is_over"])
        if self._is_frozen:
            return
        try:
            if seal:
                self.transcript.take(seal)
            # After a failover a room can lack a player again, and is sealed anew when they return.
            elif all(sent["players"]):
                raise Forgery("The server now runs this sealed match as an ordinary one.")
        except DuelhallError as error:
            self._is_frozen = True
            self.halt(str(error))
        if self.transcript.journal and (failure := self.transcript.journal.failure):
            self.halt(str(failure))

    def _checked(self, sent: State, referee: Referee) -> Shown:
        """With only the events that are new."""
        claims = []
        if sent["outcome"] and not (referee.outcome or self._claim):
            try:
                self._claim, event = claimed_ending(referee, sent)
                claims, self._is_frozen = [event], True
            except Forgery as forgery:
                self.halt(str(forgery))
        state, choices, position = checked_state(self.transcript, referee, sent, self._claim)
        return Shown(state | {"events": state["events"] + claims}, choices, position)

    def _trusted(self, sent: State, is_first: bool) -> Shown:
        """With only the events that are new."""
        if is_first:
            self._sent_events = []
        self._sent_events += sent["events"]
        # A server that has the ending lacks only closing shares, so its account will do for a first one.
        is_whole = self._shown is None and "seal" in sent and sent["seal"]["is_over"]
        if self._is_frozen or not (self.is_server_level or is_whole):
            return self._held_still(sent)
        sent = sent | {"events": self._sent_events[len(self._history) :]}
        try:
            return trusting_state(self.transcript, sent)
        except _NONSENSE:
            self.halt(_SENSELESS)
            return Shown(sent | {"view": None, "prompt": None}, {})

    def _held_still(self, sent: State) -> Shown:
        """What was last shown, for as long as the server's account is not of this seat's posts."""
        last = self._shown or Shown(sent | {"status": "waiting", "view": None, "prompt": None}, {})
        state = last.state | {"events": [], "clock": sent["clock"]}
        if not sent["outcome"] or (self._shown and state["outcome"]):
            return last._replace(state=state)
        return Shown(sent | {"view": state["view"], "prompt": None, "events": self._sent_events[-1:]}, {})

    def halt(self, cause: str) -> None:
        self.halted = self.halted or Halted(cause)

    def choose(self, typed: str) -> None:
        """Make a move or a lock the outstanding text. Raises `Refusal` unless it is among the prompt's."""
        action, player, state = self.check_action(typed), self.transcript.player, self._state
        assert self._shown
        assert self.transcript.journal
        assert player
        assert state["prompt"]
        choice = self._shown.choices[action]
        try:
            if state["prompt"].get("secret"):
                self.transcript.journal.add_text(player.lock(choice), choice)
            else:
                self.transcript.journal.add_text(player.move(state["seal"], choice))
        except DuelhallError as error:
            self.halt(str(error))

    def check_action(self, typed: str) -> str:
        """Returns its listed spelling."""
        assert self._shown
        referee, (state, choices, position) = self.transcript.referee, self._shown
        action = referee.canonical(clean_action(typed)) if referee else clean_action(typed)
        if action in choices:
            return action
        if state["prompt"] is None:
            reason = "It is not your move: wait for your opponent."
        elif position:
            reason = position.why_not(self.settings.seat, action)
        else:
            reason = f'"{excerpt(action)}" is not among your actions.'
        raise Refusal(ErrorCode.ILLEGAL_ACTION, reason)

    def say(self, text: str) -> None:
        """Make this the outstanding text."""
        assert self.transcript.journal
        try:
            self.transcript.journal.add_text(text)
        except DuelhallError as error:
            self.halt(str(error))

    def next_request(self) -> dict[str, Any] | None:
        """The one post that should now be on its way. All that it rests on is on disk when this returns."""
        transcript, journal = self.transcript, self.transcript.journal
        if self.halted or self._claim or self._is_ended_by_server or not (journal and self._is_room_sealed):
            return None
        after = transcript.stored
        try:
            post = self._lost_post(after) if after < len(transcript.posts) else self._own_post(journal)
            if post is None:
                return None
            journal.sync()
        except _NONSENSE:
            self.halt(_SENSELESS)
            return None
        except DuelhallError as error:
            self.halt(str(error))
            return None
        return {"type": "post", "after": after, "text": post.text, "signature": post.signature}

    def _lost_post(self, number: int) -> Post | None:
        post = self.transcript.posts[number]
        # A server takes a `hello` only from its own seat, since nothing else shows whose key it is.
        return None if post.seat != self.settings.seat and post.text.startswith("hello ") else post

    def _own_post(self, journal: SealedJournal) -> Post | None:
        player, seal = self.transcript.player, self._state["seal"]
        assert player
        if seal["is_over"]:
            journal.note_the_end()
        if journal.content.outstanding is None and (text := player.next_text(seal, journal.content.locks)):
            journal.add_text(text)
        if (text := journal.content.outstanding) is None:
            return None
        if self._signed is None or (self._signed[0], self._signed[1].text) != (player.length, text):
            self._signed = player.length, player.sign(text)
        return self._signed[1]
