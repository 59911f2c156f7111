"""The waiting room, with the link to send to a friend. Also the private link that moves one's own seat."""

from collections.abc import Callable

from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation import wording
from duelhall_client.presentation.context import (
    SEAT_LINK_IN_A_TERMINAL,
    SEAT_LINK_USE,
    Invitation,
    MatchContext,
    seat_link_warning,
)
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.match.link_panel import Card, LinkDialog, LinkPanel
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.qr import QrDialog


def _invite_card(invitation: Invitation, context: MatchContext) -> Card:
    link = invitation.link
    words = {
        "heading": f"Send this {'new ' * context.has_new_invite}{'link' if link else 'line'} to your friend",
        "link": link or invitation.line,
        "label": "Or, to play in a terminal:" if link else "",
        "line": invitation.line if link else "",
        "installing": invitation.installing,
        "reach": f"It works {invitation.reach}.",
        "notes": "\n".join(filter(None, (context.why_no_link, *context.invite_notes))),
    }
    return Card(words, invitation.message, link)


def _seat_card(invitation: Invitation, context: MatchContext) -> Card:
    assert context.give_seat_link
    seat_link = context.give_seat_link(invitation)
    link = seat_link.encode()
    words = {
        "heading": "Watch from somewhere else" if seat_link.is_token_only else "Carry on somewhere else",
        "link": link,
        "label": seat_link_warning(seat_link),
        "reach": f"It works {invitation.reach}.",
        "notes": SEAT_LINK_USE if invitation.link else f"{context.why_no_link}\n{SEAT_LINK_IN_A_TERMINAL}",
    }
    return Card(words, link, link if invitation.link else None)


class InviteControls:
    """Puts the invite where the board will be until a guest comes.

    After that it is in a dialog: for a spectator, or a guest who cannot get back in at the old address.
    """

    def __init__(self, table: Table, room: RoomClient, context: MatchContext) -> None:
        self._table = table
        self._room = room
        self._match_context = context
        self._is_waiting = False

    def actions(self) -> Actions:
        is_available = self._match_context.invitations and not wording.awaits_a_guest(self._room)
        return {
            **({"invite": self._open_dialog} if is_available else {}),
            **({"move_seat": self._show_seat_link} if self._match_context.give_seat_link else {}),
        }

    async def start(self) -> None:
        context = self._match_context
        if context.invitations and wording.awaits_a_guest(self._room):
            self._is_waiting = True
            cards = [_invite_card(each, context) for each in context.invitations]
            await self._table.replace_content(LinkPanel(cards))
        elif context.has_new_invite and not self._room.state["outcome"]:
            await self._open_dialog()

    async def remove_if_taken(self) -> None:
        if self._is_waiting and not wording.awaits_a_guest(self._room):
            self._is_waiting = False
            # The code has done its work, and would hide the start of the match.
            if isinstance(self._table.app.screen, QrDialog):
                self._table.app.pop_screen()
            await self._table.query(LinkPanel).remove()

    async def _open_dialog(self) -> None:
        await self._show(_invite_card)

    async def _show_seat_link(self) -> None:
        await self._show(_seat_card)

    async def _show(self, card: Callable[[Invitation, MatchContext], Card]) -> None:
        self._match_context = context = await self._match_context.with_links()
        self._table.app.push_screen(LinkDialog([card(each, context) for each in context.invitations]))
