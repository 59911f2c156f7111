"""What one post does. It works on a copy of the ledger, so that a refused post changes nothing."""

from collections import Counter
from typing import TYPE_CHECKING, assert_never

from duelhall_protocol.frames import ABORTED, SPOILED_DECK
from duelhall_protocol.sealed import lines, transcript
from duelhall_protocol.sealed.encoding import BadPost, sha256
from duelhall_protocol.sealed.handles import with_faces
from duelhall_protocol.sealed.player import Choice
from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.games import Announcement
from duelhall_server.games.endings import early_ending
from duelhall_server.games.position import Position
from duelhall_server.referee import decks
from duelhall_server.referee.choices import Choices, find_choices
from duelhall_server.referee.duties import hand_of
from duelhall_server.referee.ledger import Ending
from duelhall_server.referee.playing import play_pending
from duelhall_server.referee.shuffle import SealedShuffle, Wait

if TYPE_CHECKING:
    from duelhall_server.referee.referee import Referee


class Posting:
    """`before` says what is due and allowed. The other attributes are the result."""

    def __init__(self, before: "Referee", seat: Seat, prove: decks.Prove, own_lock: Choice | None) -> None:
        self.ledger = before.ledger.copy()
        self.position = before.position
        self.announcements: list[Announcement] = []
        self.moves: list[tuple[Seat, str]] = []
        self.turns_ended: list[Seat] = []
        self._before = before
        self._seat = seat
        self._party = self.ledger.parties[seat]
        self._prove = prove
        self._own_lock = own_lock

    def take(self, text: str, signature: str) -> None:
        shares, line = lines.parse_post(text)
        self._extend_the_chain(text, signature, line)
        if self._before.outcome:
            return self._take_closing_shares(shares, line)
        if self.ledger.offerer == self._seat and not isinstance(line, lines.Withdraw | lines.Resign):
            raise BadPost("While its offer stands, a seat may only withdraw it or resign.")
        try:
            self._take_line(shares, line)
        except decks.SpoiledDeck as spoiled:
            self._end(SPOILED_DECK, other(spoiled.holder))
        if self.ledger.ending is None and self.ledger.match and (self.ledger.pending or not self.position):
            self._play(is_move_now=isinstance(line, lines.Move))
        return None

    def _extend_the_chain(self, text: str, signature: str, line: lines.Line | None) -> None:
        if (self._party.key is None) != isinstance(line, lines.Hello):
            raise BadPost("A seat's first post is its `hello`, and no other is.")
        key = line.key if isinstance(line, lines.Hello) else self._party.key
        head = transcript.next_head(self.ledger.head, self._seat, text)
        if not (key and transcript.is_signed(key, head, signature)):
            raise BadPost("That post is not signed by its seat, for this place in this match.")
        self._party.last_post = sha256(text.encode(), signature.encode())
        self.ledger.head = head
        self.ledger.length += 1

    def _take_line(self, shares: list[lines.Share], line: lines.Line | None) -> None:
        match line:
            case None:
                self._take_due_shares(shares)
            case lines.Hello():
                self._take_hello(line)
            case lines.Link():
                self._take_link(line)
            case lines.Fan() | lines.Pick() | lines.Vouch() | lines.Ring():
                decks.take_step(self.ledger, self._seat, line, self._prove)
            case lines.Move():
                self._take_move(shares, line)
            case lines.Lock():
                self._take_lock(line)
            case lines.Open():
                self._take_open(shares, line)
            case lines.Offer():
                self._take_offer(line)
            case lines.Withdraw():
                if self.ledger.offerer != self._seat:
                    raise BadPost("This seat has no offer to withdraw.")
                self.ledger.drop_offer()
            case lines.Decline():
                if self.ledger.takebacks.asker is None:
                    raise BadPost("There is no takeback to decline.")
                self.ledger.drop_offer()
            case lines.Resign():
                self._end("resigned", other(self._seat))
            case lines.Abort():
                if self.ledger.parties[other(self._seat)].choices:
                    raise BadPost("The other seat has made a move, so the match can no longer be aborted.")
                self._end(ABORTED, None)
            case _:
                assert_never(line)

    def _take_hello(self, hello: lines.Hello) -> None:
        self._party.key, self._party.link_hash = hello.key, hello.link_hash
        if all(party.key for party in self.ledger.parties):
            self.ledger.match, self.ledger.needs_links = self.ledger.head, True

    def _take_link(self, line: lines.Link) -> None:
        ledger = self.ledger
        self._check_due("link")
        if sha256(line.link) != self._party.link_hash:
            raise BadPost("A link does not match the hash that its seat gave before.")
        self._party.link, self._party.link_hash = line.link, line.next_hash
        first, second = ledger.parties
        if first.link and second.link and ledger.match:
            ledger.seed, ledger.needs_links = transcript.coin_seed(first.link, second.link), False
            ledger.code = ledger.code or transcript.match_code(ledger.match, ledger.seed)
            first.link = second.link = None

    def _take_due_shares(self, shares: list[lines.Share]) -> None:
        due = [duty.removeprefix("share ") for duty in self._before.duties(self._seat)]
        self._take_shares(shares, allowed=due, fault="That share is not due from this seat.")

    def _take_closing_shares(self, shares: list[lines.Share], line: lines.Line | None) -> None:
        if line is not None:
            raise BadPost("The match is over.")
        try:
            self._show_own(shares)
        except decks.SpoiledDeck:
            raise BadPost("That share shows no card of its deck.") from None

    def _show_own(self, shares: list[lines.Share]) -> list[str]:
        """Returns the cards, which now stand in the position in place of their handles."""
        hand = hand_of(self.ledger, self._seat)
        self._take_shares(shares, allowed=hand, fault="That share is not of a card in this seat's hand.")
        faces = {share.handle: self.ledger.faces[share.handle] for share in shares}
        if faces and self.position:
            self.position = Position(self.position.game, with_faces(self.position.state, faces))
        return list(faces.values())

    def _take_shares(self, shares: list[lines.Share], *, allowed: list[str], fault: str) -> None:
        handles = [share.handle for share in shares]
        if len(set(handles)) < len(handles) or not set(handles) <= set(allowed):
            raise BadPost(fault)
        spoiled = None
        for share in shares:
            try:
                decks.take_share(self.ledger, self._seat, share)
            except decks.SpoiledDeck as found:
                # The post will be kept as the proof, so its other shares must hold too.
                spoiled = found
        if spoiled:
            raise spoiled

    def _take_move(self, shares: list[lines.Share], move: lines.Move) -> None:
        self._check_action(self._begin_choice(is_secret=False), shares, move.action)
        self.ledger.pending = [(self._seat, move.action)]

    def _take_lock(self, lock: lines.Lock) -> None:
        needs, own = self._begin_choice(is_secret=True).needs, self._own_lock
        self._party.locks.append(lock.hash)
        assert self.position
        faces = dict(zip(own.handles, needs.get(own.action, ()), strict=False)) if own else {}
        state = with_faces(self.position.state, faces)
        self.announcements += self.position.game.note_lock(state, self._seat, own.action if own else None)
        self._note_final_move(self._seat, "was a secret choice")

    def _begin_choice(self, *, is_secret: bool) -> Choices:
        before = self._before
        if before.owing:
            raise BadPost("Nobody may move or lock while a duty is owed.")
        if (choices := before.choices(self._seat)) is None:
            raise BadPost("It is not this seat's move.")
        if before.is_choice_secret(self._seat) != is_secret:
            raise BadPost("A secret choice is posted as a `lock`, and any other as a `move`.")
        self._party.choices += 1
        for party in self.ledger.parties:
            party.has_offered = False
        self.ledger.drop_offer()
        return choices

    def _take_open(self, shares: list[lines.Share], line: lines.Open) -> None:
        ledger, party = self.ledger, self._party
        self._check_due("open")
        assert ledger.match
        assert self.position
        if (
            transcript.lock_hash(ledger.match, self._seat, line.salt, line.action)
            != party.locks[len(party.opened)]
        ):
            raise BadPost("That salt and action do not open the seat's lock.")
        choices = find_choices(self.position.game, self._after_own_opens().state, ledger, self._seat)
        self._check_action(choices, shares, line.action)
        party.opened.append(line.action)
        if all(len(each.opened) == len(each.locks) for each in ledger.parties):
            ledger.pending = [(seat, action) for seat in SEATS for action in ledger.parties[seat].opened]

    def _check_action(self, choices: Choices, shares: list[lines.Share], action: str) -> None:
        if action not in choices.actions:
            raise BadPost("That action is not legal.")
        if Counter(self._show_own(shares)) != Counter(choices.needs.get(action, ())):
            raise BadPost("An action comes with the shares of exactly the hidden cards that it needs.")
        # The needs were found by trying the first handles, and the seat may have shown others.
        if action not in self._after_own_opens().actions[self._seat]:
            raise BadPost("That action is not legal with those cards.")

    def _after_own_opens(self) -> Position:
        """A seat's later locks in a round must be legal after its earlier ones."""
        assert self.position
        position = self.position
        for action in self._party.opened:
            try:
                position, _ = position.play(self._seat, action, SealedShuffle(self.ledger.copy()))
            except Wait:
                raise ValueError("Only the last secret move of a round may use the shuffle.") from None
        return position

    def _take_offer(self, offer: lines.Offer) -> None:
        if self._before.owing:
            raise BadPost("An offer is allowed only while no duty is owed.")
        if offer.what == "draw":
            self._take_draw_offer()
        elif self.ledger.takebacks.asker is not None:
            self._take_back(self.ledger.takebacks.asker)
        elif reason := self._before.why_no_takeback(self._seat):
            raise BadPost(reason)
        else:
            self.ledger.drop_offer()
            self.ledger.takebacks = self.ledger.takebacks.after_request(self._seat)

    def _take_back(self, asker: Seat) -> None:
        ledger, before = self.ledger, self._before
        ledger.takebacks, self.position, self.announcements = ledger.takebacks.take_back(
            asker, before.game, SealedShuffle(ledger.copy())
        )
        for seat in before.waiting_for:
            ledger.parties[seat].voided += 1

    def _take_draw_offer(self) -> None:
        if self.ledger.draw_offer is not None:
            self._end("agreed", None)
        elif self._party.has_offered:
            # By offering and withdrawing without end, a seat could overtake every post of the other's.
            raise BadPost("A seat may make one offer between two moves.")
        else:
            self.ledger.drop_offer()
            self.ledger.draw_offer, self._party.has_offered = self._seat, True

    def _check_due(self, duty: str) -> None:
        if duty not in self._before.duties(self._seat):
            raise BadPost(f"No `{duty}` is due from this seat.")

    def _end(self, reason: str, winner: Seat | None) -> None:
        outcome, announcement = early_ending(self.position, reason, winner)
        self.ledger.ending = Ending(winner, reason, outcome["scores"])
        self.ledger.drop_offer()
        self.announcements.append(announcement)

    def _play(self, *, is_move_now: bool) -> None:
        """`is_move_now` means that this post is the move, which has then waited for no duty."""
        before, ledger = self._before, self.ledger
        if not (played := play_pending(before.game, before.options, ledger, self.position)):
            return
        self.position, announcements, self.moves, self.turns_ended = played
        self.announcements += announcements
        # A share that comes with a move changes the piles too.
        has_shown_nothing = is_move_now and ledger.piles == before.ledger.piles
        for seat, action in self.moves:
            if has_shown_nothing and before.position and not self._reason_for_finality():
                ledger.takebacks = ledger.takebacks.after_move(before.position, seat, action)
            else:
                self._note_final_move(seat, "drew or showed a hidden card")

    def _reason_for_finality(self) -> str | None:
        reveals = self._before.game.reveals
        return reveals(self.announcements) if reveals else "is final"

    def _note_final_move(self, seat: Seat, vague_reason: str) -> None:
        reason = self._reason_for_finality() or vague_reason
        self.ledger.takebacks = self.ledger.takebacks.after_final_move(seat, reason)
