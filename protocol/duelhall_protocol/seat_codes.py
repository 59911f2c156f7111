"""The private seat code: all that takes a seat elsewhere, as letters and digits. It names no server.

A code is `DUELSEAT`, two characters that count the rest, and then bytes in the alphabet of room codes: the
format's number, its fields, and the first four bytes of the SHA-256 of both. Every format keeps that much,
so that a newer code can be told from a damaged one. The browser client's `seat_code.ts` is the other
implementation.

Format 1's fields, with the secrets last:

    flags     bits 0-1: the seat, or 2 if it is not known; 2: has pledges; 3: final; 4: pledged elsewhere
    forms     bits 0-1 and 2-3: each seat's pledge (`_NO_PLEDGE`...); bits 4-5: the token (`_TOKEN_FORMS`)
    room      5 bytes
    name      a byte for the length, then UTF-8
    pledges   32 bytes each: the server's, then each seat's that is `_WRITTEN`
    entropy   32 bytes
    token     a byte for the length, then the bytes
"""

import base64
import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO

from duelhall_protocol.deal import ENTROPY_BYTES, pledge_of
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.fields import TOKEN_PATTERN
from duelhall_protocol.frames import Pledges
from duelhall_protocol.invites import CODE_ALPHABET, exact_code
from duelhall_protocol.mentions import mentions_a_seat_code, without_invisibles
from duelhall_protocol.names import clean_name

SEAT_CODE_FORMAT = 1
GAP = r"[\s>\u2500-\u259f]"
"""What may come between a code's lines: spaces, the ">" of a reply, and the frame drawn by a terminal."""

_MARK = "DUELSEAT"
_CHECK_BYTES = 4
_ROOM_BYTES = 5
_UNKNOWN_SEAT, _HAS_PLEDGES, _FINAL, _ELSEWHERE = 2, 4, 8, 16
_NO_PLEDGE, _OF_THE_ENTROPY, _WRITTEN = range(3)
# The browser's tokens are hex and the terminal's are base64, so each is stored as the bytes that it spells.
_TOKEN_FORMS: tuple[tuple[Callable[[str], bytes], Callable[[bytes], str]], ...] = (
    (bytes.fromhex, bytes.hex),
    (
        lambda token: base64.urlsafe_b64decode(token + "=="),
        lambda data: base64.urlsafe_b64encode(data).decode().rstrip("="),
    ),
    (str.encode, bytes.decode),
)

_STANDARD_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_TO_CODE = str.maketrans(_STANDARD_ALPHABET, CODE_ALPHABET, "=")
_FROM_CODE = str.maketrans(CODE_ALPHABET, _STANDARD_ALPHABET)
_SPELLINGS = str.maketrans("OIL", "011")
_CANDIDATE = re.compile(rf"(?={_MARK}([0-9A-Z]{{0,1025}}))", re.IGNORECASE | re.ASCII)
_WITHOUT_ITS_START = re.compile(r"(?=.*[0-9])[0-9A-Z]{60,}")


class BadSeatCode(DuelhallError, ValueError):
    """A seat code that cannot be used. The message never quotes it."""


@dataclass(frozen=True)
class SeatCode:
    """Whoever has the token has the seat, so only `encode` gives it away."""

    room: str
    name: str
    token: str = field(repr=False)
    entropy: str = field(repr=False)
    seat: int | None = None
    pledges: Pledges | None = None
    pledges_are_final: bool = False
    is_pledged_elsewhere: bool = False

    def encode(self) -> str:
        flags = _UNKNOWN_SEAT if self.seat is None else self.seat
        flags |= _FINAL * self.pledges_are_final | _ELSEWHERE * self.is_pledged_elsewhere
        token_form, token = _pack_token(self.token)
        forms, pledges = token_form << 4, b""
        if self.pledges:
            flags |= _HAS_PLEDGES
            pledges = bytes.fromhex(self.pledges["server"])
            for seat, pledge in enumerate(self.pledges["seats"]):
                if pledge == pledge_of(self.entropy):
                    forms |= _OF_THE_ENTROPY << 2 * seat
                elif pledge:
                    forms |= _WRITTEN << 2 * seat
                    pledges += bytes.fromhex(pledge)
        room = _to_bytes(self.room.replace("-", ""))
        secrets = bytes.fromhex(self.entropy) + _sized(token)
        return _wrap(
            bytes([SEAT_CODE_FORMAT, flags, forms]) + room + _sized(self.name.encode()) + pledges + secrets
        )


