"""Keeps what people type as harmless text."""

import unicodedata

MAX_CHAT_LENGTH = 500

# Persian, the Indic scripts and emoji need the two joiners. Other format characters hide or reorder text.
_JOINERS = "\u200c\u200d"
_FLAG_TAGS = range(0xE0020, 0xE0080)
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def _is_safe(character: str) -> bool:
    return (
        unicodedata.category(character) not in _UNSAFE_CATEGORIES
        or character in _JOINERS
        or ord(character) in _FLAG_TAGS
    )


def printable(text: str) -> str:
    """Replace whatever a terminal would obey, line breaks included, with a visible mark."""
    if text.isprintable():
        return text
    return "".join(character if _is_safe(character) else "\ufffd" for character in text)


def printable_lines(text: str) -> str:
    """Like `printable`, for text that is meant to have several lines."""
    return "\n".join(printable(line) for line in text.split("\n"))


def excerpt(text: str, limit: int = 60) -> str:
    """The start of someone's input, safe to quote in a message."""
    return printable(text[:limit]) + ("…" if len(text) > limit else "")


def trim(text: str) -> str:
    """Drop the spaces and byte order marks that come along with pasted or piped text."""
    return text.replace("\ufeff", "").strip()


def clean_chat(typed: str) -> str:
    """Return a line of chat as it is posted, or raise ValueError."""
    line = printable(" ".join(trim(typed).split()))
    if not 1 <= len(line) <= MAX_CHAT_LENGTH:
        raise ValueError(f"a line of chat has 1 to {MAX_CHAT_LENGTH} characters")
    return line


def clean_action(typed: str) -> str:
    return " ".join(trim(typed).lower().split())


def clean_game_id(typed: str) -> str:
    """Accept `Dream Duel` and `dream_duel` for `dream-duel`."""
    return clean_action(typed.replace("_", " ")).replace(" ", "-")
