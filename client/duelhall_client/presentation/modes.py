"""The ways to be in a live match. A front end is given one, and picks its own parts to suit it."""

import asyncio
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from duelhall_client.boards.scene import Scene
from duelhall_client.library import Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation import wording
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.pacing import finish_exchange
from duelhall_client.presentation.protection import is_without_its_secret
from duelhall_protocol.frames import Prompt, State, Terms
from duelhall_protocol.requests import Offering


def scene_of(room: RoomClient, state: State, prompt: Prompt | None) -> Scene[Any, Any]:
    """A sealed seat without its secret has a spectator's view, so a board draws it as one."""
    # A seat can halt between two states, and the last one's prompt is then void.
    is_halted = isinstance(room, Session) and room.sealing.halted
    scene: Scene[Any, Any] = Scene.of(room.seated, state, room.history, None if is_halted else prompt)
    return replace(scene, viewer=None) if is_without_its_secret(room) else scene


@dataclass(frozen=True)
class Watching:
    room: RoomClient

    def scene(self) -> Scene[Any, Any]:
        return Scene.of(self.room.seated, self.room.state, self.room.history, None)


@dataclass(frozen=True)
class _OneSeat:
    room: Session

    def scene(self) -> Scene[Any, Any]:
        return scene_of(self.room, self.room.state, self.room.prompt)

    def draw_question(self) -> str:
        return wording.draw_question(self.room)

    async def offer(self, what: Offering, *, version: int | None = None, terms: Terms | None = None) -> None:
        # In a sealed match, no offer can be made while a card is on its way.
        await finish_exchange(self.room)
        await self.room.offer(what, version=version, terms=terms)


class Online(_OneSeat):
    """Against someone at another terminal."""


@dataclass(frozen=True)
class Solo(_OneSeat):
    """Against a rival in this process, which moves only while `rival_may_move` is set."""

    rival_may_move: asyncio.Event

    @property
    def is_paused(self) -> bool:
        return not self.rival_may_move.is_set()

    def pause(self) -> None:
        self.rival_may_move.clear()

    def resume(self) -> None:
        self.rival_may_move.set()


Playing: TypeAlias = Online | Solo | HotSeat
MatchMode: TypeAlias = Watching | Playing
