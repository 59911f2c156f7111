"""Phrases that the server needs for its events, and that a board needs for a position or a preview."""

from collections.abc import Mapping

from duelhall_protocol.views.splendor_duel import Ability, Jewel, Royal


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


def jewel_noun(jewel: Jewel) -> str:
    """`level 2 red card` or `level 1 joker`."""
    return jewel_name(jewel) + ("" if jewel["bonus"] == "joker" else " card")


def jewel_title(jewel: Jewel, abilities: Mapping[str, Ability]) -> str:
    """With what sets the card apart from others like it: `level 2 red card (1 point, steal)`."""
    gains = [f"{jewel['bonus_count']} bonuses"] if jewel["bonus_count"] > 1 else []
    gains += _gains(jewel["points"], jewel["crowns"], jewel["ability"], abilities)
    return f"{jewel_noun(jewel)} ({', '.join(gains)})" if gains else jewel_noun(jewel)


def royal_title(royal: Royal, abilities: Mapping[str, Ability]) -> str:
    """`royal (2 points, extra turn)`."""
    return f"royal ({', '.join(_gains(royal['points'], 0, royal['ability'], abilities))})"


def _gains(points: int, crowns: int, ability: str | None, abilities: Mapping[str, Ability]) -> list[str]:
    gains = [counted(count, noun) for count, noun in ((points, "point"), (crowns, "crown")) if count]
    return [*gains, abilities[ability]["brief"]] if ability else gains
