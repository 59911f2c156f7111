"""One seat's side of a transcript: the cards that it can read, and the texts that it posts.

It decides nothing. What is due comes from a `Seal`, which is the client's own referee's or the server's.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from duelhall_protocol.frames import Seal
from duelhall_protocol.sealed import decks, lines, transcript
from duelhall_protocol.sealed.encoding import SIZE, BadPost, read_number, split
from duelhall_protocol.sealed.group import Point, read_point, read_scalar
from duelhall_protocol.sealed.handles import pile_of
from duelhall_protocol.sealed.secret import DeckSecret, Secret
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.seats import Seat

# More of the holder's would not fit in a post.
_SHARES_IN_A_POST = 12


class Card(NamedTuple):
    id: str
    name: str


class Choice(NamedTuple):
    """An action, and the seat's hidden cards that it will show."""

    action: str
    handles: list[str]


class Player:
    def __init__(self, secret: Secret, seat: Seat, first_head: bytes) -> None:
        self.seat = seat
        self.head = first_head
        self.length = 0
        self.locks_made = 0
        self.has_offered = False
        """A draw, since the last move or lock of either seat. If so, it may accept one, but not offer it."""
        self._secret = secret
        self._keys: dict[Seat, bytes] = {}
        self._match = b""
        self._links_made = self._opens_made = 0
        self._fans: dict[str, bytes] = {}
        self._picks: dict[str, bytes] = {}
        self._shares_received: dict[str, bytes] = {}
        self._cards: dict[str, Card] = {}

    @property
    def has_said_hello(self) -> bool:
        return self.seat in self._keys

    def follow(self, post: Post) -> None:
        """Add the next post. Raises `BadPost` unless its seat has signed it, and checks nothing else."""
        shares, line = lines.parse_post(post.text)
        head, key = transcript.next_head(self.head, post.seat, post.text), self._keys.get(post.seat)
        if key is None and isinstance(line, lines.Hello):
            key = line.key
        if key is None or not transcript.is_signed(key, head, post.signature):
            raise BadPost("That post is not signed by its seat, for this place in this match.")
        self.head, self._keys[post.seat] = head, key
        self.length += 1
        if len(self._keys) > 1:
            self._match = self._match or head
        if isinstance(line, lines.Fan):
            self._fans.setdefault(line.pile, line.data)
        elif isinstance(line, lines.Pick):
            self._picks.setdefault(line.pile, line.data)
        elif isinstance(line, lines.Move | lines.Lock):
            self.has_offered = False
        if post.seat == self.seat:
            self.has_offered |= line == lines.Offer("draw")
            self._links_made += isinstance(line, lines.Link)
            self.locks_made += isinstance(line, lines.Lock)
            self._opens_made += isinstance(line, lines.Open)
        else:
            self._shares_received |= {share.handle: share.data for share in shares}

    def sign(self, text: str) -> Post:
        """As the next post."""
        return Post(self.seat, text, self._secret.sign(transcript.next_head(self.head, self.seat, text)))

    def cards(self, seal: Seal) -> Mapping[str, Card]:
        """By handle, each card of which the other seat has posted its share."""
        for handle, share in self._shares_received.items():
            if handle not in self._cards and (index := self._read(seal, handle, share)) is not None:
                deck = seal["decks"][pile_of(handle)]
                self._cards[handle] = Card(deck["cards"][index], deck["names"][index])
        return self._cards

    def _read(self, seal: Seal, handle: str, share: bytes) -> int | None:
        """None for a card that the holder has spoiled, at which the referee ends the match."""
        pile, secret, slot = pile_of(handle), self._deck(seal, pile_of(handle)), _slot(seal, handle)
        size = len(secret.order)
        if seal["decks"][pile]["holder"] == self.seat:
            position = decks.position_in(self._slot_point(seal, handle), read_scalar(share), size)
            return secret.order.index(position)
        return decks.card_in(
            decks.split_fan(self._fans[pile], size)[1], read_point(share[:SIZE]), secret.blind(slot)
        )

    def choose(self, seal: Seal, action: str, needs: Sequence[str], taken: Sequence[Choice]) -> Choice | None:
        """None if the seat lacks a card that the action needs. `taken` are its other locks in this round."""
        cards, spent = self.cards(seal), {handle for choice in taken for handle in choice.handles}
        free = [handle for handle in self._secret.in_playing_order(seal["yours"]) if handle not in spent]
        handles = []
        for needed in needs:
            handle = next((each for each in free if each in cards and cards[each].id == needed), None)
            if handle is None:
                return None
            free.remove(handle)
            handles.append(handle)
        return Choice(action, handles)

    def move(self, seal: Seal, choice: Choice) -> str:
        return "\n".join([*self._shares(seal, choice.handles), f"move {choice.action}"])

    def lock(self, choice: Choice) -> str:
        salt = self._secret.salt(self.locks_made)
        return f"lock {transcript.lock_hash(self._match, self.seat, salt, choice.action).hex()}"

    def next_text(self, seal: Seal, locks: Sequence[Choice]) -> str | None:
        """What the seat posts unasked, if anything. `locks` are all that it has made in the match."""
        if seal["is_over"]:
            return "\n".join(self._shares(seal, seal["yours"][:_SHARES_IN_A_POST])) or None
        if not seal["duties"]:
            return None
        secret = self._secret
        match seal["duties"][0].split(" "):
            case ["hello"]:
                return f"hello {secret.public_key.hex()} {secret.link_hash(0).hex()}"
            case ["link"]:
                number = self._links_made
                return f"link {secret.link(number).hex()} {secret.link_hash(number + 1).hex()}"
            case ["open"]:
                choice, salt = locks[self._opens_made], secret.salt(self._opens_made)
                return "\n".join([*self._shares(seal, choice.handles), f"open {salt.hex()} {choice.action}"])
            case ["fan", pile]:
                return f"fan {pile} {self._deck(seal, pile).fan().hex()}"
            case ["pick", pile]:
                return f"pick {pile} {self._deck(seal, pile).pick().hex()}"
            case ["vouch", pile, card]:
                return f"vouch {pile} {card} {self._deck(seal, pile).vouch(read_number(card)).hex()}"
            case ["ring", handle]:
                deck = seal["decks"][pile_of(handle)]
                unused = [each for each in range(len(deck["cards"])) if each not in deck["used"]]
                ring = self._deck(seal, pile_of(handle)).ring(_slot(seal, handle), unused)
                return f"ring {handle} {ring.hex()}"
            case ["share", _]:
                due = [duty.removeprefix("share ") for duty in seal["duties"] if duty.startswith("share ")]
                return "\n".join(self._shares(seal, due[:_SHARES_IN_A_POST]))
        raise BadPost("This client does not know that duty.")

    def _shares(self, seal: Seal, handles: Sequence[str]) -> list[str]:
        return [f"share {handle} {self._share(seal, handle).hex()}" for handle in handles]

    def _share(self, seal: Seal, handle: str) -> bytes:
        secret = self._deck(seal, pile_of(handle))
        if seal["decks"][pile_of(handle)]["holder"] == self.seat:
            return secret.holders_share(self._slot_point(seal, handle))
        return secret.blind(_slot(seal, handle))

    def _deck(self, seal: Seal, pile: str) -> DeckSecret:
        return self._secret.deck(self._match, pile, len(seal["decks"][pile]["cards"]))

    def _slot_point(self, seal: Seal, handle: str) -> Point:
        pile = pile_of(handle)
        return read_point(split(self._picks[pile], len(seal["decks"][pile]["slots"]))[_slot(seal, handle)])


def _slot(seal: Seal, handle: str) -> int:
    return seal["decks"][pile_of(handle)]["slots"].index(handle)
