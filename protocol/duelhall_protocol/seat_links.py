"""A seat link: a room's link, with a seat code in its fragment, which browsers send to no server."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import quote, unquote

from duelhall_protocol.deal import ENTROPY_BYTES
from duelhall_protocol.invites import Address, BadInvite, Invite
from duelhall_protocol.mentions import without_invisibles
from duelhall_protocol.seat_codes import GAP, SeatCode, find_seat_code

# A link that was selected on the full screen has the frame around each of its lines.
_BREAK_IN_A_FRAME = re.compile(
    r"(?<![ \u2500-\u259f])[ \u2500-\u259f]*[\u2500-\u259f] *\r?\n[ \u2500-\u259f]*"
)
_GUEST_LINK = re.compile(r"&invite=([\w.~%:/-]*)", re.IGNORECASE)
_ORDINARY = re.compile(r"(?:&|%26)sealed(?:=|%3D)no", re.IGNORECASE)
_REQUIRED = re.compile(r"(?:&|%26)sealed(?:=|%3D)require", re.IGNORECASE)
_LEFTOVERS = re.compile(r"(?:#|%23)seat(?:=|%3D)\w*|DUELSEAT\w*", re.IGNORECASE)
_ADDRESS_ALONE = re.compile(r"\S*(?:\w\.\w|:[0-9/])\S*|localhost")


NO_ENTROPY = "00" * ENTROPY_BYTES
"""It marks a copy of a sealed seat that has only the token."""


def with_token_only(seat: SeatCode) -> SeatCode:
    """For a sealed seat, whose secret never leaves its journal. Such a copy can watch and resign."""
    return replace(seat, entropy=NO_ENTROPY, pledges=None, pledges_are_final=False, is_pledged_elsewhere=True)


@dataclass(frozen=True)
class SeatLink:
    seat: SeatCode
    address: Address | None
    """None for a bare seat code."""
    is_ordinary: bool = False
    """The player has chosen a room that is not sealed, so whoever opens the link need not warn of that."""
    requires_sealing: bool = False

    @property
    def is_token_only(self) -> bool:
        return self.seat.entropy == NO_ENTROPY and self.seat.is_pledged_elsewhere

    def encode(self, guest_link: str | None = None) -> str:
        """`guest_link` is for a page on loopback, whose own address is of no use to a guest."""
        assert self.address
        link = f"{Invite(self.address, self.seat.room).link}#seat={self.seat.encode()}"
        link += "&sealed=no" * self.is_ordinary + "&sealed=require" * self.requires_sealing
        return f"{link}&invite={quote(guest_link, safe='')}" if guest_link else link


def find_seat_link(text: str) -> SeatLink | None:
    """Find a seat code, and the server's address if the text gives one. Raises `BadSeatCode`."""
    if (seat := find_seat_code(text)) is None:
        return None
    text = _BREAK_IN_A_FRAME.sub("", without_invisibles(text))
    if guest_link := _GUEST_LINK.search(text):
        text = text.replace(guest_link[0], " ")
    text, ordinary_marks = _ORDINARY.subn(" ", text)
    text, required_marks = _REQUIRED.subn(" ", text)
    code = re.compile(f"{GAP}*".join(seat.encode()), re.IGNORECASE)
    address = _address_in(_LEFTOVERS.sub(" ", code.sub(" ", text)))
    if guest_link and (address is None or address.is_loopback):
        address = _address_in(unquote(guest_link[1])) or address
    return SeatLink(seat, address, is_ordinary=ordinary_marks > 0, requires_sealing=required_marks > 0)


def parse_invite_or_seat(text: str) -> Invite | SeatLink:
    return find_seat_link(text) or Invite.parse(text)


def _address_in(text: str) -> Address | None:
    """The token will be sent there, so a host that a message merely mentions does not count.

    No error is passed on, since it could quote a part of the seat code.
    """
    with suppress(BadInvite):
        return Invite.parse(text).address
    with suppress(BadInvite):
        return Address.parse(text) if _ADDRESS_ALONE.fullmatch(text.strip()) else None
    return None
