"""Small pieces of grammar."""

from collections.abc import Sequence


def capitalized(phrase: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return phrase[:1].upper() + phrase[1:]


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """`wood, clay and stone`."""
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)
