"""All that a seat derives from its secret. Nothing else about a sealed seat is random."""

import hmac
from collections.abc import Iterable, Sequence

from nacl.signing import SigningKey

from duelhall_protocol.sealed.decks import context_of
from duelhall_protocol.sealed.encoding import SIZE, sha256
from duelhall_protocol.sealed.group import Point, Scalar, num, times, times_base, total
from duelhall_protocol.sealed.positions import X
from duelhall_protocol.sealed.proofs import prove_key, prove_ring


class Secret:
    """It serves one seat in one match."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._signing_key = SigningKey(self._derive32("sign"))

    def derive(self, text: str) -> bytes:
        return hmac.digest(self._secret, text.encode(), "sha512")

    def _derive32(self, text: str) -> bytes:
        return self.derive(text)[:SIZE]

    @property
    def public_key(self) -> bytes:
        return bytes(self._signing_key.verify_key)

    def sign(self, head: bytes) -> str:
        return self._signing_key.sign(head).signature.hex()

    def link(self, number: int) -> bytes:
        return self._derive32(f"link {number}")

    def link_hash(self, number: int) -> bytes:
        return sha256(self.link(number))

    def salt(self, number: int) -> bytes:
        return self._derive32(f"salt {number}")

    def in_playing_order(self, handles: Iterable[str]) -> list[str]:
        """Always playing the oldest of equal cards would show what the older cards are not."""
        return sorted(handles, key=lambda handle: self.derive(f"choose {handle}"))

    def deck(self, match: bytes, pile: str, size: int) -> "DeckSecret":
        return DeckSecret(self, match, pile, size)


class DeckSecret:
    """A seat's half of one deck. `card` and `slot` count the deck's own, from 0."""

    def __init__(self, secret: Secret, match: bytes, pile: str, size: int) -> None:
        self._derive = secret.derive
        self._pile = pile
        self._context = context_of(match, pile)
        self.order = sorted(range(size), key=lambda index: secret.derive(f"order {pile} {index}"))
        """The holder's position for each card, or the picker's for each slot."""

    @property
    def _key(self) -> Scalar:
        return num(self._derive(f"key {self._pile}"))

    def fan(self) -> bytes:
        tags = [times(self._key, X[position]) for position in self.order]
        proof = prove_key(self._derive, self._context, self._key, total(X[: len(tags)]))
        return times_base(self._key) + b"".join(tags) + proof

    def vouch(self, card: int) -> bytes:
        return prove_ring(self._derive, self._context, self._key, self.order[card], range(len(self.order)))

    def holders_share(self, slot_point: Point) -> bytes:
        return prove_key(self._derive, self._context, self._key, slot_point)

    def blind(self, slot: int) -> Scalar:
        """It is also the picker's share."""
        return num(self._derive(f"blind {self._pile} {slot}"))

    def pick(self) -> bytes:
        return b"".join(times(self.blind(slot), X[position]) for slot, position in enumerate(self.order))

    def ring(self, slot: int, unused: Sequence[int]) -> bytes:
        return prove_ring(self._derive, self._context, self.blind(slot), self.order[slot], unused)
