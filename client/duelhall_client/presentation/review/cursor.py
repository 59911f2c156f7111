"""The move of a review that is being looked at, and each move as its maker saw it."""

from dataclasses import replace
from typing import Any, NamedTuple

from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import without_note, words_for
from duelhall_client.presentation.practice import StartingPoint
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.presentation.review import wording
from duelhall_client.presentation.study import OnProgress
from duelhall_client.presentation.wording import names_of
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.reviews import JudgedMove, Review
from duelhall_protocol.seats import SEATS
from duelhall_protocol.text import printable


class MoveWords(NamedTuple):
    played: str
    alternative: str
    """Empty if the move was the best, or was not judged."""


class ReviewCursor:
    def __init__(self, replay: ReplayCursor, review: Review) -> None:
        assert replay.study
        self.review = review
        self.moves = review["moves"]
        self.seated = replay.seated_for(None)
        self.names = names_of(replay.state_for(0, None))
        self._replay = replay
        self._study = replay.study
        self._words = words_for(self.seated["game"])
        # A replay rebuilds its history whenever its viewer changes, which here would be at most moves.
        self._by_seat = [replace(replay, viewer=seat) for seat in SEATS]
        self._in_words: dict[int, MoveWords] = {}

    @property
    def index(self) -> int:
        return self._study.move

    @property
    def move(self) -> JudgedMove:
        return self.moves[self.index]

    @property
    def mover(self) -> str:
        return self.names[self.move["seat"]]

    @property
    def place(self) -> str:
        return f"Move {self.index + 1} of {len(self.moves)}"

    @property
    def judgement(self) -> str:
        return printable(wording.judgement(self.move, self.mover))

    @property
    def starting_point(self) -> StartingPoint:
        return StartingPoint(self._replay, self.move["step"], self.move["seat"], is_in_a_review=True)

    @property
    def costliest(self) -> list[int]:
        """Indices into `moves`: the first player's, and then the second's."""
        return [index for player in self.review["players"] for index in player["costliest"]]

    @property
    def result(self) -> str:
        state = self._replay.state_for(self._replay.last, None, events_from=self._replay.last + 1)
        return self._words.verdict(Scene.of(self.seated, state, [], None))

    def go_to(self, index: int) -> None:
        self._study.move = min(max(index, 0), len(self.moves) - 1)

    def go_to_next_error(self) -> bool:
        """After the last comes the first again. False if no move has a verdict."""
        errors = [index for index, move in enumerate(self.moves) if move["verdict"]]
        if errors:
            self.go_to(next((index for index in errors if index > self.index), errors[0]))
        return bool(errors)

    def scene(self, index: int) -> Scene[Any, Any]:
        """Before the move. It is a spectator's, with no prompt, if the mover's hand was never disclosed."""
        move = self.moves[index]
        replay = self._by_seat[move["seat"]]
        replay.go_to(move["step"])
        state = replay.state
        scene: Scene[Any, Any] = Scene.of(replay.seated, state, list(state["events"]), state["prompt"])
        return replace(scene, is_shared=True)

    def in_words(self, index: int) -> MoveWords:
        if index not in self._in_words:
            move, scene = self.moves[index], self.scene(index)

            def spell(action: str | None) -> str:
                is_listed = action is not None and action in scene.actions
                return printable(self._words.action_in_words(scene, action)) if action and is_listed else ""

            alternative = spell(move["best"]) if wording.has_alternative(move) else ""
            self._in_words[index] = MoveWords(spell(move["action"]) or self._as_announced(move), alternative)
        return self._in_words[index]

    def brief(self, index: int) -> str:
        """What was played, without its note."""
        return without_note(self.in_words(index).played)

    def _as_announced(self, move: JudgedMove) -> str:
        step = move["step"] + 1
        events = self._replay.state_for(step, None, events_from=step)["events"]
        return printable(events[0]["text"]) if events else "Not known"


async def open_review(replay: ReplayCursor, on_progress: OnProgress) -> ReviewCursor:
    """The moves are judged first, unless they have been. Raises `DuelhallError` if there is no review."""
    if replay.study is None:
        raise DuelhallError(wording.NOT_REVIEWABLE)
    review = await replay.study.judge(on_progress)
    if not review["moves"]:
        raise DuelhallError(wording.NO_MOVES)
    return ReviewCursor(replay, review)
