"""Notes each position of a sealed match, and then plays the same match in an ordinary room."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

from duelhall_protocol.frames import Outcome
from duelhall_protocol.sealed.handles import pile_of, with_faces
from duelhall_protocol.sealed.transcript import coin_seed
from duelhall_protocol.seats import SEATS, Seat, Viewer
from duelhall_server.games import Announcement
from duelhall_server.games.chance import OpenShuffle, SeededShuffle
from duelhall_server.games.position import Position
from duelhall_server.kit.matches import Style
from duelhall_server.kit.sealed_matches import SealedTable, play_on
from duelhall_server.referee.playing import final_faces

T = TypeVar("T")


class Scene(NamedTuple):
    """A sealed match after the deal, a move or a lock, once no duty is owed."""

    choice: tuple[Seat, str] | None
    seed: bytes | None
    """The coin's, if it was tossed."""
    state: Any
    """As the server holds it."""
    has_locks: bool
    views: Mapping[Viewer, object]
    actions: list[list[str]]
    trusting_actions: list[list[str]]
    once_held: list[set[str]]
    """For each seat, the cards that it has ever been given."""
    outcome: Outcome | None


class _KnownShuffle(OpenShuffle):
    """Deals an ordinary room what a finished sealed match turned out to hold."""

    def __init__(self, piles: Mapping[str, list[str]]) -> None:
        self._piles = piles
        self.seed: bytes | None = None

    def __call__(self, label: str, items: Sequence[T]) -> list[T]:
        assert self.seed, f'Only the ordinary match makes the shuffle "{label}".'
        return SeededShuffle(self.seed)(label, items)

    def hide(self, label: str, items: Sequence[str]) -> list[str]:
        assert Counter(self._piles[label]) == Counter(items), f'The piles "{label}" have other cards.'
        return list(self._piles[label])


def play_sealed(table: SealedTable, rng: Random, style: Style) -> tuple[list[Scene], list[Announcement]]:
    scenes: list[Scene] = []
    told: list[Announcement] = []
    choice, links = None, {}
    for seat, action, step in play_on(table, rng, style):
        told += step.announcements
        choice = (seat, action) if action else choice
        if (text := table.posts[-1].text).startswith("link "):
            links[seat] = bytes.fromhex(text.split()[1])
        if step.referee.position and not step.referee.owing and (choice or not scenes):
            scenes.append(_scene(table, choice, coin_seed(links[0], links[1]) if links else None))
            choice, links = None, {}
    return scenes, told


def _scene(table: SealedTable, choice: tuple[Seat, str] | None, seed: bytes | None) -> Scene:
    referee = table.referee
    assert referee.position
    views: dict[Viewer, object] = {None: referee.view(None)}
    for seat in SEATS:
        # A trusting client is sent this view, so the game must not fail on its handles.
        referee.view(seat)
        position = table.position(seat)
        views[seat] = position and position.view(seat)
    return Scene(
        choice,
        seed,
        referee.position.state,
        any(party.locks for party in referee.ledger.parties),
        views,
        [list(table.choices(seat)) for seat in SEATS],
        [list(table.choices(seat, is_trusting=True)) for seat in SEATS],
        [_once_held(table, seat) for seat in SEATS],
        referee.outcome,
    )


def _once_held(table: SealedTable, seat: Seat) -> set[str]:
    decks = table.referee.ledger.decks
    cards = table.faces(seat).items()
    return {card for handle, card in cards if decks[pile_of(handle)].slots[handle].owner == seat}


def ordinary_positions(
    table: SealedTable, scenes: Sequence[Scene]
) -> Iterator[tuple[Scene, Position, list[Announcement]]]:
    """For each scene of the table's finished match, the ordinary position and what was announced there."""
    referee, faces = table.referee, _every_face(table)
    shuffle = _KnownShuffle(
        {name: with_faces(pile.handles, faces) for name, pile in referee.ledger.piles.items()}
    )
    position: Position | None = None
    for scene in scenes:
        shuffle.seed = scene.seed
        if position and scene.choice:
            position, announcements = position.play(*scene.choice, shuffle)
        else:
            position, announcements = Position.deal(referee.game, referee.options, shuffle)
        yield scene, position, announcements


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
