"""All that a player needs to take a seat and to return to it."""

import os
import secrets
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Literal, Self, TypeAlias
from urllib.parse import quote, unquote_to_bytes

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationError,
    WrapValidator,
    model_validator,
)

from duelhall_client.library.progress import Progress
from duelhall_client.library.terms import is_among, terms_offered
from duelhall_protocol.deal import ENTROPY_BYTES
from duelhall_protocol.errors import DuelhallError, first_fault
from duelhall_protocol.fields import Code, GameId, Hex256, Name, SeatNumber, Token
from duelhall_protocol.frames import Pledges, State, Terms
from duelhall_protocol.invites import Address, Invite
from duelhall_protocol.requests import RivalLevel, Sealing, Start, TimeControl

TICKET_FORMAT = 3
"""The newest. Format 2 is for a seat that is sealed or may become so, and 3 for one with a clock of days."""
Mode: TypeAlias = Literal["sealed", "trusting", "ordinary"]

_Url = Annotated[str, AfterValidator(lambda text: Address.parse(text).url)]

# No path's own text starts like this, because `Path` drops the second slash.
_ESCAPED = "file://"


def _path_as_text(path: Path) -> str:
    """JSON cannot hold a name that is not UTF-8, so such a path is saved with its bytes escaped."""
    try:
        return str(path).encode().decode()
    except UnicodeEncodeError:
        return _ESCAPED + quote(os.fsencode(path))


def _path_from_text(saved: object, validate: Callable[[object], Path]) -> Path:
    if isinstance(saved, str) and saved.startswith(_ESCAPED):
        return Path(os.fsdecode(unquote_to_bytes(saved.removeprefix(_ESCAPED))))
    return validate(saved)


_AnyPath = Annotated[Path, WrapValidator(_path_from_text), PlainSerializer(_path_as_text, when_used="json")]


class Hosting(BaseModel):
    """How this machine's server was started for a room, so that it can be started again."""

    model_config = ConfigDict(frozen=True)

    host: str
    port: int = Field(ge=1, le=65535)
    public_url: _Url | None = None
    is_shared: bool = False
    """Through a tunnel, whose last address is `public_url`."""


