"""What the command line tells a front end about a match, beyond what the server sends."""

import shlex
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.presentation.tips import Tips
from duelhall_protocol.invites import Invite
from duelhall_protocol.seat_links import SeatLink

SEAT_LINK_WARNING = (
    "This link is the key to your seat: whoever has it can see your cards and play them. Keep it private."
)
SEALED_LINK_WARNING = (
    "This seat is sealed, so its link can only watch and resign. Keep it private. To play elsewhere, "
    "leave the match here and move the seat with: duelhall seat export"
)
SEAT_LINK_USE = "Open it in a browser, or paste it into: duelhall join -"
SEAT_LINK_IN_A_TERMINAL = "Only a terminal can use it. Paste it into: duelhall join -"


def seat_link_warning(link: SeatLink) -> str:
    return SEALED_LINK_WARNING if link.is_token_only else SEAT_LINK_WARNING


@dataclass(frozen=True)
class Invitation:
    invite: Invite
    reach: str
    """Who can use this address, as in "on the same network"."""
    source: str | None = None
    """Where a friend can install Duelhall from."""
    opens_in_a_browser: bool = False

    @property
    def link(self) -> str | None:
        return self.invite.link if self.opens_in_a_browser else None

    @property
    def line(self) -> str:
        return f"duelhall join {shlex.quote(str(self.invite))}"

    @property
    def message(self) -> str:
        """What to send a friend: any link, the join command, and if possible one that installs Duelhall."""
        link = f"{self.link}\nOr, to play in a terminal:\n" if self.link else ""
        return f"{link}{self.line}\n{self.installing}".rstrip()

    @property
    def installing(self) -> str:
        if self.source is None:
            return ""
        needed = "uv and git" if self.source.startswith("git+") else "only uv"
        return f"With {needed} installed: uvx --from {shlex.quote(self.source)} {self.line}"


@dataclass(frozen=True)
class Audit:
    """The result of verifying a finished match's record."""

    is_sound: bool | None
    """None for practice from a position, which never verifies and so is no cause for alarm."""
    finding: str
    record: Path | None = None

    def __str__(self) -> str:
        return f"{self.finding}\nThe record is saved as {self.record}" if self.record else self.finding


RunAudit: TypeAlias = Callable[[], Awaitable[Audit]]
LoadReplay: TypeAlias = Callable[[], Awaitable[ReplayCursor]]


@dataclass(frozen=True, kw_only=True)
class MatchContext:
    invitations: Sequence[Invitation] = ()
    """The likeliest to work first."""
    why_no_link: str = ""
    invite_notes: Sequence[str] = ()
    greetings: Sequence[str] = ()
    """Shown once, when the match opens."""
    is_host: bool = False
    has_new_invite: bool = False
    """The host's public address has changed, so the guest's invite no longer works."""
    follows_a_fallback: bool = False
    """This is the rematch of a match that the player agreed to play unsealed, so they are not asked again."""
    journal_elsewhere: str = ""
    """For a sealed seat whose journal is known to be in another place: where, and how to play on."""
    audit: RunAudit | None = None
    load_replay: LoadReplay | None = None
    """For a match that is over. It raises `DuelhallError` if there is no record to play."""
    tips: Tips | None = None
    """Only a solo match has them."""
    ask_why_no_page: Callable[[], Awaitable[str]] | None = None
    """Asks the server. The answer is empty if a browser can play there."""
    give_seat_link: Callable[[Invitation], SeatLink] | None = None
    """Call it only to show the link: from then on, verifying allows for moves that were made elsewhere."""

    async def with_links(self) -> "MatchContext":
        """With a link in each invitation, or else with `why_no_link`."""
        if self.ask_why_no_page is None:
            return self
        why = await self.ask_why_no_page()
        invitations = [replace(each, opens_in_a_browser=not why) for each in self.invitations]
        # A server that did not answer may do so later, so only a yes is final.
        again = self.ask_why_no_page if why else None
        return replace(self, invitations=invitations, why_no_link=why, ask_why_no_page=again)
