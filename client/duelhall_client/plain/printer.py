"""Prints a match as it goes."""

import asyncio
from dataclasses import replace
from itertools import groupby
from typing import Any

from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import words_for
from duelhall_client.library import Update
from duelhall_client.library.room_client import RoomClient
from duelhall_client.plain.terminal import is_interactive, say
from duelhall_client.presentation import wording
from duelhall_client.presentation.clocks import spell_time
from duelhall_client.presentation.context import MatchContext
from duelhall_protocol.frames import Event, Presence, State
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import printable

_MOST_LISTED = 24
_MOST_OF_ONE_VERB = 8
_LATE_DEAL_SECONDS = 2


def say_scoresheet(game: str, scene: Scene[Any, Any]) -> None:
    words = words_for(game)
    say(f"Match over. {words.verdict(scene)}")
    for label, cells in words.scoresheet(scene):
        say(
            f"  {label}: {'; '.join(f'{name} {cell}' for name, cell in zip(scene.names, cells, strict=True))}"
        )


def say_position(game: str, scene: Scene[Any, Any]) -> None:
    say()
    for line in words_for(game).position(scene):
        say(printable(line))


def say_events(events: list[Event]) -> None:
    for event in events:
        say(printable(event["text"]))


class MatchPrinter:
    def __init__(self, room: RoomClient, context: MatchContext, *, is_shared: bool = False) -> None:
        self.shown: State | None = None
        self.is_muted = False
        self._is_shared = is_shared
        self._room = room
        self._viewer = room.seated["seat"]
        self._context = context
        self._words = words_for(room.seated["game"])
        self._connected: dict[Seat, bool] = {}
        self._spectators = 0

    def greet(self) -> None:
        room, viewer = self._room, self._viewer
        place = f"{room.seated['title']}, room {room.seated['room']}"
        role = "watching" if viewer is None else wording.names_of(room)[viewer]
        say(f'{place}. You are {role}. Type "help" for the commands.')
        if clock := room.state["clock"]:
            say(f"The clock is {spell_time(clock['seconds'])} each, plus {clock['increment']:g} s a turn.")
        for notice in self._context.notices:
            say(notice)
        if wording.awaits_a_guest(room) or (self._context.is_host and all(room.state["players"])):
            self._invite()

    def _invite(self) -> None:
        if not self._context.invitations:
            return
        best, *others = self._context.invitations
        if not wording.awaits_a_guest(self._room):
            say(f"If your friend cannot get back in, send them this line: {best.line}")
            return
        say(f"Send this line to your friend ({best.reach}):")
        for line in best.message.splitlines():
            say(f"  {line}", wrap=False)
        for invitation in others:
            say(f"Or, {invitation.reach}:\n  {invitation.line}")
        for note in self._context.invite_notes:
            say(note)

    def tell(self, update: Update) -> None:
        if update["type"] == "state":
            self._tell_state(update)
        elif update["type"] == "link":
            say(wording.trouble_notice(update["trouble"]) if update["trouble"] else "Reconnected.")
        elif update["type"] == "rewound":
            self.shown = None
            say(wording.REWOUND_NOTICE)
        elif update["type"] == "chat" and not self.is_muted:
            say(f"Chat, {wording.chat_line(self._room, update)}")
        elif update["type"] == "presence":
            self._tell_presence(update)

    def _tell_presence(self, presence: Presence) -> None:
        for seat, is_connected in enumerate(presence["connected"]):
            is_other = seat != self._viewer and self.shown and self.shown["players"][seat]
            if is_other and is_connected != self._connected.get(seat):
                self._connected[seat] = is_connected
                say(f"{wording.names_of(self._room)[seat]} is {'' if is_connected else 'not '}connected.")
        if self._viewer is not None and presence["spectators"] != self._spectators:
            self._spectators = presence["spectators"]
            say(f"{self._spectators or 'Nobody is'} watching.")

    def _tell_of_a_late_deal(self, state: State) -> None:
        if self._room.state["version"] == state["version"] and not self._room.is_closed:
            say(wording.deal_notice(self._room))

    def _tell_state(self, state: State) -> None:
        before, self.shown = self.shown, state
        if wording.is_rematch_starting(before, state):
            say(wording.running_score(self._room))
        say_events(state["events"])
        if before and before["version"] == state["version"]:
            return
        has_moved_on = before is None or any(
            dict(before)[part] != dict(state)[part] for part in ("players", "view", "unrevealed", "outcome")
        )
        has_new_prompt = before and state["prompt"] and state["prompt"] != before["prompt"]
        if before is None or has_new_prompt or (has_moved_on and self._viewer is None):
            self.position()
        elif has_moved_on and not state["prompt"]:
            self._what_next(state)
        self._tell_offers(before, state)

    def _tell_offers(self, before: State | None, state: State) -> None:
        for what in ("draw", "rematch"):
            for seat in state["offers"][what]:
                if self._is_shared or state["rematch"] or (before and seat in before["offers"][what]):
                    continue
                if seat == self._viewer:
                    say(f"You offer a {what}.")
                else:
                    answer = "" if self._viewer is None else f' Type "{what}" to accept.'
                    say(f"{wording.names_of(self._room)[seat]} offers a {what}.{answer}")

    def position(self) -> None:
        if self.shown is None:
            return
        if self.shown["view"] is not None and not self.shown["outcome"]:
            say_position(self._room.seated["game"], self._scene(self.shown))
            if self.shown["clock"]:
                self.clocks()
        self._what_next(self.shown)

    def clocks(self) -> None:
        times = [
            f"{name} {spell_time(left)}"
            for seat, name in enumerate(wording.names_of(self._room))
            if (left := self._room.seconds_left(seat)) is not None
        ]
        say(f"Time left: {', '.join(times)}." if times else "This match has no clock.")

    def _what_next(self, state: State) -> None:
        scene = self._scene(state)
        if state["outcome"]:
            say_scoresheet(self._room.seated["game"], scene)
            if score := wording.running_score(self._room):
                say(score)
        elif state["prompt"]:
            say(f"{scene.label(scene.near)} to move:" if self._is_shared else "Your move:")
            self._say_actions(scene, abridged=is_interactive() and len(scene.actions) > _MOST_LISTED)
            say("Type a number or an action.")
        elif state["status"] == "playing":
            say(f"Waiting for {' and '.join(scene.names[seat] for seat in state['waiting_for'])}.")
        elif not all(state["players"]) and not state["series"] and self._viewer is not None:
            say("Waiting for your friend to join.")
        elif not all(self._room.state["players"]):
            say(wording.deal_notice(self._room))
        elif self._viewer not in state["unrevealed"]:
            # A player who is connected adds their share at once, which is not worth a line.
            asyncio.get_running_loop().call_later(_LATE_DEAL_SECONDS, self._tell_of_a_late_deal, state)

    def actions(self, start: str) -> None:
        scene = self._scene(self.shown) if self.shown else None
        if scene and any(action.startswith(start) for action in scene.actions):
            self._say_actions(scene, start=start)
        else:
            say("You have no such action just now.")

    def _say_actions(self, scene: Scene[Any, Any], *, start: str = "", abridged: bool = False) -> None:
        """Abridged, a long run of one verb takes a line, so that the position stays in sight."""
        numbered = [each for each in enumerate(scene.actions, start=1) if each[1].startswith(start)]
        for verb, group in groupby(numbered, key=lambda each: each[1].partition(" ")[0]):
            run = list(group)
            if abridged and len(run) > _MOST_OF_ONE_VERB:
                (first, _), (last, example) = run[0], run[-1]
                say(
                    printable(
                        f'  {first} to {last}. {verb}, such as "{example}". To see them all: list {verb}'
                    )
                )
                continue
            for number, action in run:
                note = self._words.note(scene, action)
                say(printable(f"  {number}. {action}{f'  ({note})' if note else ''}"))

    def _scene(self, state: State) -> Scene[Any, Any]:
        scene: Scene[Any, Any] = Scene.of(self._room.seated, state, self._room.history, state["prompt"])
        return replace(scene, is_shared=self._is_shared)
