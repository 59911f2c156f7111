"""A room as an immutable value."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self, TypeVar

from msgspec import field

from duelhall_protocol.deal import pledge_of, seed_of
from duelhall_protocol.frames import Outcome, Pledges, Status
from duelhall_protocol.names import names_in_events
from duelhall_protocol.requests import Ref, Sealing
from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.games import Game, Options, Shuffle
from duelhall_server.games.chance import SeededShuffle, ShuffleBy
from duelhall_server.games.position import Position
from duelhall_server.games.takebacks import Takebacks
from duelhall_server.referee import Referee
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.value import Value

T = TypeVar("T")
_POSTS_PER_MOVE = 4


class Receipt(Value, frozen=True):
    """A seat's last move. It is kept so that the same request, sent again, is not taken for a new one."""

    prompt_id: int
    action: str


class Player(Value, frozen=True, kw_only=True):
    name: str
    token_hash: bytes
    rival: str | None = None
    """A computer player's level. Its seat has no token and no connection."""
    pledge: str | None = None
    entropy: str | None = None
    prompt_id: int = 1
    """The id of the prompt that this seat has now, or will have next."""
    receipt: Receipt | None = None
    is_expected: bool = False
    """In a rematch, a seat is kept for its token until the player arrives."""
    sealed: Sealing | None = None
    """What the player asked for on sitting down."""
    knows_takebacks: bool = False
    """Whether the client that first took the seat said so."""


def find_seat(players: Sequence[Player], token_hash: bytes) -> Seat | None:
    hashes = [player.token_hash for player in players]
    return hashes.index(token_hash) if token_hash in hashes else None


class Holder(NamedTuple):
    """The one connection that may act for a seat."""

    connection: str
    client: str | None
    """The id that the client gave itself, by which its own reconnections are told from another client's."""


class ChatLine(NamedTuple):
    number: int
    seat: Seat
    text: str
    ref: Ref


class DrawOffer(NamedTuple):
    seat: Seat
    survives_own_move: bool
    """If not, it lapses at either player's next move, as release 0.1's clients expect."""


class Terms(NamedTuple):
    """What a match is played under."""

    game: str
    options: Options
    clock: Clock | None
    is_sealed: bool


class Proposal(NamedTuple):
    """A seat's latest offer of a rematch."""

    terms: Terms | None
    """None for those of the match just played."""
    number: int
    """Counts the seat's offers from 1."""


class Series(NamedTuple):
    """How the matches before a rematch went."""

    previous: str
    """The code of the last of them."""
    wins: tuple[int, int]
    draws: int


class Practice(Value, frozen=True, kw_only=True):
    """What has made a match practice, other than a takeback."""

    has_start: bool = False
    has_hint: bool = False
    moves_outside_hint: int | None = None
    """How many of `moves_made` do not stand after the hint's event. None unless that event stands."""


