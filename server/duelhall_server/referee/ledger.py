"""What the referee knows of a sealed match, apart from the game's own state. None of it is secret.

A room's checkpoint stores it, so every name here is part of the room's format.
"""

from msgspec import Struct, field
from msgspec.msgpack import Decoder

from duelhall_protocol.codecs import pack
from duelhall_protocol.seats import Seat, other
from duelhall_server.games.takebacks import Takebacks


class _Stored(Struct, forbid_unknown_fields=True):
    pass


class Slot(_Stored):
    """One place in a deck."""

    asked_of: list[Seat] = []
    """The seats whose shares the game has called for."""
    owner: Seat | None = None
    """The first seat that the card was given to."""
    blind: bytes | None = None
    """The picker's share."""
    product: bytes | None = None
    """What the holder's share proves."""
    ring_size: int | None = None
    """How many positions were unused at the picker's last ring for it."""


class Deck(_Stored):
    holder: Seat
    cards: list[str]
    slots: dict[str, Slot]
    """By handle, in order."""
    fan: bytes | None = None
    pick: bytes | None = None
    vouched: list[int] = []
    used: list[int] = []

    @property
    def picker(self) -> Seat:
        return other(self.holder)

    @property
    def unused(self) -> list[int]:
        return [position for position in range(len(self.cards)) if position not in self.used]

    def has_share(self, slot: Slot, seat: Seat) -> bool:
        return (slot.product if seat == self.holder else slot.blind) is not None


class Pile(_Stored):
    handles: list[str]
    unseen: list[str]
    """In the order in which the game listed them."""
    deck: Deck | None = None


class Party(_Stored):
    """One seat's part of the ledger."""

    key: bytes | None = None
    link_hash: bytes | None = None
    """What its next link must hash to."""
    link: bytes | None = None
    """Its link for the toss that is under way."""
    choices: int = 0
    """How many moves and locks it has posted."""
    voided: int = 0
    """How many of its prompts a takeback has voided."""
    locks: list[bytes] = []
    """Those of this round."""
    opened: list[str] = []
    """The actions of as many of `locks` as it has opened."""
    has_offered: bool = False
    """A draw, since the last move or lock of either seat."""
    last_post: bytes | None = None
    """A digest, by which a repeat of that post is known."""

    @property
    def answered(self) -> int:
        return self.choices + self.voided


class Ending(_Stored):
    winner: Seat | None
    reason: str
    scores: list[int]


class Ledger(_Stored):
    head: bytes
    length: int = 0
    """How many posts there are."""
    match: bytes | None = None
    """The head after both hellos."""
    code: str | None = None
    parties: list[Party] = field(default_factory=lambda: [Party(), Party()])
    pending: list[tuple[Seat, str]] = []
    """The move, or the round of opened locks, that is waiting for links or shares."""
    needs_links: bool = False
    seed: bytes | None = None
    """The coin's, for the setup or for what is `pending`."""
    piles: dict[str, Pile] = {}
    faces: dict[str, str] = {}
    """Each handle that has been shown. Its face may be another pile's handle."""
    draw_offer: Seat | None = None
    takebacks: Takebacks = Takebacks()
    ending: Ending | None = None
    """Set if a post ended the match, and not the game's own rules."""

    @classmethod
    def unpack(cls, packed: bytes) -> "Ledger":
        """Raises `msgspec.DecodeError` if it is damaged."""
        return _decode(packed)

    def copy(self) -> "Ledger":
        return _decode(pack(self))

    @property
    def offerer(self) -> Seat | None:
        """The seat whose offer stands. There is at most one, of a draw or of a takeback."""
        return self.takebacks.asker if self.draw_offer is None else self.draw_offer

    def drop_offer(self) -> None:
        self.draw_offer, self.takebacks = None, self.takebacks.without_request()

    @property
    def decks(self) -> dict[str, Deck]:
        return {name: pile.deck for name, pile in self.piles.items() if pile.deck}

    def show(self, pile: Pile, handle: str, face: str) -> None:
        self.faces[handle] = face
        pile.unseen.remove(face)


_decode = Decoder(Ledger).decode
