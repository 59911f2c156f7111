"""A menu as numbered lines."""

from collections.abc import Sequence

from duelhall_client.plain.terminal import choose, confirm, read_line, say, warn
from duelhall_client.presentation.menu import Deletion, Menu, MenuItem
from duelhall_protocol.invites import Invite


def pick(menu: Menu) -> int | Invite | Deletion:
    if menu.problem:
        warn(menu.problem)
    items = menu.items
    deletable = [index for index, item in enumerate(items) if item.deletion]
    extras = [MenuItem("Join a friend", "Paste their invite.", word="join")] if menu.can_join else []
    extras += [MenuItem("Delete a saved match", "You are asked first.", word="delete")] if deletable else []
    listed = [*items, *extras]
    while (index := _choose(menu.heading, listed)) >= len(items):
        if listed[index].word == "join":
            say("Paste the invite.")
            return Invite.parse(read_line() or "")
        to_delete = deletable[_choose("Delete which?", [items[each] for each in deletable])]
        if confirm(items[to_delete].deletion):
            return Deletion(to_delete)
    return index


def _choose(heading: str, items: Sequence[MenuItem]) -> int:
    return choose(
        heading,
        [f"{item.label}: {item.detail}".removesuffix(": ") for item in items],
        [item.word for item in items],
    )
