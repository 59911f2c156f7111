"""Prints a match: its notices as they come, and its position, actions and clocks on request."""

import asyncio
import time
from dataclasses import replace
from typing import Any

from duelhall_client.boards.scene import Scene
from duelhall_client.library import Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.plain.links import run_link_command, say_invite
from duelhall_client.plain.lookup import look_up
from duelhall_client.plain.scene import ActionList, say_events, say_position, say_scoresheet
from duelhall_client.plain.terminal import is_interactive, say
from duelhall_client.presentation import deadlines, last_position, protection, rematch, takebacks, wording
from duelhall_client.presentation.clocks import explain_clock, spell_time
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import scene_of
from duelhall_client.presentation.notices import (
    AbortAllowed,
    CardAwaited,
    ChatReceived,
    ConnectionChanged,
    DeadlinePassed,
    DrawOfferLapsed,
    FellBack,
    MatchAdvanced,
    MovesLost,
    NewEvents,
    NewPosition,
    NotesUnsaved,
    Notice,
    OfferMade,
    PresenceChanged,
    RematchStarted,
    SealedDeal,
    SeatHalted,
    Seen,
    TakebackAsked,
    TakebackLapsed,
    TermsProposed,
    notices_for,
    standing_offers,
)
from duelhall_client.presentation.pacing import PacedUpdate, is_exchanging
from duelhall_client.presentation.practice import practice_notice
from duelhall_protocol.frames import State
from duelhall_protocol.seats import SEATS

_LATE_DEAL_SECONDS = 2
_HOW_TO_ABORT = 'Type "abort" to call the match off.'
_HOW_TO_CLAIM = 'Type "claim" to take the win, or go on waiting.'
_HOW_TO_ANSWER = 'Type "accept" or "decline". A move declines too.'


