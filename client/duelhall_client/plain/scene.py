"""A scene as lines: its position, its events, its numbered actions and its scoresheet."""

from itertools import groupby
from typing import Any

from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import without_note, words_for
from duelhall_client.plain.terminal import say
from duelhall_client.presentation.search import find
from duelhall_protocol.frames import Event
from duelhall_protocol.text import clean_action, printable

_MOST_LISTED = 24
_MOST_OF_ONE_VERB = 8


def say_scoresheet(game: str, scene: Scene[Any, Any]) -> None:
    words = words_for(game)
    say(f"Match over. {words.verdict(scene)}")
    for label, cells in words.scoresheet(scene):
        say(
            f"  {label}: {'; '.join(f'{name} {cell}' for name, cell in zip(scene.names, cells, strict=True))}"
        )


def say_position(game: str, scene: Scene[Any, Any]) -> None:
    say()
    for line in words_for(game).position(scene):
        say(printable(line))


def say_events(events: list[Event]) -> None:
    for event in events:
        say(printable(event["text"]))


class ActionList:
    """The actions of a scene's prompt, numbered from 1."""

    def __init__(self, game: str, scene: Scene[Any, Any]) -> None:
        words = words_for(game)
        self._actions = scene.actions
        self._lines = [words.action_in_words(scene, action) for action in scene.actions]

    def say_all(self, *, may_abridge: bool) -> None:
        """In a long list, many actions with one verb can share a line, so the position stays in sight."""
        is_abridged = may_abridge and len(self._actions) > _MOST_LISTED
        for verb, group in groupby(range(len(self._actions)), key=self._verb):
            run = list(group)
            if is_abridged and len(run) > _MOST_OF_ONE_VERB:
                numbers, example = f"{run[0] + 1} to {run[-1] + 1}", self._lines[run[-1]]
                say(printable(f'  {numbers}. Such as "{example}". To see them all: list {verb}'))
            else:
                self.say_only(run)

    def say_only(self, indices: list[int]) -> None:
        for index in indices:
            say(printable(f"  {index + 1}. {self._lines[index]}"))

    def matching(self, typed: str) -> list[int]:
        """Those whose text starts with what was typed or, if none does, those whose line has its words."""
        starting = [index for index, action in enumerate(self._actions) if action.startswith(typed)]
        return starting or sorted(find(self._lines, typed))

    def called(self, typed: str) -> str | None:
        """The one action whose line reads so, with or without its note."""
        called = [
            action
            for action, line in zip(self._actions, self._lines, strict=True)
            if typed in (clean_action(line), clean_action(without_note(line)))
        ]
        return called[0] if len(called) == 1 else None

    def _verb(self, index: int) -> str:
        return self._actions[index].partition(" ")[0]
