"""Finds what is written like an address or a room code in a message. `invites.py` decides what it means.

The hard part is where a host's name begins. A wrong guess would dial a stranger, so where the text allows
two answers, the mention is marked and nothing is guessed.

Libraries that find links are no help: they want a scheme or a public top-level domain, and most invites
have neither.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

# Chat programs turn a hyphen into any of these.
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"

_FULL_WIDTH = "０１２３４５６７８９ＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯＰＱＲＳＴＵＶＷＸＹＺ：／．－［］"
_NARROW = {ord(wide): unicodedata.normalize("NFKC", wide) for wide in _FULL_WIDTH + _FULL_WIDTH.lower()}
_SPELLINGS = _NARROW | str.maketrans("\u2010\u2011｡\t\r", "--。 \n")
_INSTALL_SOURCE = re.compile(r"--from +(?:'[^'\n]*'|\S+)")
_REDIRECT_TARGET = re.compile(r"(?<==)(?:wss?|https?)%3A%2F%2F[\w.~%-]*", re.IGNORECASE | re.ASCII)
_ELLIPSIS = re.compile(r"[.。]{3,}")

# The patterns below are matched against a text's outline, in which one character stands for each kind of
# character outside ASCII: é for a Latin letter or an accent, 字 for a wide letter and ж for any other.
_SCHEME = r"(?:https?|(?<![a-z])wss?)://"
_PLACE = re.compile(
    rf"(?P<scheme>{_SCHEME})?"
    rf"(?P<host>\[[0-9a-f.]*:[0-9a-f.]*:[0-9a-z:.%]*\]|(?:(?!{_SCHEME})[a-z0-9éж字_.。-])+)"
    r"(?::(?P<port>[0-9]+)(?![0-9]|\.[0-9]))?"
)
_SEGMENT = re.compile(rf"/(?:(?!{_SCHEME})[a-z0-9_.~%@:+=-])*")
_CODE = re.compile(rf"[a-z0-9]{{4}}(?P<gap> ?[{DASHES}]?[ \n]{{0,2}})[a-z0-9]{{4}}(?![a-z0-9éж])")
_MORE_PATH = re.compile(r"[a-z0-9_.~%@+=-]*/+[a-z0-9]")
_WORD = re.compile(rf"[a-z0-9éж]+(?:[{DASHES}][a-z0-9éж]+)?")
_IPV4 = r"(?:[0-9]{1,3}[.。]){3}[0-9]{1,3}"
_IPV4_IN_WORDS = re.compile(rf"(?:^|[éж字_]|[^0-9][.。-]|^[.。-])({_IPV4})(?:[.。]?[ж字].*)?$")
_AFTER_A_SENTENCE = re.compile(r"[ж字]。([a-z0-9_-]+(?:\.[a-z0-9_-]+)+|localhost)$")
_AFTER_A_WORD = re.compile(r"(?:[ж字][-。]?(?=[a-z])|字|。(?=[a-z0-9_-]+\.))([a-z0-9][a-z0-9_.-]*)$")
_BEFORE_A_WORD = re.compile(r"\.[a-z]+(。?[ж字][^.]*)$")
_NUMBER = re.compile(r"[0-9.。-]+")
_INSIDE_A_NAME = re.compile(
    r"""(?:
        [a-z0-9éж][\0'’\u2012\u2013\u2212%+/\\]  # ana's-laptop.local
      | :: | :[0-9a-f]{1,4}:  # IPv6 without its brackets
      | \.[a-z0-9]+:  # a port that is not a number
      | ://\S*\n{0,2}  # a URL with a stray character or a line break in it
      | [a-z0-9](?:-|\.[a-z0-9-]+\.?)\n{1,2}  # a name that was wrapped
      | duelhall\ join\ '?[a-z0-9][a-z0-9_.-]*(?:\n{1,2}|[.-]\ |[^\sa-z0-9])  # the command's own argument
    )\Z""",
    re.VERBOSE,
)
_INSIDE_ANY_ADDRESS = re.compile(r"(?:[a-z0-9]@|:/+ *|(?:^|duelhall join )[12][0-9]?\n)\Z")
_AFTER_THE_COMMAND = re.compile(r"duelhall +(?:join|watch|resume|doctor)[^a-z0-9éж字]*\Z")
_LOOK_BACK = 300
_SEAT_CODE = re.compile(r"(?:#|%23)seat(?:=|%3D)|DUELSEAT[0-9A-Z]{4}|\A\s*DUELSEAT\s*\Z", re.IGNORECASE)


@dataclass(frozen=True)
class Mention:
    """A host, with whatever scheme, port and path it was written with."""

    scheme: str
    host: str
    port: str
    path: str
    """Without the last segment, which is `ending`."""
    ending: str
    """The code, if this is an invite."""
    before: str
    """The outline of the text in front of it, back to the last code."""

    @property
    def place(self) -> str:
        return f"{self.scheme}{self.host}{self.port and ':'}{self.port}{self.path}"

    @property
    def has_an_ip_address(self) -> bool:
        return self.host.startswith("[") or re.fullmatch(_IPV4, self.host) is not None

    @property
    def is_a_number(self) -> bool:
        """A date or a time, or half of an address: the system would dial `1.20` as 1.0.0.20."""
        return not self.has_an_ip_address and _NUMBER.fullmatch(self.host) is not None

    @property
    def is_plainly_a_server(self) -> bool:
        is_marked = self.port or self.scheme.startswith("ws") or _AFTER_THE_COMMAND.search(self.before)
        return self.has_an_ip_address or (bool(is_marked) and not self.is_a_number)

    @property
    def is_cut(self) -> bool:
        """What comes before it may be the start of the same address."""
        if self.scheme:
            return False
        is_in_a_name = not self.has_an_ip_address and _INSIDE_A_NAME.search(self.before)
        return bool(is_in_a_name or _INSIDE_ANY_ADDRESS.search(self.before))

    @property
    def shorter_host(self) -> str:
        """The host that is meant if this one's first letters are the end of a sentence."""
        rest = None if self.scheme or self.has_an_ip_address else _AFTER_A_WORD.search(_outline(self.host))
        return rest[1] if rest else ""

    def __str__(self) -> str:
        return f"{self.place}/{self.ending}" if self.ending else self.place


def without_invisibles(text: str) -> str:
    """Drop the direction marks, zero-width spaces and emoji selectors that messengers put in."""
    hidden = (
        each for each in set(text) if unicodedata.category(each) == "Cf" or "\ufe00" <= each <= "\ufe0f"
    )
    return text.translate(dict.fromkeys(map(ord, hidden)))


def mentions_a_seat_code(text: str) -> bool:
    """Whether a text has the start of one, whole or damaged. Such a text is a secret."""
    return _SEAT_CODE.search(without_invisibles(text)) is not None


def tidy(text: str) -> str:
    """Undo what keyboards and messengers do to an address. The other functions take the result."""
    text = _REDIRECT_TARGET.sub(lambda link: f"{unquote(link[0])} ", text)
    text = without_invisibles(text).translate(_SPELLINGS)
    return _ELLIPSIS.sub("…", _INSTALL_SOURCE.sub("", text))


@lru_cache(maxsize=4096)
def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if character.isspace():
        return "\n" if character == "\n" else " "
    if category in ("Cc", "Cs") or character == "\ufffd":
        return "\0"
    if character.isascii():
        return character.lower()
    if not category.startswith(("L", "Mn", "Mc", "Nd")):
        return character
    if unicodedata.name(character, "").startswith(("LATIN", "COMBINING")):
        return "é"
    return "字" if unicodedata.east_asian_width(character) in "WH" else "ж"


def _outline(text: str) -> str:
    return text.translate({ord(character): _kind(character) for character in set(text)})


def mentions(text: str) -> Iterator[Mention]:
    """Every word could be a host's name, so every word is a mention."""
    outline, position, last_code = _outline(text), 0, 0
    while place := _PLACE.search(outline, position):
        ending_start, ending_end = _find_ending(text, outline, place.end())
        position = max(ending_end, place.end())
        start, end = _find_host(outline, place, is_emphasised=outline.startswith("_", position))
        if start == end:
            continue
        front = place.start() if place["scheme"] else start
        yield Mention(
            scheme=place["scheme"] or "",
            host=text[start:end],
            port=place["port"] or "",
            path=text[place.end() : ending_start].rstrip("/"),
            ending=" ".join(text[ending_start:ending_end].split()),
            before=outline[max(last_code, front - _LOOK_BACK) : front],
        )
        if _CODE.fullmatch(outline, ending_start, ending_end):
            last_code = position


def _find_host(outline: str, place: re.Match[str], *, is_emphasised: bool) -> tuple[int, int]:
    """Leave out the punctuation, and the words of a script without spaces, that touch the host."""
    # Before a port, a last dot is no full stop: it says that the name is complete.
    start, host = place.start("host"), place["host"] if place["port"] else place["host"].rstrip(".。")
    end = start + len(host)
    is_last = not place["port"] and not outline.startswith("/", place.end())
    if len(host) > _LOOK_BACK:
        # Only the end of so long a run can be a host.
        start, host = end - _LOOK_BACK, host[-_LOOK_BACK:]
    number = _IPV4_IN_WORDS.search(host)
    if number and (is_last or number.end(1) == len(host)) and not (place["scheme"] and number.start(1)):
        return start + number.start(1), start + number.end(1)
    if is_last and (word := _BEFORE_A_WORD.search(host)):
        host, end = host[: word.start(1)], start + word.start(1)
    if place["scheme"]:
        return start, end
    if name := _AFTER_A_SENTENCE.search(host):
        return start + name.start(1), end
    return end - len(host.lstrip("-。_" if is_emphasised else "-。")), end


def _find_ending(text: str, outline: str, position: int) -> tuple[int, int]:
    """The span of the last segment of the path that starts here. It is empty if there is no path."""
    span = position, position
    while segment := _SEGMENT.match(outline, position):
        start = position + 1
        code = _CODE.match(outline, start)
        if (
            code
            and _is_one_code(text, code)
            and not _MORE_PATH.match(outline, code.end(), start + _LOOK_BACK)
        ):
            return code.span()
        # A word runs further than the segment if it has a letter from another alphabet.
        word = _WORD.match(outline, start)
        end = max(start + len(segment[0][1:].rstrip(".:_~-")), word.end() if word else start)
        if end > start:
            span = start, end
        position = segment.end()
    return span


def _is_one_code(text: str, code: re.Match[str]) -> bool:
    """In `K7QF come and play`, the second word is not the other half of the code."""
    second_half = text[code.end("gap") : code.end()]
    return code["gap"] == code["gap"].strip() or not second_half.isalpha() or second_half.isupper()


def code_like_words(text: str) -> list[str]:
    """The words that are written like a code, though they may have the wrong length."""
    outline, position, words = _outline(text), 0, []
    while word := _WORD.search(outline, position):
        code = _CODE.match(outline, word.start())
        # Two words make one code only if the first does not read as a word: `room K7QF-2M9X`.
        if code and _is_one_code(text, code) and code.end() > word.end():
            first_half = text[word.start() : word.end()]
            if looks_like_a_code(f"{first_half}-XXXX") and not _CODE.match(outline, code.end("gap")):
                word = code
        words.append(" ".join(text[word.start() : word.end()].split()))
        position = word.end()
    return [word for word in words if looks_like_a_code(word)]


def looks_like_a_code(word: str) -> bool:
    """Most words of eight letters are valid codes. But a word has no digit, and no capitals in two groups."""
    groups = re.split(rf"[{DASHES}\s]+", word)
    characters = "".join(groups)
    if not characters.isalnum() or characters.isdigit() or not 6 <= len(characters) <= 9:
        return False
    if len(groups) == 1:
        return len(characters) >= 7 and not characters.isalpha()
    return len(groups) == 2 and 4 in map(len, groups) and (characters.isupper() or not characters.isalpha())