class MatchPrinter:
    def __init__(self, room: RoomClient, context: MatchContext, *, is_shared: bool = False) -> None:
        self.is_muted = False
        self.offer_changed_at: float | None = None
        """When the opponent last replaced one offer of a rematch with another."""
        self._is_shared = is_shared
        self._context = context
        self.switch_to(room)

    def switch_to(self, room: RoomClient) -> None:
        """Print for this client's viewer from now on, as if nothing had been printed yet."""
        self._room = room
        self._viewer = room.seated["seat"]
        self._seen = Seen(self._viewer, is_shared=self._is_shared, room=room)
        self._events_shown = 0

    @property
    def shown(self) -> State | None:
        """The last state that was printed. The room may have a later one already."""
        return self._seen.state

    @property
    def shown_request(self) -> takebacks.Request | None:
        """The request for a takeback that stood in the last state printed."""
        asker = takebacks.asker_in(self.shown) if self.shown and not self._is_shared else None
        return None if asker is None else takebacks.Request(asker, self._events_shown)

    def greet(self) -> None:
        room, viewer = self._room, self._viewer
        place = f"{room.seated['title']}, room {room.seated['room']}"
        role = "watching" if viewer is None else wording.names_of(room.state)[viewer]
        say(f'{place}. You are {role}. Type "help" for the commands.')
        if clock := room.state["clock"]:
            say(explain_clock(clock))
        for greeting in self._context.greetings:
            say(greeting)
        if isinstance(room, Session) and room.sealing.mode == "ordinary":
            say(protection.UNSEALED_NOTICE)
        if wording.awaits_a_guest(room) or (self._context.is_host and all(room.state["players"])):
            self._invite()

    def _invite(self) -> None:
        if not self._context.invitations:
            return
        best = self._context.invitations[0]
        if not wording.awaits_a_guest(self._room):
            what = f"link: {best.link}\nOr, for a terminal:" if best.link else "line:"
            say(f"If your friend cannot get back in, send them this {what} {best.line}")
            return
        say_invite(self._context)
        if best.link:
            say('Type "qr" to show the link as a QR code.')

    async def links(self, words: list[str]) -> None:
        await run_link_command(words, self._context)

    def print_update(self, update: PacedUpdate) -> None:
        if update["type"] == "rewound":
            self._events_shown = 0
        elif update["type"] == "state":
            self._events_shown += len(update["events"])
            self._note_changed_offer(update)
        notices, self._seen = notices_for(self._seen, update), self._seen.after(update)
        for notice in notices:
            self._print_notice(notice)

    def _note_changed_offer(self, state: State) -> None:
        if isinstance(self._room, Session) and self.shown:
            earlier = rematch.offered_by_opponent(self._room, self.shown)
            # An `accept` that was meant for a takeback must not land on whatever is offered next.
            was_asked = state["outcome"] and self.shown["offers"].get("takeback")
            if was_asked or (earlier and earlier != rematch.offered_by_opponent(self._room, state)):
                self.offer_changed_at = time.monotonic()

    def back_to_the_scoresheet(self) -> None:
        """With the offers that stand, which a replay has pushed out of sight."""
        self.position(is_asked_for=False)
        self._say_standing_offers()

    def _say_standing_offers(self) -> None:
        if self.shown:
            for notice in standing_offers(self._seen, self.shown):
                self._print_notice(notice)

    def _print_notice(self, notice: Notice) -> None:
        match notice:
            case NewEvents(events):
                say_events(events)
            case NewPosition():
                self.position(is_asked_for=False)
            case SealedDeal() if text := protection.sealed_notice(self._room):
                say(text)
            case CardAwaited():
                self._say_what_is_awaited()
            case SeatHalted() if self.halt_notice:
                say(self.halt_notice)
            case MatchAdvanced() if self.shown:
                self._what_next(self.shown)
            case OfferMade(text, what, can_accept):
                say(f'{text} Type "{what}" to accept.' if can_accept else text)
                if can_accept and self.shown and any(self.shown["offers"].get("terms", ())):
                    say(rematch.OLDER_CLIENT_NOTE)
            case TermsProposed(text, can_accept):
                say(
                    f'{text} Type "accept", or propose something else with "rematch".' if can_accept else text
                )
            case TakebackAsked(text, can_answer):
                say(f"{text} {_HOW_TO_ANSWER}" if can_answer else text)
            case DeadlinePassed(text, can_claim):
                say(f"{text} {_HOW_TO_CLAIM}" if can_claim else text)
            case AbortAllowed(text):
                say(f"{text} {_HOW_TO_ABORT}")
            case ChatReceived(text) if not self.is_muted:
                say(f"Chat, {text}")
            case (
                RematchStarted(text)
                | PresenceChanged(text)
                | ConnectionChanged(text)
                | MovesLost(text)
                | DrawOfferLapsed(text)
                | TakebackLapsed(text)
                | NotesUnsaved(text)
                | FellBack(text)
            ):
                say(text)

    @property
    def halt_notice(self) -> str:
        return protection.halt_notice(self._room, if_elsewhere=self._context.journal_elsewhere)

    def _say_what_is_awaited(self) -> None:
        assert isinstance(self._room, Session)
        say(protection.waiting_notice(self._room))
        if self._room.state["view"] is None and wording.abort_chance(self._room):
            say(_HOW_TO_ABORT)

    def _say_if_still_undealt(self, state: State) -> None:
        if self._room.state["version"] == state["version"] and not self._room.is_closed:
            say(wording.deal_notice(self._room))
            if isinstance(self._room, Session) and wording.abort_chance(self._room):
                say(_HOW_TO_ABORT)

    def position(self, *, is_asked_for: bool = True) -> None:
        if self.shown is None:
            return
        if self.shown["view"] is not None and not self.shown["outcome"]:
            say_position(self._room.seated["game"], self._scene(self.shown))
            if self.shown["clock"] and not last_position.is_shown(self._room):
                self.clocks()
            if is_asked_for:
                self._say_if_practice()
        self._what_next(self.shown)
        if is_asked_for:
            self._say_how_sealed(self.shown)
            self._say_standing_offers()

    def _say_if_practice(self) -> None:
        if notice := practice_notice(self._room):
            say(notice)

    def _say_how_sealed(self, state: State) -> None:
        """What the full screen keeps in its bars."""
        if self.halt_notice:
            say(self.halt_notice)
            return
        if is_exchanging(state):
            self._say_what_is_awaited()
        if mark := protection.mark_of(self._room):
            say(f"{mark.word}, with match code {mark.code}." if mark.code else f"{mark.word}.")

    def history(self) -> None:
        say_events(self._room.history)

    def rules(self) -> None:
        say(self._room.seated["guide"])

    def look_up(self, what: str, typed: str) -> None:
        look_up(what, typed, self._room.seated, self._scene(self.shown) if self.shown else None)

    def switch_tips(self, word: str) -> None:
        if (tips := self._context.tips) is None:
            say("Only a solo match has tips.")
        elif word in ("on", "off"):
            say(tips.switch(on=word == "on"))
        else:
            say(f'Tips are {"on" if tips.is_on else "off"}. Type "tips on" or "tips off".')

    def clocks(self) -> None:
        if (clock := self._room.state["clock"]) and "days" in clock:
            lines = (deadlines.describe_deadline(self._room, seat) for seat in SEATS)
            say(" ".join(filter(None, lines)) or explain_clock(clock))
            return
        times = [
            f"{name} {spell_time(left)}"
            for seat, name in enumerate(wording.names_of(self._room.state))
            if (left := self._room.seconds_left(seat)) is not None
        ]
        say(f"Time left: {', '.join(times)}." if times else "This match has no clock.")

    def _what_next(self, state: State) -> None:
        scene = self._scene(state)
        # A program on a pipe needs no teaching, and must not use up the tips of the person who runs it.
        tip = self._context.tips.tip_for(scene) if self._context.tips and is_interactive() else None
        if state["outcome"]:
            say_scoresheet(self._room.seated["game"], scene)
            self._say_if_practice()
            if score := wording.running_score(self._room.state):
                say(score)
        elif notice := last_position.notice(self._room):
            say(notice)
        elif is_exchanging(state) or self.halt_notice:
            # Each has a notice of its own.
            return
        elif state["prompt"]:
            say(f"{scene.label(scene.near)} to move:" if self._is_shared else "Your move:")
            self._action_list(state).say_all(may_abridge=is_interactive())
            if tip:
                say(f'{tip.in_plain_text} ("tips off" stops these.)')
            say("Type a number or an action.")
        elif state["status"] == "playing":
            say(f"Waiting for {' and '.join(scene.names[seat] for seat in state['waiting_for'])}.")
        elif not all(state["players"]) and not state["series"] and self._viewer is not None:
            say("Waiting for your friend to join.")
        elif not all(self._room.state["players"]):
            say(wording.deal_notice(self._room))
        elif self._viewer not in state["unrevealed"]:
            # A connected opponent adds their share of the shuffle at once, so the wait is mentioned only if
            # it lasts.
            asyncio.get_running_loop().call_later(_LATE_DEAL_SECONDS, self._say_if_still_undealt, state)

    def actions(self, typed: str) -> None:
        actions = self._action_list(self.shown) if self.shown else None
        if actions and (chosen := actions.matching(typed)):
            actions.say_only(chosen)
        else:
            say("You have no such action just now.")

    def action_called(self, typed: str) -> str:
        """The action whose numbered line reads so, or else what was typed."""
        if self.shown is None or typed in self._scene(self.shown).actions:
            return typed
        return self._action_list(self.shown).called(typed) or typed

    def _action_list(self, state: State) -> ActionList:
        return ActionList(self._room.seated["game"], self._scene(state))

    def _scene(self, state: State) -> Scene[Any, Any]:
        return replace(scene_of(self._room, state, state["prompt"]), is_shared=self._is_shared, is_plain=True)
