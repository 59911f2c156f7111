"""Players' names: which are allowed, which look alike, and what each seat is called."""

import re
import unicodedata
from collections.abc import Sequence

from duelhall_protocol.text import printable, trim

MAX_NAME_LENGTH = 40

_BLACK_FLAG = "\U0001f3f4"
# Letters and symbols by their category, but drawn as nothing: the Hangul fillers, the empty Braille cell,
# the place of an embedded object, the blank hieroglyphs and the null notehead.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U0001d159]")
# The rest of Unicode's default ignorable code points that a name may hold.
_IGNORABLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# As the subject of a sentence, each of these would be read as somebody else.
_PRONOUNS = re.compile(
    "you|i|me|we|he|she|it|they|who|(no|some|any|every) ?(body|one)|(both|neither|each)( players?)?"
    "|(your |the )?opponent"
)


def clean_name(typed: str) -> str:
    """Return a player's name as it is stored, or raise ValueError.

    Seat files, records and returning players are held to this, so it must never refuse more than it does.
    """
    name = trim(typed)
    if printable(name) != name:
        raise ValueError("a name cannot hold control characters")
    if not _has_a_base_character(name) or len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"a name has 1 to {MAX_NAME_LENGTH} printable characters")
    return name


def _has_a_base_character(text: str) -> bool:
    return any(not unicodedata.category(character).startswith(("M", "Z", "Cf")) for character in text)


def _as_seen(name: str) -> str:
    """One spelling for all that are drawn alike."""
    shown = name if _BLACK_FLAG in name else _IGNORABLE.sub("", name)
    return unicodedata.normalize("NFC", " ".join(_BLANKS.sub(" ", shown).split()))


def is_blank(name: str) -> bool:
    return not _has_a_base_character(_as_seen(name))


def clean_new_name(typed: str) -> str:
    """Like `clean_name`, but stricter, for a name that has no seat yet."""
    if is_blank(name := clean_name(typed)):
        raise ValueError("a name needs a character that can be seen")
    return name


def readable_name(name: str | None, seat: int) -> str:
    """A name that can stand in a sentence."""
    if name is None or is_blank(name):
        return f"Player {seat + 1}"
    seen = _as_seen(name)
    return f'"{seen}"' if _PRONOUNS.fullmatch(unicodedata.normalize("NFKC", seen).casefold()) else name


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, or in what cannot be seen."""
    return _as_seen(name.casefold())


def _look_alike(first: str, second: str) -> bool:
    return name_key(first) == name_key(second)


def name_to_store(name: str, seat: int, opponent: str | None) -> str:
    """The name for a seat that is being taken, spelled so that `names_in_events` can use it as it is."""
    name = readable_name(name, seat)
    is_spelled_apart = opponent is not None and name.casefold() != opponent.casefold()
    return opponent if opponent and is_spelled_apart and _look_alike(name, opponent) else name


def names_in_events(names: Sequence[str | None]) -> tuple[str, str]:
    """What the server calls each seat.

    This must never change. Names are put into events as those are sent, and a client that is sent another
    history than it has takes it that the match went back.
    """
    first, second = names[0] or "Player 1", names[1] or "Player 2"
    if first.casefold() == second.casefold():
        return f"{first} (1)", f"{second} (2)"
    return first, second


def distinct_names(names: Sequence[str | None]) -> tuple[str, str]:
    """What a client calls each seat. Two terminals of one user start out with the same name."""
    first, second = readable_name(names[0], 0), readable_name(names[1], 1)
    return (f"{first} (1)", f"{second} (2)") if _look_alike(first, second) else (first, second)
