"""Holds a game's sealed matches against the same matches in an ordinary room."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, TypeAlias, TypeVar

from duelhall_protocol.codecs import pack
from duelhall_protocol.frames import Event
from duelhall_protocol.sealed.handles import is_handle, with_own_cards
from duelhall_protocol.seats import SEATS, VIEWERS, Seat, Viewer
from duelhall_server.games import Announcement, Game, Options
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.kit.matches import NAMES, Style, copy_of_state, every_option, uniformly
from duelhall_server.kit.sealed_matches import SealedTable, random_table
from duelhall_server.kit.sealed_replay import Scene, ordinary_positions, play_sealed
from duelhall_server.kit.secrecy import Leak, viewer_name

StateT = TypeVar("StateT")
Excuse: TypeAlias = Callable[[Any, Seat, str], bool]
Scramble: TypeAlias = Callable[[Any, Viewer, Random], None]


class SealingFault(AssertionError):
    """A sealed match differs from the ordinary one, or cannot be played."""


def check_sealing(
    game: Game[StateT],
    *,
    scramble: Callable[[StateT, Viewer, Random], None],
    seeds: Iterable[int] = range(10),
    options: Options | None = None,
    style: Style = uniformly,
    excuse: Callable[[StateT, Seat, str], bool] | None = None,
) -> int:
    """Play sealed matches, and each again in an ordinary room. Returns how many positions were compared.

    Every view, list of actions, event and outcome must agree. Wherever `scramble` changes the ordinary state
    for a player, the sealed one must have a handle. With no `options`, the seeds take turns at each.
    `excuse(state, seat, action)` lets the sealed match lack an action that the referee could not check.
    """
    if not game.sealable:
        raise SealingFault(f"{game.title} does not say that it is `sealable`.")
    settings, positions = every_option(game) if options is None else [options], 0
    for number, seed in enumerate(seeds):
        rng = Random(seed)
        table = random_table(game, rng, settings[number % len(settings)])
        try:
            positions += _check_match(table, rng, style, scramble, excuse)
        except (SealingFault, Leak) as fault:
            raise type(fault)(f"Seed {seed}: {fault}") from None
    return positions


def _check_match(
    table: SealedTable, rng: Random, style: Style, scramble: Scramble, excuse: Excuse | None
) -> int:
    scenes, told = play_sealed(table, rng, style)
    if table.referee.outcome is None:
        raise SealingFault(f"After {len(table.posts)} posts the match is not over, and nobody can move.")
    announcements: list[Announcement] = []
    for number, (scene, position, announced) in enumerate(ordinary_positions(table, scenes)):
        announcements += announced
        if fault := _difference(scene, position, excuse):
            raise SealingFault(f"After move {number}, {fault}.")
        if not scene.has_locks and (place := _exposed_place(scene, position, scramble, rng)):
            raise Leak(f"After move {number}, the server's state has a secret at {place}, and not a handle.")
    for viewer in VIEWERS:
        if pack(_events(table, told, viewer)) != pack(events_for(viewer, announcements, NAMES)):
            raise SealingFault(f"The events that {viewer_name(viewer)} is told differ.")
    return len(scenes)


def _difference(scene: Scene, position: Position, excuse: Excuse | None) -> str | None:
    if scene.outcome != position.outcome:
        return "the outcomes differ"
    for viewer in VIEWERS:
        if pack(scene.views[viewer]) != pack(position.view(viewer)):
            return f"the views of {viewer_name(viewer)} differ"
    for seat in SEATS:
        listed = [
            action
            for action in position.actions[seat]
            if action in scene.actions[seat] or not (excuse and excuse(position.state, seat, action))
        ]
        if scene.actions[seat] != listed or sorted(scene.trusting_actions[seat]) != sorted(listed):
            return f"the actions of {viewer_name(seat)} differ"
    return None


def _exposed_place(scene: Scene, position: Position, scramble: Scramble, rng: Random) -> str | None:
    for seat in SEATS:
        twin = copy_of_state(position)
        scramble(twin, seat, rng)
        for place, value in _changed_places(scene.state, position.state, twin, "state"):
            # A player who has passed a hand on knows its cards, if not the order that they are now in.
            if not (isinstance(value, str) and (is_handle(value) or value in scene.once_held[seat])):
                return place
    return None


def _changed_places(sealed: Any, ordinary: Any, twin: Any, place: str) -> Iterator[tuple[str, Any]]:
    """What the sealed state has wherever the twin differs from the ordinary one."""
    if isinstance(sealed, dict) and isinstance(twin, dict):
        for key in sealed:
            yield from _changed_places(sealed[key], ordinary[key], twin.get(key), f"{place}[{key!r}]")
    elif isinstance(sealed, list) and isinstance(twin, list):
        for index, items in enumerate(zip(sealed, ordinary, twin, strict=False)):
            yield from _changed_places(*items, f"{place}[{index}]")
    elif ordinary != twin:
        yield place, sealed


def _events(table: SealedTable, told: list[Announcement], viewer: Viewer) -> list[Event]:
    faces = {} if viewer is None else table.faces(viewer)
    names = {handle: table.referee.game.card_name(card) for handle, card in faces.items()}
    return with_own_cards(events_for(viewer, told, NAMES), faces, names)
