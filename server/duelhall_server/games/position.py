"""A game's state as an immutable value, behind the checks that every game shares."""

from collections.abc import Mapping
from typing import Any, Self

import msgpack
import msgspec

from duelhall_protocol.codecs import pack
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Outcome
from duelhall_protocol.seats import Seat, Viewer
from duelhall_server.games.chance import Shuffle
from duelhall_server.games.contract import Game, Options
from duelhall_server.games.events import Announcement
from duelhall_server.games.split_view import SplitView

# It is faster than msgpack, but lets through map keys that a state may not have. So it reads only what this
# process has packed or checked.
_unpack_own = msgspec.msgpack.Decoder().decode


class Position:
    """Each thing about it is worked out when it is first asked for, and then kept."""

    __slots__ = ("_actions", "_outcome", "_packed", "_state", "_views", "_waiting_for", "game")

    def __init__(self, game: Game[Any], state: Any) -> None:
        self.game = game
        self._state = state
        self._packed: bytes | None = None
        self._outcome: Outcome | None = None
        self._actions: list[list[str]] | None = None
        self._waiting_for: list[Seat] | None = None
        self._views: dict[Viewer, Mapping[str, Any]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self.game, self.state) == (other.game, other.state)

    @classmethod
    def deal(cls, game: Game[Any], options: Options, shuffle: Shuffle) -> tuple[Self, list[Announcement]]:
        state, announcements = game.setup(options, shuffle)
        return cls(game, state), announcements

    @classmethod
    def unpack(cls, game: Game[Any], packed: bytes, rules_version: int | None = None) -> Self:
        """Read a state that was packed under today's rules, or earlier ones that the game `can_play`."""
        position = cls(game, msgpack.unpackb(packed))
        position._packed = packed
        for version in range(
            game.rules_version if rules_version is None else rules_version, game.rules_version
        ):
            position = cls(game, game.migrations[version](position.state))
        return position

    @property
    def state(self) -> Any:
        if self._state is None and self._packed is not None:
            self._state = _unpack_own(self._packed)
        return self._state

    @property
    def packed(self) -> bytes:
        if self._packed is None:
            self._packed = pack(self._state)
        return self._packed

    @property
    def outcome(self) -> Outcome | None:
        return None if self.waiting_for else self._outcome

    @property
    def actions(self) -> list[list[str]]:
        """The legal actions of each seat."""
        if self._actions is None:
            game, state = self.game, self.state
            self._outcome = game.outcome(state)
            self._actions = [[], []] if self._outcome else [game.actions(state, 0), game.actions(state, 1)]
        return self._actions

    @property
    def waiting_for(self) -> list[Seat]:
        """The seats that have an action."""
        if self._waiting_for is None:
            self._waiting_for = [seat for seat, listed in enumerate(self.actions) if listed]
        return self._waiting_for

    def view(self, viewer: Viewer) -> Mapping[str, Any]:
        if viewer not in self._views:
            build = self.game.view
            if viewer is not None and isinstance(build, SplitView):
                self._views[viewer] = build.for_seat(self.state, viewer, self.view(None))
            else:
                self._views[viewer] = build(self.state, viewer)
        return self._views[viewer]

    def drop_caches(self) -> None:
        """Keep only the packed state and the actions, which take a fraction of the memory of the rest."""
        self._packed, self._state, self._views = self.packed, None, {}

    def play(self, seat: Seat, action: str, shuffle: Shuffle) -> tuple[Self, list[Announcement]]:
        """Return the next position. The list of actions alone decides what is legal."""
        if action not in self.actions[seat]:
            raise Refusal(ErrorCode.ILLEGAL_ACTION, self.why_not(seat, action))
        state = _unpack_own(self.packed)
        announcements = self.game.apply(state, seat, action, shuffle)
        return type(self)(self.game, state), announcements

    def why_not(self, seat: Seat, action: str) -> str:
        if self.outcome:
            return "The match is over."
        if not self.actions[seat]:
            return "It is not your move: wait for your opponent."
        return self.game.why_not(self.state, seat, action)
