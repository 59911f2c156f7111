"""From the actions that a seat might have to those that it has."""

from collections.abc import Iterable, Sequence

from duelhall_protocol.frames import Prompt, Seal
from duelhall_protocol.sealed.player import Choice, Player


def open_choices(
    player: Player,
    seal: Seal,
    prompt: Prompt,
    round_locks: Sequence[Choice],
    legal: Iterable[str] | None = None,
) -> dict[str, Choice]:
    """By action. A checked client gives the `legal` ones, which its rules list for its real cards."""
    listed, needs = set(prompt["actions"]), prompt.get("needs", {})
    if legal is None:
        locked = [choice.action for choice in round_locks]
        legal = [action for action in prompt["actions"] if action not in locked]
    choices = {}
    for action in filter(listed.__contains__, legal):
        choice = (
            player.choose(seal, action, needs[action], round_locks) if action in needs else Choice(action, [])
        )
        if choice:
            choices[action] = choice
    return choices


def locks_of_this_round(player: Player, seal: Seal, locks: Sequence[Choice]) -> Sequence[Choice]:
    """`locks` are all of the seat's, perhaps with one more that is not in the transcript yet."""
    return locks[player.locks_made - seal["locks"][player.seat] : player.locks_made]