def find_seat_code(text: str) -> SeatCode | None:
    """Find the one seat code in a bare code, a link or a message. None if nothing is meant as one."""
    text = without_invisibles(text)
    unbroken = re.sub(GAP, "", text)
    found = {body for match in _CANDIDATE.finditer(unbroken) if (body := _unwrap(match[1]))}
    if len(found) > 1:
        raise BadSeatCode("That has several different seat codes. Give only the one that you mean.")
    if found:
        return _decode(found.pop())
    # A link's preview may cut the code short, so a damaged one counts only if there is no whole one.
    if mentions_a_seat_code(text) or _WITHOUT_ITS_START.fullmatch(unbroken):
        raise _damaged()
    return None


def _damaged() -> BadSeatCode:
    return BadSeatCode("That seat code is cut short or mistyped. Copy the whole of it again.")


def _sized(data: bytes) -> bytes:
    return bytes([len(data)]) + data


def _pack_token(token: str) -> tuple[int, bytes]:
    for form, (pack, unpack) in enumerate(_TOKEN_FORMS):
        with suppress(ValueError):
            if unpack(data := pack(token)) == token:
                return form, data
    raise ValueError("not a token")


def _to_text(data: bytes) -> str:
    return base64.b32encode(data).decode().translate(_TO_CODE)


def _to_bytes(text: str) -> bytes:
    return base64.b32decode(text.translate(_FROM_CODE) + "=" * (-len(text) % 8))


def _wrap(body: bytes) -> str:
    text = _to_text(body + hashlib.sha256(body).digest()[:_CHECK_BYTES])
    return _MARK + "".join(CODE_ALPHABET[digit] for digit in divmod(len(text), 32)) + text


def _unwrap(after_the_mark: str) -> bytes | None:
    """The format's number and fields, if the code is whole. Other words may follow it."""
    text = after_the_mark.upper().translate(_SPELLINGS)
    try:
        high, low = map(CODE_ALPHABET.index, text[:2])
        text = text[: 2 + high * 32 + low]
        body = _to_bytes(text[2:])[:-_CHECK_BYTES]
    except ValueError:
        return None
    return body if _wrap(body) == _MARK + text else None


def _decode(body: bytes) -> SeatCode:
    if body[0] > SEAT_CODE_FORMAT:
        raise BadSeatCode("That seat code was made by a newer Duelhall. Upgrade this one to use it.")
    try:
        return _read_fields(BytesIO(body))
    except (ValueError, IndexError):
        raise _damaged() from None


def _read_fields(body: BytesIO) -> SeatCode:
    def take(count: int) -> bytes:
        if len(data := body.read(count)) < count:
            raise ValueError("too short")
        return data

    number, flags, forms = take(3)
    room = exact_code(_to_text(take(_ROOM_BYTES)))
    name = clean_name(take(take(1)[0]).decode())
    server = take(ENTROPY_BYTES).hex() if flags & _HAS_PLEDGES else None
    pledge_forms = forms & 3, forms >> 2 & 3
    written = [take(ENTROPY_BYTES).hex() if form == _WRITTEN else None for form in pledge_forms]
    entropy = take(ENTROPY_BYTES).hex()
    token = _TOKEN_FORMS[forms >> 4][1](take(take(1)[0]))
    if number != SEAT_CODE_FORMAT or body.read() or not re.fullmatch(TOKEN_PATTERN, token):
        raise ValueError("not a seat")
    seats = [(None, pledge_of(entropy), written[seat])[form] for seat, form in enumerate(pledge_forms)]
    return SeatCode(
        room=room,
        name=name,
        token=token,
        entropy=entropy,
        seat=(0, 1, None)[flags & 3],
        pledges={"server": server, "seats": seats} if server else None,
        pledges_are_final=bool(flags & _FINAL),
        is_pledged_elsewhere=bool(flags & _ELSEWHERE),
    )