class Ticket(BaseModel):
    """Whoever has the token has the seat, so a ticket is a secret."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1, 2, 3] = 1
    server: _Url
    name: Name
    token: Token = Field(repr=False)
    entropy: Hex256 = Field(repr=False)
    room: Code | None = None
    game: GameId | None = None
    options: dict[str, str] = {}
    seat: SeatNumber | None = None
    pledges: Pledges | None = None
    pledges_are_final: bool = False
    is_pledged_elsewhere: bool = False
    """The player has said that another copy of this seat began the rematch, so its pledge is not ours."""
    sealed: Sealing | None = None
    """What the player asks for."""
    may_trust: bool = False
    """In the rematch of a match that was not checked, the same again is warned of and not refused."""
    mode: Mode | None = None
    """What came of `sealed`. It is saved before the deal, and never changes."""
    rival: RivalLevel | None = None
    clock: TimeControl | None = None
    public: bool = False
    start: Start | None = None
    ca_file: _AnyPath | None = None
    """The certificate of a private authority that the server's own is signed by."""
    hosting: Hosting | None = None
    local: Literal["solo", "hotseat"] | None = None
    """Set for a room that lives in this home's own Redis, where no network server can reach it."""
    companion: "Ticket | None" = None
    """The other seat of a hot-seat match."""
    progress: Progress = Progress()
    terms_offered: list[Terms] = []
    """Each that this seat has offered for a rematch, other than this match's own."""
    rematch_terms: Terms | None = None
    """Those that both players have agreed on, if they are not this match's own."""

    @model_validator(mode="after")
    def _leads_somewhere(self) -> Self:
        if self.room is None and self.game is None:
            raise ValueError("it names neither a room nor a game")
        return self

    @classmethod
    def to_create(
        cls,
        server: str | Address,
        game: str,
        *,
        name: str,
        options: Mapping[str, str] | None = None,
        rival: RivalLevel | None = None,
        clock: TimeControl | None = None,
        public: bool = False,
        ca_file: Path | None = None,
        sealed: Sealing | None = None,
        start: Start | None = None,
    ) -> Self:
        address = Address.parse(server) if isinstance(server, str) else server
        return cls._fresh(
            server=address.url,
            game=game,
            name=name,
            options=options or {},
            rival=rival,
            clock=clock,
            public=public,
            ca_file=ca_file,
            sealed=sealed,
            start=start,
        )

    @classmethod
    def to_join(
        cls, invite: str | Invite, *, name: str, ca_file: Path | None = None, sealed: Sealing | None = None
    ) -> Self:
        invite = Invite.parse(invite) if isinstance(invite, str) else invite
        return cls._fresh(
            server=invite.address.url, room=invite.code, name=name, ca_file=ca_file, sealed=sealed
        )

    def to_rematch(self, code: str) -> Self:
        """The same seat in the room that a state's `rematch` names, with new entropy for its deal."""
        terms = self.rematch_terms
        rematch = self.changed(
            room=code,
            entropy=secrets.token_hex(ENTROPY_BYTES),
            pledges=None,
            pledges_are_final=False,
            is_pledged_elsewhere=False,
            sealed="require" if self.is_sealed else self.sealed,
            may_trust=self.mode == "trusting",
            mode=None,
            start=None,
            companion=self.companion and self.companion.to_rematch(code),
            progress=Progress(title="" if terms else self.progress.title, opponent=self.progress.opponent),
            terms_offered=[],
            rematch_terms=None,
        )
        # A server could drop the terms of a player who has asked to begin sealing, who must then be warned.
        wish = self.sealed or ("prefer" if any(each["sealed"] for each in self.terms_offered) else None)
        if terms is None:
            return rematch.changed(sealed=rematch.sealed or wish)
        return rematch.changed(
            game=terms["game"],
            options=terms["options"],
            # Only a ticket with no room yet sends its clock.
            clock=None,
            sealed="require" if terms["sealed"] else None if self.is_sealed else wish,
        )

    def with_rematch_of(self, state: State) -> Self:
        """A sealed seat believes only terms that it has offered, or a server could end its sealing."""
        terms = terms_offered(state, self.seat) if state["rematch"] and self.seat is not None else None
        if terms is None or (self.is_sealed and not is_among(terms, self.terms_offered)):
            return self
        companion = self.companion and self.companion.changed(rematch_terms=terms)
        return self.changed(rematch_terms=terms, companion=companion)

    @classmethod
    def _fresh(cls, **fields: object) -> Self:
        keys = {"token": secrets.token_urlsafe(32), "entropy": secrets.token_hex(ENTROPY_BYTES)}
        try:
            return cls.model_validate(fields | keys).changed()
        except ValidationError as error:
            raise DuelhallError(f"Bad {first_fault(error)}.") from None

    @property
    def address(self) -> Address:
        return Address.parse(self.server)

    @property
    def is_sealed(self) -> bool:
        """Whether the seat has a journal with a secret in it, checked or not."""
        return self.mode in ("sealed", "trusting")

    @property
    def is_for_a_new_rematch(self) -> bool:
        """Only a ticket from `to_rematch` knows its seat and its opponent before it has seen any pledges."""
        return self.pledges is None and None not in (self.room, self.seat, self.progress.opponent)

    def changed(self, **fields: object) -> Self:
        ticket = self.model_copy(update=fields)
        may_be_sealed = ticket.is_sealed or (ticket.sealed and not ticket.mode)
        needed = 3 if ticket.clock and ticket.clock.days else 2 if may_be_sealed else 1
        return ticket if ticket.format == needed else ticket.model_copy(update={"format": needed})
