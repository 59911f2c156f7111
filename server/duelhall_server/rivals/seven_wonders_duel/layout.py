"""The cards of an age, as both players know them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from weakref import WeakValueDictionary

from duelhall_server.games.seven_wonders_duel.components import LAST_AGE, LAYOUTS
from duelhall_server.rivals.seven_wonders_duel.masks import AGE

AGE_LENGTH = len(LAYOUTS[1])
_ALL_SLOTS = (1 << AGE_LENGTH) - 1
_LATER = {age: sum(AGE[later] for later in AGE if later > age) for age in AGE}
_COVERED_BY = {
    age: [sum(1 << slot for slot in place["covered_by"]) for place in places]
    for age, places in LAYOUTS.items()
}


@cache
def _uncovered(age: int, slots: int) -> tuple[int, ...]:
    return tuple(
        slot for slot, covers in enumerate(_COVERED_BY[age]) if slots >> slot & 1 and not slots & covers
    )


class Layout:
    """It never changes. Each way to reach it gives the same object, so it is hashed by identity.

    Taking a card leaves those that it uncovers face down until `revealed` is called. So a position can be
    judged by what its last mover knew.
    """

    __slots__ = (
        "__weakref__",
        "_after",
        "_faces",
        "_known",
        "_slots",
        "accessible",
        "accessible_mask",
        "age",
        "face_up",
        "flips",
        "left",
        "left_in_match",
        "to_come",
        "unseen",
    )

    def __init__(
        self,
        age: int,
        slots: int,
        faces: tuple[int, ...],
        face_up: int,
        unseen: int,
        known: WeakValueDictionary[tuple[int, tuple[int, ...]], Layout],
    ) -> None:
        """`slots` has a bit for each slot with a card. `faces` has a zero for each card not yet seen."""
        self.age, self._slots, self._faces, self._known = age, slots, faces, known
        self.face_up = face_up
        self.unseen = unseen
        """The age's cards that are face down or left out."""
        self.left = slots.bit_count()
        self.to_come = _LATER[age] | unseen if self.left > face_up.bit_count() else _LATER[age]
        """The cards that may yet be turned up, in this age or a later one."""
        self.left_in_match = self.left + AGE_LENGTH * (LAST_AGE - age)
        self.accessible: list[int] = []
        self.flips: list[int] = []
        """The slots whose cards are about to be turned up."""
        for slot in _uncovered(age, slots):
            if card := faces[slot]:
                self.accessible.append(card)
            else:
                self.flips.append(slot)
        self.accessible_mask = sum(self.accessible)
        self._after: dict[int | tuple[int, ...], Layout] = {}
        """What follows from each card taken or turned up. It keeps alive what `_known` only refers to."""

    @classmethod
    def of(cls, age: int, faces: Sequence[int | None], unseen: int) -> Layout:
        """Each slot has a card's bit, a zero if it is face down, or None if it is empty."""
        slots = sum(1 << slot for slot, face in enumerate(faces) if face is not None)
        cards = tuple(face or 0 for face in faces)
        return cls(age, slots, cards, sum(cards), unseen, WeakValueDictionary())

    @classmethod
    def dealt(cls, age: int, cards: Sequence[int]) -> Layout:
        faces = [card * place["dealt_face_up"] for card, place in zip(cards, LAYOUTS[age], strict=True)]
        return cls.of(age, faces, AGE[age] ^ sum(faces))

    def without(self, card: int) -> Layout:
        after = self._after.get(card)
        if after is None:
            slots = self._slots ^ 1 << self._faces.index(card)
            after = self._after[card] = self._find(slots, self._faces, self.face_up ^ card, self.unseen)
        return after

    def revealed(self, cards: Sequence[int]) -> Layout:
        """`cards` has the card that is really in each slot."""
        turned = tuple(map(cards.__getitem__, self.flips))
        after = self._after.get(turned)
        if after is None:
            faces, shown = list(self._faces), sum(turned)
            for slot in self.flips:
                faces[slot] = cards[slot]
            after = self._find(self._slots, tuple(faces), self.face_up | shown, self.unseen & ~shown)
            self._after[turned] = after
        return after

    def _find(self, slots: int, faces: tuple[int, ...], face_up: int, unseen: int) -> Layout:
        found = self._known.get(key := (slots, faces))
        if found is None:
            found = self._known[key] = Layout(self.age, slots, faces, face_up, unseen, self._known)
        return found


UNDEALT = {
    age: Layout(age, _ALL_SLOTS, (0,) * AGE_LENGTH, 0, AGE[age], WeakValueDictionary()) for age in LAYOUTS
}
"""Each age just before it is dealt."""
