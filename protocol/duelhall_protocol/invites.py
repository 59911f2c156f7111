"""Room codes, server addresses and invites, alone or inside a message."""

import ipaddress
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar
from urllib.parse import urlsplit

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.mentions import (
    DASHES,
    Mention,
    code_like_words,
    looks_like_a_code,
    mentions,
    mentions_a_seat_code,
    tidy,
)
from duelhall_protocol.text import excerpt, trim

DEFAULT_PORT = 8765
ALL_INTERFACES = "all"
CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 8

_CODE_SPELLINGS = str.maketrans("OIL", "011", f" {DASHES}")
_WRAPPING = " \t\r\n\u00a0\u200b\"'`<>“”‘’«»"
_COMMAND = re.compile(r"^.*?\bjoin\s+", re.IGNORECASE)
_SECURE_BY_SCHEME = {"ws": False, "http": False, "wss": True, "https": True}
_HOST_NAME = re.compile(r"[a-z0-9_.-]+")
# No resolver takes an empty label, a hyphen in front, or letters in front of an IPv4 address.
_IMPOSSIBLE_NAME = re.compile(r"^[.-]|\.\.|[a-z_-][0-9.]*[0-9](\.[0-9]+){3}\.?$")
_PATH = re.compile(r"[\w.~%@:+=,/-]*", re.ASCII)
_EXAMPLE = "An invite looks like 192.168.1.20:8765/K7QF-2M9X."
_CODE_RULE = "A room code is eight letters and digits, like K7QF-2M9X"
_MOST_LISTED = 5
NOT_AN_INVITE = (
    "That is a private seat link or code, and not an invite. Whoever has it can play your cards. "
    "To take the seat here, paste it into: duelhall join -"
)

_T = TypeVar("_T")


class BadInvite(DuelhallError, ValueError):
    """A code, an address or an invite that cannot be read."""


def listening_place(host: str, port: int) -> str:
    return f"port {port} of {'all interfaces' if host == ALL_INTERFACES else host}"


def refuse_a_seat_code(text: str) -> None:
    """The rest of a seat link is an invite, which would take another seat. An error might quote the code."""
    if mentions_a_seat_code(text):
        raise BadInvite(NOT_AN_INVITE)


def _unwrap(text: str) -> str:
    return trim(text).lstrip(_WRAPPING).rstrip(_WRAPPING + "./")


def exact_code(text: str) -> str:
    """Read a code that stands alone, and return it in the form shown: `K7QF-2M9X`."""
    code = _unwrap(text).upper().translate(_CODE_SPELLINGS)
    if len(code) != CODE_LENGTH or not set(code) <= set(CODE_ALPHABET):
        raise BadInvite(f"{_CODE_RULE}{_code_fault(code)}.")
    return f"{code[:4]}-{code[4:]}"


def _code_fault(code: str) -> str:
    # The code is not quoted, because a faulty client may have sent its token in that field.
    if not code.isalnum():
        return ""
    if (missing := CODE_LENGTH - len(code)) > 0:
        lack = "a character is" if missing == 1 else f"{missing} characters are"
        return f". This one has {len(code)}, so {lack} missing"
    if missing < 0:
        return f". This one has {len(code)}, which is too many"
    return f'. No code has the character "{min(set(code) - set(CODE_ALPHABET))}"'


def parse_code(text: str) -> str:
    """Find the one room code in a text. It may be part of an invite."""
    found = parse_room(text)
    return found.code if isinstance(found, Invite) else found


def _clean_host(host: str) -> str:
    if ":" in host:
        return str(ipaddress.IPv6Address(host))
    ascii_host = host.encode("idna").decode()
    if not _HOST_NAME.fullmatch(ascii_host) or _IMPOSSIBLE_NAME.search(ascii_host):
        raise ValueError("not a host name")
    return ascii_host


