"""Phrases that the server needs for its events, and that a board needs for a position or a preview."""

from collections.abc import Mapping

from duelhall_protocol.views.splendor_duel import Jewel


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 coin` or `2 coins`."""
    return f"{count} {noun if count == 1 else plural or f'{noun}s'}"


def spelled(tokens: Mapping[str, int]) -> str:
    """Splendor Duel's tokens in words: `2 red, 1 pearl`."""
    parts = [
        counted(count, kind) if kind == "pearl" else f"{count} {kind}"
        for kind, count in tokens.items()
        if count
    ]
    return ", ".join(parts) or "nothing"


def jewel_name(jewel: Jewel) -> str:
    """Splendor Duel's cards have no names, so one is called by its level and bonus: `level 2 red`."""
    return f"level {jewel['level']} {jewel['bonus'] or 'plain'}"
