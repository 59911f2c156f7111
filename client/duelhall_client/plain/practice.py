"""`hint` in a solo match, and `play` in a replay or a review."""

from dataclasses import replace

from duelhall_client.boards.english import listed
from duelhall_client.boards.words import words_for
from duelhall_client.library import DuelhallError
from duelhall_client.plain.terminal import confirm_in_a_match, say
from duelhall_client.presentation.modes import Playing
from duelhall_client.presentation.practice import (
    HINT_QUESTION,
    LEVELS,
    PracticeChoice,
    StartingPoint,
    why_no_hint,
)
from duelhall_client.presentation.review.wording import percent
from duelhall_protocol.text import printable


async def give_hint(mode: Playing) -> None:
    session = mode.room
    if reason := why_no_hint(mode):
        say(reason)
        return
    if not (session.state.get("is_practice") or await confirm_in_a_match(HINT_QUESTION)):
        return
    try:
        hint = await session.hint()
    except DuelhallError as error:
        say(f"No hint. {error}")
        return
    scene = replace(mode.scene(), is_plain=True)
    if hint["action"] in scene.actions:
        words = words_for(session.seated["game"]).action_in_words(scene, hint["action"])
        say(printable(f"Hint: {words}"))
        number = scene.actions.index(hint["action"]) + 1
        say(f"Your winning chance would be {percent(hint['chance'])}. Type {number} to play it.")


def read_practice(start: StartingPoint, typed: str, *, place: str) -> PracticeChoice | None:
    """`typed` is what followed `play`. Without a level, it only says what the command would do."""
    if reason := start.why_not:
        say(reason)
        return None
    if rival := next((level for level in LEVELS if level == typed), None):
        return PracticeChoice(start, rival)
    commands = listed([f'"play {level}"' for level in LEVELS], "or")
    say(f"{place}: {start.explanation}\nTo leave this match and start, type {commands}.")
    return None
