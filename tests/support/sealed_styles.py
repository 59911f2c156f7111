"""Sealed matches that are steered into every kind of post."""

from random import Random
from typing import NamedTuple


def kind_of(text):
    """Such as `link`, `share` or `share+move`."""
    return "+".join(dict.fromkeys(line.split()[0] for line in text.splitlines()))


def secret_of(seat):
    """With these, the Great Library is among the wonders that are drafted."""
    return Random(f"6 {seat}").randbytes(32).hex()


def _both(*kinds):
    return {(seat, kind) for seat in (0, 1) for kind in kinds}


def _first_found(rng, *groups):
    return rng.choice(next(group for group in groups if group))


def _any_action(rng, actions):
    return rng.choice(actions)


def _the_great_library(rng, actions):
    """Discarding saves up for it. No other wonder is built, since only seven can be."""
    library = [action for action in actions if "great_library" in action]
    return _first_found(rng, library, [action for action in actions if action.startswith("discard")], actions)


def _blind_reserves(rng, actions):
    by_verb = {verb: [each for each in actions if each.startswith(verb)] for verb in ("buy", "take")}
    blind = [action for action in actions if action.endswith("deck-1")]
    return _first_found(rng, blind, by_verb["buy"], by_verb["take"], actions)


class Style(NamedTuple):
    game: str
    options: dict
    choose: object
    seats_kinds: set
    """Each (seat, kind) that every such match has."""
    kinds: set
    """What it has from one seat or the other."""

    def is_covered_by(self, seen):
        return self.seats_kinds | _both("hello", "link") <= set(seen) and self.kinds <= {
            kind for _, kind in seen
        }


STYLES = {
    "dream-duel": Style(
        "dream-duel", {}, _any_action, _both("fan", "pick", "share", "move", "lock", "share+open"), set()
    ),
    "pass-draft": Style(
        "seven-wonders-duel",
        {"draft": "pass"},
        _any_action,
        _both("share", "lock", "share+open", "move") | {(0, "fan"), (0, "vouch"), (1, "pick"), (1, "ring")},
        set(),
    ),
    "great-library": Style(
        "seven-wonders-duel",
        {"draft": "rulebook"},
        _the_great_library,
        _both("move"),
        {"fan", "pick", "share", "share+move"},
    ),
    "blind-reserves": Style(
        "splendor-duel",
        {},
        _blind_reserves,
        _both("move", "share"),
        {"fan", "pick", "vouch", "ring", "share+move"},
    ),
}
