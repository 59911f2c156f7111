"""A menu as numbered lines."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent import futures
from contextlib import contextmanager
from threading import Event

from duelhall_client.plain.terminal import choose, confirm, is_interactive, read_line, say, warn
from duelhall_client.presentation.menu import Deletion, Menu, MenuItem, Renaming
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.invites import BadInvite, Invite
from duelhall_protocol.names import clean_new_name
from duelhall_protocol.seat_codes import BadSeatCode
from duelhall_protocol.seat_links import SeatLink, parse_invite_or_seat

# Too short to be felt, and long enough for most servers, so the list usually has its true order.
_REFRESH_SECONDS = 0.4


def pick(menu: Menu) -> int | Invite | SeatLink | Deletion | Renaming | None:
    if menu.notice:
        say(menu.notice)
    if menu.problem:
        warn(menu.problem)
    with _latest_items(menu) as items:
        choice, keys = _pick(menu, list(items.values())), list(items)
    if isinstance(choice, Deletion):
        return Deletion(keys[choice.item])
    return keys[choice] if isinstance(choice, int) else choice


@contextmanager
def _latest_items(menu: Menu) -> Iterator[Mapping[int, MenuItem]]:
    """If they come too late for the list, what has changed is printed under it, and no number changes."""
    items = dict(enumerate(menu.items))
    if menu.refresh is None:
        yield items
        return
    # A pipe's numbers must not depend on how quick the servers are.
    latest = menu.refresh()
    if futures.wait([latest], _REFRESH_SECONDS if is_interactive() else None).done:
        yield latest.result()
        return
    has_chosen = Event()

    def print_changes(_: object) -> None:
        for key, item in latest.result().items():
            if item != items.get(key) and not has_chosen.is_set():
                say(f"Now {key + 1}. {_line(item)}" if key in items else f"Not listed above: {_line(item)}")

    say("Asking whose move it is. You need not wait.")
    latest.add_done_callback(print_changes)
    try:
        yield items
    finally:
        has_chosen.set()


def _pick(menu: Menu, items: Sequence[MenuItem]) -> int | Invite | SeatLink | Deletion | Renaming | None:
    deletable = [index for index, item in enumerate(items) if item.deletion]
    extras = [MenuItem("Join a friend", "Paste their invite.", word="join")] if menu.can_join else []
    extras += [MenuItem("Delete a saved match", "You are asked first.", word="delete")] if deletable else []
    extras += [MenuItem("Change your name", "It is remembered.", word="name")] if menu.can_join else []
    extras += [MenuItem("Leave", "", word="quit")] if menu.can_join else []
    listed = [*items, *extras]
    while (index := _choose(menu.heading, listed)) >= len(items):
        if listed[index].word == "quit":
            return None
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
    return choose(heading, [_line(item) for item in items], [item.word for item in items])


def _line(item: MenuItem) -> str:
    return f"{item.label}: {item.detail}".removesuffix(": ")
