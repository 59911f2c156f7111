"""An invite as a browser's link, and a seat link, which is never one."""

import textwrap

import pytest

from duelhall_protocol.invites import Address, BadInvite, Invite, parse_code
from duelhall_protocol.seat_codes import SeatCode
from duelhall_protocol.seat_links import SeatLink, find_seat_link

SEAT = SeatCode("K7QF-2M9X", "Ana", "t" * 43, "ab" * 32)
CODE = SEAT.encode()
SERVER = Address("example.org", 443, True, "/duel")
LINK = SeatLink(SEAT, SERVER).encode()


@pytest.mark.parametrize(
    ("address", "link"),
    [
        (Address("192.168.1.20"), "http://192.168.1.20:8765"),
        (Address("laptop", 80), "http://laptop"),
        (Address("laptop", 443), "http://laptop:443"),
        (Address("fd00::1", 80, True), "https://[fd00::1]:80"),
        (Address("example.org.", 443, True), "https://example.org.:443"),
        (SERVER, "https://example.org/duel"),
    ],
)
def test_a_link_is_an_invite_too(address, link):
    invite = Invite(address, "K7QF-2M9X")
    assert invite.link == f"{link}/K7QF-2M9X"
    for text in (invite.link, f"Come: {invite.link}!", f"{invite.link}\nOr:\nduelhall join {invite}"):
        assert Invite.parse(text) == invite


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (f"My seat: <{LINK}>.", SERVER),
        ("\n".join(f"│ {line} │" for line in textwrap.wrap(LINK, 60)), SERVER),
        (f"wss://example.org/duel {CODE}", SERVER),
        (f"{CODE.lower()} localhost", Address("localhost")),
        (SeatLink(SEAT, Address("127.0.0.1", 21000, path="/hosted")).encode(LINK.partition("#")[0]), SERVER),
        (f"{LINK}&invite=http%3A%2F%2Fother.example%2FK7QF-2M9X", SERVER),
        (CODE, None),
        (f"Seat: {CODE}", None),
        (f"{CODE} Sent with mail.example.org", None),
    ],
)
def test_a_seat_goes_only_to_an_address_that_was_given_for_it(text, address):
    assert find_seat_link(text) == SeatLink(SEAT, address)


@pytest.mark.parametrize("parse", [Invite.parse, Address.parse, parse_code])
def test_a_seat_link_is_no_invite_and_is_not_quoted(parse):
    for text in (LINK, LINK[:-9], CODE, f"K7QF-2M9X {CODE}"):
        with pytest.raises(BadInvite, match="private seat link") as refused:
            parse(text)
        assert CODE[8:20] not in str(refused.value)