@dataclass(frozen=True)
class Address:
    """Where a server is. Two spellings of one place compare equal."""

    host: str
    port: int = DEFAULT_PORT
    secure: bool = False
    path: str = ""

    @staticmethod
    def parse(text: str) -> "Address":
        """Find the one `HOST`, `HOST:PORT` or ws, wss, http or https URL in a text."""
        refuse_a_seat_code(text)
        with suppress(BadInvite):
            return _address_alone(text)
        if invite := _find_invite(text):
            return invite.address
        return _find_address(text)

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def is_nearby(self) -> bool:
        """On this machine or a private network, where a proxy to the internet cannot help."""
        try:
            return not ipaddress.ip_address(self.host).is_global
        except ValueError:
            return self.is_loopback or self.host.endswith(".local")

    @property
    def url(self) -> str:
        # The slash matters to a proxy that serves Duelhall under a path prefix.
        return f"{'wss' if self.secure else 'ws'}://{self._host_in_url}:{self.port}{self.path}/"

    @property
    def origin(self) -> str:
        """As a browser names the page that it was given at this address."""
        port = "" if self.port == (443 if self.secure else 80) else f":{self.port}"
        return f"{'https' if self.secure else 'http'}://{self._host_in_url}{port}"

    @property
    def _host_in_url(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    def __str__(self) -> str:
        if self.secure:
            # With no port after it, a host's last dot would be read as a full stop.
            port = "" if self.port == 443 and not self.host.endswith(".") else f":{self.port}"
            return f"wss://{self._host_in_url}{port}{self.path}"
        return self.url.rstrip("/") if self.path else f"{self._host_in_url}:{self.port}"


@dataclass(frozen=True)
class Invite:
    address: Address
    code: str

    @staticmethod
    def parse(text: str) -> "Invite":
        """Find the one invite in a text."""
        if invite := _find_invite(text):
            return invite
        words = list(mentions(tidy(text)))
        for mention in words:
            if mention.ending and (mention.is_plainly_a_server or len(words) == 1):
                _read_invite(mention)
        raise BadInvite(f'"{excerpt(_unwrap(text))}" needs both an address and a room code. {_EXAMPLE}')

    @property
    def link(self) -> str:
        """The invite as a browser opens it. `parse` reads this form too."""
        address = self.address
        # With no port after it, a host's last dot would be read as a full stop.
        port = f":{address.port}" if address.origin.endswith(".") else ""
        return f"{address.origin}{port}{address.path}/{self.code}"

    def __str__(self) -> str:
        return f"{self.address}/{self.code}"


def parse_room(text: str) -> Invite | str:
    """Find the one invite in a text, or else the one code."""
    with suppress(BadInvite):
        return exact_code(text)
    if invite := _find_invite(text):
        return invite
    if words := code_like_words(tidy(text)):
        codes = []
        for word in words:
            with suppress(BadInvite):
                codes.append(exact_code(word))
        return _only(codes, "room codes") if codes else exact_code(words[0])
    if "/" in _unwrap(text):
        return Invite.parse(text)
    return exact_code(re.sub(r"^[\W_]+|(?<=[^\W_])[\W_]+$", "", tidy(text)))


def _only(found: Iterable[_T], plural: str) -> _T:
    first, *others = different = list(dict.fromkeys(found))
    if others:
        listed = ", ".join(map(str, different[:_MOST_LISTED])) + ", …" * (len(different) > _MOST_LISTED)
        raise BadInvite(
            f"That has {len(different)} different {plural}: {listed}. Give the one that you mean."
        )
    return first


def _not_an_address(text: str) -> BadInvite:
    return BadInvite(
        f'"{excerpt(text)}" is not a server\'s address. '
        "Give HOST:PORT, with a port from 1 to 65535, or a ws:// or wss:// URL."
    )


def _exact_address(text: str) -> Address:
    is_url = "://" in text
    try:
        parts = urlsplit(text if is_url else f"ws://{text}")
        secure = _SECURE_BY_SCHEME[parts.scheme]
        host, port = _clean_host(parts.hostname or ""), parts.port
        if port == 0 or parts.username or parts.query or not _PATH.fullmatch(parts.path):
            raise ValueError("more than a host, a port and a path")
    except (ValueError, KeyError):
        raise _not_an_address(text) from None
    usual_port = (443 if secure else 80) if is_url else DEFAULT_PORT
    return Address(host, port or usual_port, secure, parts.path.rstrip("./"))


def _address_alone(text: str) -> Address:
    """Read a text that is an address and nothing else."""
    text = _unwrap(text)
    address = _exact_address(text)
    # A URL's fragment is dropped, but in `Game#3 example.org` it holds the address that is meant.
    if re.search(r"[\s.:]", text.partition("#")[2]):
        raise _not_an_address(text)
    if "://" in text and text.isascii() and text.isprintable():
        return address
    # IDNA would make a host's name of anything, quotation marks included, and `urlsplit` drops line breaks.
    first = next(mentions(tidy(text)), None)
    host = _exact_address(first.place).host if first and not first.shorter_host else ""
    if host.rstrip(".") != address.host.rstrip("."):
        raise _not_an_address(text)
    return address


def _read_address(mention: Mention, text: str) -> Address:
    if mention.is_cut:
        raise BadInvite(
            f'"{excerpt(text)}" is not a server\'s address as it stands, because what comes before it '
            "may be a part of it. Give the whole address, with nothing in front."
        )
    address = _exact_address(text)
    if mention.shorter_host:
        raise BadInvite(
            f'The host in "{excerpt(text)}" may be {mention.shorter_host} or {address.host}. '
            "Give the one that you mean, with nothing in front."
        )
    return address


def _read_invite(mention: Mention) -> Invite:
    return Invite(_read_address(mention, mention.place), exact_code(mention.ending))


def _is_code(word: str) -> bool:
    with suppress(BadInvite):
        return bool(exact_code(word))
    return False


def _is_meant_as_an_invite(mention: Mention) -> bool:
    """Tells an invite from other links, and from `and/whatever`."""
    if mention.is_plainly_a_server:
        return looks_like_a_code(mention.ending) or _is_code(mention.ending)
    if mention.is_a_number or not looks_like_a_code(mention.ending):
        return False
    return not mention.ending.isalnum() or ("." in mention.host and _is_code(mention.ending))


def _without_labels(found: list[Mention]) -> list[Mention]:
    """A messenger may give a link twice: as it is, and as a label without the scheme."""
    links = {str(replace(mention, scheme="")).lower() for mention in found if mention.scheme}
    return [mention for mention in found if mention.scheme or str(mention).lower() not in links]


def _find_invite(text: str) -> Invite | None:
    """None if nothing is meant as one. Raises if there are several, or only a damaged one."""
    refuse_a_seat_code(text)
    words = list(mentions(tidy(text)))
    meant = _without_labels([each for each in words if each.ending and _is_meant_as_an_invite(each)])
    whole = [mention for mention in meant if _is_code(mention.ending)]
    # Alone, an invite can be spelled more freely: its path may have commas, and its code spaces anywhere.
    bare = _unwrap(_COMMAND.sub("", _unwrap(text)))
    address, _, code = bare.rpartition("/")
    with suppress(BadInvite):
        alone = Invite(_address_alone(address), exact_code(code))
        # A word in its path may happen to be a valid code.
        others = [each for each in whole if looks_like_a_code(each.ending) or str(each) not in bare]
        if len(others) < 2 and all(exact_code(each.ending) == alone.code for each in others):
            return alone
    if not meant and len(words) == 1 and _is_code(words[0].ending):
        whole = words
    # A link's preview may cut the code short, so a damaged invite counts only if there is no whole one.
    return _only(map(_read_invite, whole or meant), "invites") if whole or meant else None


def _find_address(text: str) -> Address:
    words = list(mentions(tidy(text)))
    named = [mention for mention in words if not mention.is_a_number]
    found = (
        [mention for mention in named if mention.is_plainly_a_server]
        or [mention for mention in named if re.search(r"[^.]\.[^\W\d][\w-]+$", mention.host)]
        or (named if len(words) == 1 else [])
    )
    if not found:
        raise _not_an_address(_unwrap(text))
    return _only((_read_address(mention, str(mention)) for mention in _without_labels(found)), "addresses")
