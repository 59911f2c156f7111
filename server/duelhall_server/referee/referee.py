"""A sealed match after some number of posts, as an immutable value."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from duelhall_protocol.errors import Refusal
from duelhall_protocol.frames import Event, Outcome, Prompt, Seal, SealedDeck, Seated
from duelhall_protocol.sealed.encoding import sha256
from duelhall_protocol.sealed.handles import with_faces
from duelhall_protocol.sealed.player import Choice
from duelhall_protocol.sealed.transcript import Post, first_head, is_signed, next_head
from duelhall_protocol.sealed_records import Ruling
from duelhall_protocol.seats import SEATS, Seat, Viewer
from duelhall_server.games import Announcement, Game, Options
from duelhall_server.games.contract import seated_at
from duelhall_server.games.endings import public_scores
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.games.registry import find_game
from duelhall_server.referee.choices import Choices, find_choices
from duelhall_server.referee.decks import Prove
from duelhall_server.referee.duties import duties_of, hand_of, locks_left
from duelhall_server.referee.ledger import Ledger
from duelhall_server.referee.posting import Posting


class Step(NamedTuple):
    """What one post did."""

    referee: "Referee"
    announcements: list[Announcement]
    moves: list[tuple[Seat, str]]
    """Those that it let the game apply. They may have been posted earlier."""
    turns_ended: list[Seat]

    def events(self, viewer: Viewer, names: Sequence[str]) -> list[Event]:
        return events_for(viewer, self.announcements, names)


def prove_now(check: Callable[[], object]) -> None:
    check()


def skip_proof(check: Callable[[], object]) -> None:
    """For a post that was checked before it was stored."""


class Referee:
    def __init__(
        self, game: Game[Any], rules: int, options: Options, ledger: Ledger, position: Position | None
    ) -> None:
        self.game = game
        self.rules = rules
        self.options = options
        self.ledger = ledger
        self.position = position
        """None until the deal. It has a handle for each card that has not been shown."""
        self._choices: dict[Seat, Choices] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Referee) and (self.ledger, self.position) == (other.ledger, other.position)

    @classmethod
    def start(cls, game: Game[Any], rules: int, options: Options) -> Self:
        return cls(game, rules, options, Ledger(first_head(game.id, rules, options)), None)

    def accept(self, post: Post, *, prove: Prove = prove_now, own_lock: Choice | None = None) -> Step:
        """Raises `BadPost`. A client gives what its own lock holds, to be told of it in full."""
        posting = Posting(self, post.seat, prove, own_lock)
        posting.take(post.text, post.signature)
        after = type(self)(self.game, self.rules, self.options, posting.ledger, posting.position)
        # The search is slow, and an offer or a lock changes nothing that it depends on.
        if after.position is self.position and after.ledger.piles == self.ledger.piles:
            after._choices = self._choices
        return Step(after, posting.announcements, posting.moves, posting.turns_ended)

    def is_signed_by(self, seat: Seat, text: str, signature: str) -> bool:
        """Whether this could be the next post of a seat that has said `hello`."""
        key = self.ledger.parties[seat].key
        return key is not None and is_signed(key, next_head(self.ledger.head, seat, text), signature)

    def is_repeat(self, text: str, signature: str) -> bool:
        """Whether this is the last post of either seat."""
        return sha256(text.encode(), signature.encode()) in (each.last_post for each in self.ledger.parties)

    @property
    def outcome(self) -> Outcome | None:
        if ending := self.ledger.ending:
            return {"winner": ending.winner, "reason": ending.reason, "scores": ending.scores}
        return self.position.outcome if self.position else None

    @property
    def ruling(self) -> Ruling:
        return Ruling(self.outcome, self._duties)

    @property
    def first_head(self) -> bytes:
        """The head before any post."""
        return first_head(self.game.id, self.rules, self.options)

    @property
    def scores(self) -> list[int]:
        return public_scores(self.position)

    @property
    def code(self) -> str | None:
        """The match code, once the first links are in."""
        return self.ledger.code

    @property
    def draw_offer(self) -> Seat | None:
        return self.ledger.draw_offer

    @property
    def takeback_offer(self) -> tuple[Seat, int] | None:
        """Who has asked for one, and how many moves it would undo."""
        return self.ledger.takebacks.standing_request

    def why_no_takeback(self, seat: Seat) -> str | None:
        return self.ledger.takebacks.why_not(self.game, seat)

    def answered(self, seat: Seat) -> int:
        return self.ledger.parties[seat].answered

    def seated(self, room: str, seat: Seat) -> Seated:
        """What this installation knows of the game, which a checked client shows in place of the server's."""
        return seated_at(self.game, self.options, room, seat)

    def canonical(self, action: str) -> str:
        return self.game.canonical(action)

    @cached_property
    def _duties(self) -> list[list[str]]:
        return [[] if self.outcome else duties_of(self.ledger, self.position, seat) for seat in SEATS]

    def duties(self, seat: Seat) -> list[str]:
        return self._duties[seat]

    @property
    def owing(self) -> list[Seat]:
        return [seat for seat in SEATS if self._duties[seat]]

    @property
    def waiting_for(self) -> list[Seat]:
        """A duty counts as a turn."""
        return self.owing or [seat for seat in SEATS if self.choices(seat)]

    def is_choice_secret(self, seat: Seat) -> bool:
        return self.position is not None and self.game.secret_moves(self.position.state, seat) > 0

    def choices(self, seat: Seat) -> Choices | None:
        """None unless the seat may now move or lock."""
        position = self.position
        if position is None or self.outcome or self.owing:
            return None
        if self.is_choice_secret(seat) and not locks_left(self.ledger, position, seat):
            return None
        if seat not in self._choices:
            self._choices[seat] = find_choices(self.game, position.state, self.ledger, seat)
        return self._choices[seat] if self._choices[seat].actions else None

    def prompt(self, seat: Seat) -> Prompt | None:
        if (choices := self.choices(seat)) is None:
            return None
        return {
            "id": self.answered(seat) + 1,
            "actions": choices.actions,
            "secret": self.is_choice_secret(seat),
            "needs": choices.needs,
        }

    def seal(self, seat: Seat, posts: Sequence[Post] = ()) -> Seal:
        """`posts` are the latest ones."""
        ledger = self.ledger
        return {
            "rules": self.rules,
            "after": ledger.length - len(posts),
            "duties": self.duties(seat),
            "owing": self.owing,
            "yours": hand_of(ledger, seat),
            "locks": [len(party.locks) for party in ledger.parties],
            "decks": self._decks,
            "is_over": self.outcome is not None,
            "why_no_takeback": self.why_no_takeback(seat),
            "posts": [(post.seat, post.text, post.signature) for post in posts],
        }

    @property
    def _decks(self) -> dict[str, SealedDeck]:
        return {
            pile: {
                "holder": deck.holder,
                "cards": deck.cards,
                "names": list(map(self.game.card_name, deck.cards)),
                "slots": list(deck.slots),
                "used": deck.used,
            }
            for pile, deck in self.ledger.decks.items()
        }

    def view(self, viewer: Viewer) -> Mapping[str, Any] | None:
        """With a handle for each of the viewer's hidden cards, and without the viewer's own locks."""
        position = self.position
        if any(party.locks for party in self.ledger.parties):
            position = self.as_known_to(viewer, {}, ())
        return position.view(viewer) if position else None

    def as_known_to(
        self, viewer: Viewer, faces: Mapping[str, str], own_locks: Sequence[str]
    ) -> Position | None:
        """The position with the viewer's cards, and the actions of its locks in this round, filled in."""
        if self.position is None:
            return None
        state = with_faces(self.position.state, faces)
        for seat, party in enumerate(self.ledger.parties):
            for action in own_locks if seat == viewer else [None] * len(party.locks):
                self.game.note_lock(state, seat, action)
        return Position(self.game, state)


def referee_for(game: str, options: Options, rules: int | None = None) -> Referee | None:
    """A new match's referee, with the options' defaults filled in. The rules are by default the newest.

    None if this installation lacks those rules, or they cannot be sealed.
    """
    try:
        found = find_game(game)
        settled = found.settle_options(options)
    except Refusal:
        return None
    rules = found.rules_version if rules is None else rules
    return Referee.start(found, rules, settled) if found.sealable and found.can_play(rules) else None
