"""A menu as numbered lines."""

from collections.abc import Sequence

from duelhall_client.plain.terminal import choose, confirm, read_line, say, warn
from duelhall_client.presentation.menu import Deletion, Menu, MenuItem, Renaming
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.invites import BadInvite, Invite
from duelhall_protocol.seat_codes import BadSeatCode
from duelhall_protocol.seat_links import SeatLink, parse_invite_or_seat
from duelhall_protocol.text import clean_new_name


def pick(menu: Menu) -> int | Invite | SeatLink | Deletion | Renaming:
    if menu.problem:
        warn(menu.problem)
    items = menu.items
    deletable = [index for index, item in enumerate(items) if item.deletion]
    extras = [MenuItem("Join a friend", "Paste their invite.", word="join")] if menu.can_join else []
    extras += [MenuItem("Delete a saved match", "You are asked first.", word="delete")] if deletable else []
    extras += [MenuItem("Change your name", "It is remembered.", word="name")] if menu.can_join else []
    listed = [*items, *extras]
    while (index := _choose(menu.heading, listed)) >= len(items):
        if listed[index].word == "join":
            choice: Invite | SeatLink | Deletion | Renaming | None = _ask_for_invite()
        elif listed[index].word == "name":
            choice = _ask_for_name()
        else:
            to_delete = deletable[_choose("Delete which?", [items[each] for each in deletable])]
            choice = Deletion(to_delete) if confirm(items[to_delete].deletion) else None
        if choice:
            return choice
    return index


def _ask_for_invite() -> Invite | SeatLink | None:
    """A pasted message may have several lines, and the invite need not be in the first."""
    say("Paste the invite, or type back.")
    while (line := read_line()) is not None:
        if line.lower() == "back":
            return None
        try:
            return parse_invite_or_seat(line)
        except (BadInvite, BadSeatCode) as error:
            if line:
                warn(str(error))
    raise DuelhallError("The input ended before an invite was given.")


def _ask_for_name() -> Renaming | None:
    say("Type your name. Enter alone leaves it as it is.")
    while typed := read_line():
        try:
            return Renaming(clean_new_name(typed))
        except ValueError as error:
            warn(f"That name will not do: {error}. Type another.")
    return None


def _choose(heading: str, items: Sequence[MenuItem]) -> int:
    return choose(
        heading,
        [f"{item.label}: {item.detail}".removesuffix(": ") for item in items],
        [item.word for item in items],
    )
