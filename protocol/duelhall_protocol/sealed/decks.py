"""What anyone can check of a deck, from its posts alone."""

from collections.abc import Sequence

from duelhall_protocol.sealed.encoding import SIZE, BadPost, sha256, split
from duelhall_protocol.sealed.group import Point, Scalar, divided, read_point, total
from duelhall_protocol.sealed.positions import X
from duelhall_protocol.sealed.proofs import check_key_proof

_KEY_PROOF_VALUES = 3


def context_of(match: bytes, pile: str) -> bytes:
    return match + sha256(pile.encode())


def split_fan(fan: bytes, size: int) -> tuple[Point, list[Point]]:
    """The holder's key and the tags, of a fan that has been checked."""
    key, *tags = map(Point, split(fan, 1 + size + _KEY_PROOF_VALUES)[: 1 + size])
    return key, tags


def check_fan(context: bytes, size: int, fan: bytes) -> None:
    key, tags = split_fan(fan, size)
    for point in (key, *tags):
        read_point(point)
    if len(set(tags)) < size:
        raise BadPost("Two cards of a fan have the same tag.")
    if check_key_proof(context, key, total(X[:size]), fan[-_KEY_PROOF_VALUES * SIZE :]) != total(tags):
        raise BadPost("A fan's tags do not add up to what its key proof shows.")


def read_pick(pick: bytes, size: int) -> list[Point]:
    return [read_point(each) for each in split(pick, size)]


def position_in(slot_point: Point, blind: Scalar, size: int) -> int:
    """The position that the picker's share shows."""
    point = divided(slot_point, blind)
    if point not in X[:size]:
        raise BadPost("A share shows no position of its deck.")
    return X.index(point)


def card_in(tags: Sequence[Point], product: Point, blind: Scalar) -> int | None:
    """The card that both shares of a slot show. None means that the holder has spoiled the tags."""
    tag = divided(product, blind)
    return tags.index(tag) if tag in tags else None