class Room(Value, frozen=True, kw_only=True):
    """All of it follows from the room's log, except `holders`, `chat` and the time left on the `clock`."""

    code: str
    game: Game[Any]
    rules_version: int
    """The game's when the room was opened. The record names it, even after a migration."""
    options: Options
    entropy: str
    players: tuple[Player, ...] = ()
    """In seat order. A seat is never given up, so the free one is always the next."""
    version: int = 0
    moves_made: int = 0
    """Those that were taken back too."""
    last_move_version: int = 0
    """The version that the last move or takeback gave the room. An offer from before it is out of date."""
    position: Position | None = None
    referee: Referee | None = None
    """Only a sealed room has one. `position` is then the referee's, with handles for hidden cards."""
    outcome: Outcome | None = None
    is_public: bool = False
    clock: Clock | None = None
    draw_offer: DrawOffer | None = None
    takebacks: Takebacks = field(default_factory=Takebacks)
    """In a sealed room, the referee's."""
    practice: Practice | None = None
    proposals: tuple[Proposal | None, Proposal | None] = (None, None)
    rematch: str | None = None
    series: Series | None = None
    holders: tuple[Holder | None, Holder | None] = (None, None)
    chat: tuple[ChatLine, ...] = ()
    """Only the latest lines."""

    @classmethod
    def offline(cls, game: Game[Any], options: Options, names: Sequence[str | None]) -> Self:
        """A room that no connection will enter, for replaying or testing a match."""
        players = tuple(Player(name=name or "", token_hash=b"", is_expected=name is None) for name in names)
        return cls(
            code="0000-0000",
            game=game,
            rules_version=game.rules_version,
            options=options,
            entropy="00" * 32,
            players=players,
        )

    @property
    def status(self) -> Status:
        return "over" if self.outcome else "playing" if self.position else "waiting"

    @property
    def is_full(self) -> bool:
        players = self.players
        return len(players) == len(SEATS) and not (players[0].is_expected or players[1].is_expected)

    @property
    def is_open(self) -> bool:
        """Whether anyone may take its free seat."""
        return len(self.players) == 1 and not self.outcome

    @property
    def rival_seat(self) -> Seat | None:
        """It is 0 only in a match that starts from a position, and in the rematches after one."""
        players = self.players
        if len(players) < len(SEATS):
            return None
        return 1 if players[1].rival else 0 if players[0].rival else None

    @property
    def has_rival(self) -> bool:
        return self.rival_seat is not None

    @property
    def is_practice(self) -> bool:
        return self.practice is not None or (self.takebacks.count > 0 and self.has_rival)

    @property
    def terms(self) -> Terms:
        return Terms(self.game.id, self.options, self.clock and self.clock.reset(), self.referee is not None)

    @property
    def rematch_offers(self) -> list[Seat]:
        return [seat for seat in SEATS if self.proposals[seat]]

    @property
    def days_clock(self) -> Clock | None:
        return self.clock if self.clock and self.clock.is_days else None

    def has_moved(self, seat: Seat) -> bool:
        """Even if the move was taken back."""
        return bool(self.referee.ledger.parties[seat].choices if self.referee else self.players[seat].receipt)

    def is_past_deadline(self, seat: Seat) -> bool:
        """That of a days clock, as it was last stamped. A rival moves only while someone is connected."""
        clock = self.days_clock
        is_late = clock is not None and seat in self.running and clock.remaining[seat] <= 0
        return is_late and not self.players[seat].rival

    @property
    def names(self) -> tuple[str, str]:
        return names_in_events([player.name if player else None for player in self.seats])

    @property
    def seats(self) -> list[Player | None]:
        """For each seat, the player who has arrived in it."""
        if self.is_full:
            return list(self.players)
        return [*(None if player.is_expected else player for player in self.players), None, None][:2]

    @property
    def waiting_for(self) -> list[Seat]:
        deciding = self.referee or self.position
        return deciding.waiting_for if deciding and not self.outcome else []

    @property
    def running(self) -> list[Seat]:
        """Whose clocks run. A sealed room's wait for both hellos, as an ordinary one's do for the deal."""
        return [] if self.referee and not self.referee.ledger.match else self.waiting_for

    @property
    def length(self) -> int:
        """In moves, for limits. A sealed move can come with several other posts, which are stored too."""
        if self.referee:
            return max(self.moves_made, self.referee.ledger.length // _POSTS_PER_MOVE)
        return self.moves_made + self.takebacks.count

    @property
    def pledges(self) -> Pledges:
        seats = [player.pledge if player else None for player in self.seats]
        return {"server": pledge_of(self.entropy), "seats": seats}

    @property
    def unrevealed(self) -> list[Seat]:
        """The seats whose entropy the deal is waiting for."""
        if self.position or self.outcome or self.referee or not self.is_full:
            return []
        return [seat for seat, player in enumerate(self.players) if player.pledge and not player.entropy]

    @property
    def shuffle(self) -> Shuffle:
        """An ordinary room's. Most moves shuffle nothing, so the seed is worked out only on use."""
        return ShuffleBy(self._shuffle)

    def _shuffle(self, label: str, items: Sequence[T]) -> list[T]:
        return SeededShuffle(seed_of(self.entropy, [player.entropy for player in self.players]))(label, items)

    def seat_of(self, token_hash: bytes) -> Seat | None:
        return find_seat(self.players, token_hash)

    def is_held_by(self, seat: Seat, connection: str) -> bool:
        holder = self.holders[seat]
        return holder is not None and holder.connection == connection

    def actions(self, seat: Seat) -> list[str]:
        return self.position.actions[seat] if self.position and not self.outcome else []

    def players_with(self, seat: Seat, player: Player) -> tuple[Player, ...]:
        return (*self.players[:seat], player, *self.players[seat + 1 :])
