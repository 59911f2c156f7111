"""A game in words: all of the plain client, and the scoresheet of the full-screen one."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple

from duelhall_client.boards import module_for
from duelhall_client.boards.explanations import OptionWords, Section, Tip
from duelhall_client.boards.scene import CatalogueT, Scene, ViewT
from duelhall_protocol.frames import ABORTED, SPOILED_DECK, Outcome

_EARLY_ENDINGS = {
    "resigned": "by resignation",
    "timeout": "on time",
    "agreed": "by agreement",
    SPOILED_DECK: "by forfeit, since the other client spoiled its deck",
}


class ScoreRow(NamedTuple):
    label: str
    cells: tuple[str, str]
    """In seat order."""


class Words(Generic[ViewT, CatalogueT]):
    """A game's `words.py` has an instance of a subclass, named `WORDS`."""

    endings: ClassVar[Mapping[str, str]] = {}
    """For each outcome reason, what follows "Ana wins"."""
    score_label: ClassVar[str] = "Score"
    options: ClassVar[Mapping[tuple[str, str], OptionWords]] = {}
    """By an option's name and value."""
    implied_options: ClassVar[Mapping[str, str]] = {}
    """What a room has if it leaves an option out. An older server knows these by no name."""
    preferred_options: ClassVar[Mapping[str, str]] = {}
    """What a player's new match has unless they choose otherwise, on a server that lists it."""

    def position(self, scene: Scene[ViewT, CatalogueT]) -> list[str]:
        """Lines that tell a player all that they need in order to move, without symbols or columns."""
        raise NotImplementedError

    def action_in_words(self, scene: Scene[ViewT, CatalogueT], action: str) -> str:
        """What follows an action's number in plain text. A note may follow, as in `Build Baths  (free)`."""
        return action

    def key(self, catalogue: CatalogueT) -> list[Section]:
        """Every symbol and abbreviation that the game's board draws."""
        return []

    def reference(self, catalogue: CatalogueT, scene: Scene[ViewT, CatalogueT] | None) -> list[Section]:
        """Every component. With a scene, each is marked with what its viewer has seen of it."""
        return []

    def tips(self, scene: Scene[ViewT, CatalogueT]) -> list[Tip]:
        """Those that suit the open prompt, the most basic first. A player is shown the first that is new."""
        return []

    def has_secrets(self, scene: Scene[ViewT, CatalogueT]) -> bool:
        """Whether the view shows what the opponent may not know, so that a shared screen needs a cover."""
        return True

    def score_rows(self, scene: Scene[ViewT, CatalogueT]) -> list[ScoreRow]:
        """The scoresheet above its total, in at most 12 rows."""
        return []

    def scoresheet(self, scene: Scene[ViewT, CatalogueT]) -> list[ScoreRow]:
        if scene.outcome is None or scene.view is None or scene.outcome["reason"] == ABORTED:
            return []
        first, second = scene.outcome["scores"]
        return [*self.score_rows(scene), ScoreRow(self.score_label, (str(first), str(second)))]

    def verdict(self, scene: Scene[ViewT, CatalogueT]) -> str:
        if scene.outcome is None:
            return "The match is not over."
        result = self._result(scene, scene.outcome)
        return f"{result} That is the server's claim." if scene.is_claimed else result

    def _result(self, scene: Scene[ViewT, CatalogueT], outcome: Outcome) -> str:
        winner, reason = outcome["winner"], outcome["reason"]
        if winner is None and reason == "resigned":
            return "The room is closed."
        if reason == ABORTED:
            return "Aborted, with no result."
        return f"{'A draw' if winner is None else scene.does(winner, 'win')} {self.how_it_ended(reason)}."

    def how_it_ended(self, reason: str) -> str:
        return {**_EARLY_ENDINGS, **self.endings}.get(
            reason, f"({reason.replace('-', ' ').replace('_', ' ')})"
        )


def words_for(game: str) -> Words[Any, Any]:
    words: Words[Any, Any] = module_for(game, "words").WORDS
    return words


def without_note(action_in_words: str) -> str:
    return action_in_words.partition("  (")[0]
