"""Holds a game's sealed matches against the same matches in an ordinary room."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

from duelhall_protocol.codecs import pack
from duelhall_protocol.sealed.handles import pile_of, with_faces, with_names
from duelhall_protocol.sealed.transcript import coin_seed
from duelhall_protocol.seats import SEATS, VIEWERS, Seat, Viewer
from duelhall_server.games import Announcement, Game, Options
from duelhall_server.games.chance import OpenShuffle, SeededShuffle
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.kit.matches import NAMES, Style, every_option, uniformly
from duelhall_server.kit.sealed_matches import SealedTable, play_on, random_table
from duelhall_server.referee.playing import final_faces

T = TypeVar("T")
Excuse: TypeAlias = Callable[[Any, Seat, str], bool]


class SealingFault(AssertionError):
    """A sealed match differs from the ordinary one, or cannot be played."""


class _Scene(NamedTuple):
    """A sealed match at a moment when no duty is owed, and the choice that had just been made."""

    choice: tuple[Seat, str] | None
    views: Mapping[Viewer, object]
    actions: list[list[str]]
    trusting_actions: list[list[str]]


class _KnownShuffle(OpenShuffle):
    """Deals an ordinary room what a finished sealed match turned out to hold."""

    def __init__(self, piles: Mapping[str, list[str]], seeds: Sequence[bytes | None]) -> None:
        self._piles = piles
        self.seeds = list(seeds)

    def __call__(self, label: str, items: Sequence[T]) -> list[T]:
        assert self.seeds[0]
        return SeededShuffle(self.seeds[0])(label, items)

    def hide(self, label: str, items: Sequence[str]) -> list[str]:
        if Counter(self._piles[label]) != Counter(items):
            raise SealingFault(f'The pile "{label}" does not hold the cards that it was made of.')
        return list(self._piles[label])


def check_sealing(
    game: Game[Any],
    *,
    seeds: Iterable[int],
    options: Options | None = None,
    style: Style = uniformly,
    excuse: Excuse | None = None,
) -> int:
    """Play sealed matches, and then each again in an ordinary room. Returns the positions compared.

    Every view, list of actions and outcome must agree, and each viewer must be told the same events.
    `excuse(state, seat, action)` allows a sealed match to lack an action, which is a rule of its own.
    """
    if not game.sealable:
        raise SealingFault(f"{game.title} does not say that it is `sealable`.")
    settings, positions = [options] if options is not None else every_option(game), 0
    for number, seed in enumerate(seeds):
        try:
            positions += _check_match(game, settings[number % len(settings)], Random(seed), style, excuse)
        except SealingFault as fault:
            raise SealingFault(f"Seed {seed}: {fault}") from None
    return positions


def _check_match(game: Game[Any], options: Options, rng: Random, style: Style, excuse: Excuse | None) -> int:
    table = random_table(game, rng, options)
    scenes: list[_Scene] = []
    seeds: list[bytes | None] = []
    told: list[Announcement] = []
    choice, links = None, {}
    for seat, action, step in play_on(table, rng, style):
        told += step.announcements
        choice = (seat, action) if action else choice
        if (text := table.posts[-1].text).startswith("link "):
            links[seat] = bytes.fromhex(text.split()[1])
        if step.referee.position and not step.referee.owing and (choice or not scenes):
            scenes.append(_scene(table, choice))
            seeds.append(coin_seed(links[0], links[1]) if links else None)
            choice, links = None, {}
    if table.referee.outcome is None:
        raise SealingFault(f"After {len(table.posts)} posts the match is not over, and nobody can move.")
    truth = _every_face(table)
    piles = {name: with_faces(pile.handles, truth) for name, pile in table.referee.ledger.piles.items()}
    shuffle = _KnownShuffle(piles, seeds)
    position, announcements = Position.deal(game, table.referee.options, shuffle)
    for number, scene in enumerate(scenes):
        if scene.choice:
            del shuffle.seeds[0]
            position, news = position.play(*scene.choice, shuffle)
            announcements += news
        if fault := _difference(scene, position, excuse):
            raise SealingFault(f"After move {number}, {fault}.")
    if position.outcome != table.referee.outcome:
        raise SealingFault("The outcomes differ.")
    _compare_events(table, told, announcements)
    return len(scenes)


def _scene(table: SealedTable, choice: tuple[Seat, str] | None) -> _Scene:
    views: dict[Viewer, object] = {None: table.referee.view(None)}
    for seat in SEATS:
        # A trusting client is sent this view, so it must not fail on handles either.
        table.referee.view(seat)
        position = table.position(seat)
        views[seat] = position and position.view(seat)
    actions = [list(table.choices(seat)) for seat in SEATS]
    trusting = [list(table.choices(seat, is_trusting=True)) for seat in SEATS]
    return _Scene(choice, views, actions, trusting)


def _every_face(table: SealedTable) -> dict[str, str]:
    """What either seat can read, and for each place that nobody ever saw, one of the cards left over."""
    ledger = table.referee.ledger.copy()
    for seat in SEATS:
        for handle, card in table.faces(seat).items():
            if handle not in ledger.faces:
                ledger.show(ledger.piles[pile_of(handle)], handle, card)
    for pile in ledger.piles.values():
        unshown = [handle for handle in pile.handles if handle not in ledger.faces]
        ledger.faces |= dict(zip(unshown, pile.unseen, strict=True))
    return final_faces(ledger)


def _difference(scene: _Scene, position: Position, excuse: Excuse | None) -> str | None:
    for viewer in VIEWERS:
        if pack(scene.views[viewer]) != pack(position.view(viewer)):
            return f"the views of {'a spectator' if viewer is None else f'seat {viewer}'} differ"
    for seat in SEATS:
        listed = [
            action
            for action in position.actions[seat]
            if action in scene.actions[seat] or not (excuse and excuse(position.state, seat, action))
        ]
        if scene.actions[seat] != listed or sorted(scene.trusting_actions[seat]) != sorted(listed):
            return f"the actions of seat {seat} differ"
    return None


def _compare_events(table: SealedTable, sealed: list[Announcement], ordinary: list[Announcement]) -> None:
    for viewer in VIEWERS:
        faces = {} if viewer is None else table.faces(viewer)
        names = {handle: table.referee.game.card_name(card) for handle, card in faces.items()}
        filled = [
            with_faces(event, faces) | {"text": with_names(event["text"], names)}
            if event.get("private")
            else event
            for event in events_for(viewer, sealed, NAMES)
        ]
        if pack(filled) != pack(events_for(viewer, ordinary, NAMES)):
            raise SealingFault(
                f"{'A spectator' if viewer is None else f'Seat {viewer}'} is told other events."
            )
