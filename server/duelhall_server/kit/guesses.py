"""Actions to try on a game, whether or not they are legal."""

from collections.abc import Iterable, Sequence
from random import Random

from duelhall_server.games.position import Position


def by_verb(actions: Iterable[str]) -> dict[str, list[str]]:
    """Choose a verb first, or one with few actions would hardly ever be tried."""
    grouped: dict[str, list[str]] = {}
    for action in actions:
        grouped.setdefault(action.partition(" ")[0], []).append(action)
    return grouped


class Guesser:
    """Thinks of actions that may not be legal: the opponent's, earlier ones, near misses and nonsense."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._seen: dict[str, None] = dict.fromkeys(("", "pass", "{0} %s \x1b[2J", "７ ² -1"))

    def guesses(self, *positions: Position, count: int = 8) -> list[str]:
        rng = self._rng
        listed = [action for position in positions for actions in position.actions for action in actions]
        some = rng.sample(listed, min(count // 2, len(listed)))
        self._seen.update(dict.fromkeys(some))
        earlier = rng.choices(list(self._seen), k=count // 2)
        return [*some, *earlier, *(self._near_miss(action, rng.choice(earlier)) for action in some)]

    def probes(self, actions: Sequence[str], secrets: Sequence[str], count: int = 4) -> list[str]:
        """Legal actions with one word changed to a secret, which no list of actions may ever have named."""
        groups = list(by_verb(action for action in actions if " " in action).values())
        if not (groups and secrets):
            return []
        probes = []
        for alike in self._rng.choices(groups, k=count):
            words = self._rng.choice(alike).split()
            words[self._rng.randrange(1, len(words))] = self._rng.choice(secrets)
            probes.append(" ".join(words))
        return probes

    def _near_miss(self, action: str, donor: str) -> str:
        words = action.split()
        place = self._rng.randint(0, len(words))
        stranger = self._rng.choice([*donor.split(), *words, "x"])
        edits: tuple[list[str], ...] = ([], [stranger], [stranger, *words[place : place + 1]])
        return " ".join([*words[:place], *self._rng.choice(edits), *words[place + 1 :]])
