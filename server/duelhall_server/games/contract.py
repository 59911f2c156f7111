"""What a game gives the referee."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Outcome, Seated
from duelhall_protocol.seats import Seat, Viewer
from duelhall_protocol.text import clean_action, excerpt
from duelhall_server.games.chance import Shuffle
from duelhall_server.games.events import Announcement

StateT = TypeVar("StateT")
Options: TypeAlias = Mapping[str, str]


def _unchanged(text: str) -> str:
    return text


def _no_count(state: object) -> None:
    return None


def _no_secret_moves(state: object, seat: Seat) -> int:
    return 0


def _note_nothing(state: object, seat: Seat, action: str | None) -> list[Announcement]:
    return []


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[StateT]):
    """A handful of functions over a state of dicts with string keys, lists, strings, numbers and None."""

    id: str
    title: str
    summary: str
    """One line, for a menu."""
    guide: str
    """How to play, in Markdown."""
    guide_by_options: Callable[[Options], str] | None = None
    """Takes the place of `guide` in a room, for a game whose rules depend on its options."""
    rules_version: int = 1
    """Rises when a state that was stored earlier can no longer be played as it is."""
    migrations: Mapping[int, Callable[[Any], Any]] = field(default_factory=dict)
    """For an earlier `rules_version`, a function from its state to that of the next version.

    It may change only the state's shape: a record's moves must still have the same results.
    """
    is_replayable: bool = False
    """Whether the same shuffles and moves give the same state in every process.

    If so, the server stores the state only now and then, and plays the moves since then again.
    """
    is_compressible: bool = False
    """Whether states may be compressed. It is unsafe if a move can put a guess at a secret into them.

    A right guess would make a frame shorter, which an opponent who watches the traffic could see.
    """
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Each option's values, the default first."""
    later_options: Collection[str] = ()
    """Those that were added after a release. A room leaves one out while it has its default.

    So rooms, records and sealed matches that do not use it stay as earlier releases know them.
    """
    catalogue: Mapping[str, Any]
    """Card faces and other facts that never change, sent once to each connection."""
    catalogue_by_options: Callable[[Options], Mapping[str, Any]] | None = None
    """Takes the place of `catalogue` in a room, for a game whose components depend on its options."""
    view_type: type
    """The TypedDict that `view` builds."""

    setup: Callable[[Options, Shuffle], tuple[StateT, list[Announcement]]]
    actions: Callable[[StateT, Seat], list[str]]
    """Every legal action of a seat, in lower case. Both seats may have some at once."""
    apply: Callable[[StateT, Seat, str, Shuffle], list[Announcement]]
    """Play a listed action on the state, which is a private copy to change in place."""
    why_not: Callable[[StateT, Seat, str], str]
    """Tell a seat that has actions why this one, which may be any text, is not among them."""
    view: Callable[[StateT, Viewer], Mapping[str, Any]]
    """Build what a viewer may know, field by field. A `SplitView` builds the public part only once.

    The result may share objects with the state and with other views, so it is only ever read.
    """
    scores: Callable[[StateT], list[int]]
    """The public scores now, for a match that ends early."""
    outcome: Callable[[StateT], Outcome | None]
    canonical: Callable[[str], str] = _unchanged
    """The listed spelling of an action that has several. It is given any text."""
    turn: Callable[[StateT], object] = _no_count
    """Any public value that changes as a turn ends, for a game in which a seat can have two turns running.

    A clock's increment is earned by a move that changes it, or that leaves the mover with no action.
    """

    reveals: Callable[[Sequence[Announcement]], str | None] | None = None
    """Given what a move announced: what it did that makes it final, or None if it may be taken back.

    A move is final if it showed anyone something that was hidden, or was a secret choice. The answer is a
    phrase to follow "your last move", as in "turned up a level 2 card". Both players may be told it.
    Without this function, only a match against a rival has takebacks. All need a game that `is_replayable`.
    """

    sealable: bool = False
    """Whether every secret goes through the shuffle's `hide`, `show` and `give`, or is a secret move.

    If so, the other functions must accept a state that has handles in place of face-down cards.
    """
    secret_moves: Callable[[StateT, Seat], int] = _no_secret_moves
    """How many actions the seat now chooses in secret. A sealed match applies them once all are chosen."""
    note_lock: Callable[[StateT, Seat, str | None], list[Announcement]] = _note_nothing
    """The part of `apply` that notes a secret move and tells of it, for showing a sealed match meanwhile.

    The action is None unless the state is for the seat that chose it.
    """
    card_name: Callable[[str], str] = _unchanged
    """What an event's text calls a card. A sealed match's client puts it in the place of a handle."""

    def guide_for(self, options: Options) -> str:
        return self.guide_by_options(options) if self.guide_by_options else self.guide

    def catalogue_for(self, options: Options) -> Mapping[str, Any]:
        return self.catalogue_by_options(options) if self.catalogue_by_options else self.catalogue

    def can_play(self, rules_version: int) -> bool:
        """Whether a room or a record of these rules can be opened."""
        earlier = range(rules_version, self.rules_version)
        return rules_version <= self.rules_version and all(each in self.migrations for each in earlier)

    def settle_options(self, asked: Options) -> dict[str, str]:
        """Check the options that a room asks for, and fill in the defaults but for `later_options`."""
        settled = {name: values[0] for name, values in self.options.items()}
        for typed_name, typed_value in asked.items():
            name, value = clean_action(typed_name), clean_action(typed_value)
            if name not in self.options:
                known = f"Its options: {', '.join(self.options)}." if self.options else "It has no options."
                raise Refusal(ErrorCode.BAD_MESSAGE, f'{self.title} has no option "{excerpt(name)}". {known}')
            if value not in self.options[name]:
                values = ", ".join(self.options[name])
                raise Refusal(ErrorCode.BAD_MESSAGE, f'The option "{name}" is one of: {values}.')
            settled[name] = value
        return {
            name: value
            for name, value in settled.items()
            if name not in self.later_options or value != self.options[name][0]
        }


def seated_at(game: Game[Any], options: Options, room: str, viewer: Viewer) -> Seated:
    """A checked client makes this frame for itself, and compares it with the server's."""
    return {
        "type": "seated",
        "room": room,
        "seat": viewer,
        "game": game.id,
        "options": options,
        "title": game.title,
        "guide": game.guide_for(options),
        "catalogue": game.catalogue_for(options),
    }
