"""A game's state as an immutable value, behind the checks that every game shares."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeAlias

import msgpack
import msgspec

from duelhall_protocol.codecs import Codec, pack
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
_EncodedView: TypeAlias = tuple[Codec, msgspec.Raw] | None


def _encoded(view: Mapping[str, Any], codec: Codec | None) -> _EncodedView:
    return (codec, msgspec.Raw(codec.encode(view))) if codec else None


def _with_parts_encoded(view: Mapping[str, Any], codec: Codec) -> dict[str, Any]:
    encode = codec.encode
    return {
        name: msgspec.Raw(encode(part)) if type(part) in (list, dict) else part for name, part in view.items()
    }


class Position:
    """Each thing about it is worked out when it is first asked for, and then kept."""

    __slots__ = (
        "_actions",
        "_encoded",
        "_is_settled",
        "_outcome",
        "_packed",
        "_state",
        "_turn",
        "_views",
        "_waiting_for",
        "game",
    )

    def __init__(self, game: Game[Any], state: Any) -> None:
        self.game = game
        self._state = state
        self._packed: bytes | None = None
        self._outcome: Outcome | None = None
        self._actions: list[list[str]] | None = None
        self._waiting_for: list[Seat] | None = None
        # In a tuple, since None is a value that a game may give.
        self._turn: tuple[object] | None = None
        self._views: dict[Viewer, Mapping[str, Any]] = {}
        self._encoded: tuple[_EncodedView, _EncodedView] = None, None
        self._is_settled = False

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
        stored_under = game.rules_version if rules_version is None else rules_version
        for version in range(stored_under, game.rules_version):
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

    @property
    def turn(self) -> object:
        if self._turn is None:
            self._turn = (self.game.turn(self.state),)
        return self._turn[0]

    def view(self, viewer: Viewer) -> Mapping[str, Any]:
        if viewer not in self._views:
            build = self.game.view
            if viewer is not None and isinstance(build, SplitView):
                self._views[viewer] = build.for_seat(self.state, viewer, self.view(None))
            else:
                self._views[viewer] = build(self.state, viewer)
        return self._views[viewer]

    def view_to_send(self, viewer: Viewer, codec: Codec) -> Mapping[str, Any] | msgspec.Raw:
        if viewer is not None and (encoded := self._encoded[viewer]) and encoded[0] is codec:
            return encoded[1]
        return self.view(viewer)

    def settle(self, codecs: Sequence[Codec | None] = (None, None)) -> None:
        """Run all the game's code that a commit and the players' frames need, unless that has been done.

        So a game that fails does so before anything is written. The view of a seat that has a codec is kept
        as bytes, and every object is freed. Many moves wait for Redis at once, and their objects would not
        all fit in the processor's cache.
        """
        if self._is_settled:
            return
        _ = self.actions  # Reading them lists them.
        build, (first, second) = self.game.view, codecs
        if first and first is second and isinstance(build, SplitView):
            state = self.state
            public = _with_parts_encoded(build.public(state), first)
            views = build.for_seat(state, 0, public), build.for_seat(state, 1, public)
        else:
            views = self.view(0), self.view(1)
        encoded = _encoded(views[0], first), _encoded(views[1], second)
        self.drop_caches()
        self._encoded, self._is_settled = encoded, True

    def drop_caches(self) -> None:
        """Keep only the packed state and the actions, which take a fraction of the memory of the rest."""
        self._packed, self._state, self._views, self._encoded = self.packed, None, {}, (None, None)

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
