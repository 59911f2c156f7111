"""The posts that a seat has accepted, held against those that the server shows."""

from duelhall_client.library.sealed.journal import SealedJournal, Settings
from duelhall_client.library.sealed.rules import Referee, Step
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import Seal
from duelhall_protocol.sealed.encoding import BadPost
from duelhall_protocol.sealed.player import Player
from duelhall_protocol.sealed.secret import Secret
from duelhall_protocol.sealed.transcript import Post, first_head

_OLD_JOURNAL = (
    "This seat has made a post that its journal here does not have, so it has been played from another "
    "copy. Play on from that one."
)


class Forgery(DuelhallError):
    """The server has shown something that no honest one would."""


class Transcript:
    """With no `referee` only signatures are checked. With no `journal` the seat can only look on."""

    def __init__(self, settings: Settings, journal: SealedJournal | None, referee: Referee | None) -> None:
        self.seat = settings.seat
        self.journal = journal
        self.referee = referee
        self.posts: list[Post] = []
        self.stored = 0
        """How many of the `posts` the server has."""
        self.player: Player | None = None
        self._untold: list[Step] = []
        if journal:
            head = first_head(settings.game, settings.rules, settings.options)
            self.player = Player(Secret(bytes.fromhex(journal.content.secret)), self.seat, head)
            for post in journal.content.posts:
                self._accept(post)

    def take(self, seal: Seal) -> None:
        """Raises `Forgery`, or another `DuelhallError` if the journal fails."""
        if seal["after"] > len(self.posts):
            raise Forgery("The server has left out some of the match's posts.")
        for number, post in enumerate(map(Post._make, seal["posts"]), start=seal["after"]):
            if number >= len(self.posts):
                self._add(post)
            elif post[:2] != self.posts[number][:2]:
                raise Forgery(
                    f"The server's post {number + 1} is not the one that this seat accepted before."
                )
        self.stored = seal["after"] + len(seal["posts"])

    def take_untold_steps(self) -> list[Step]:
        steps, self._untold = self._untold, []
        return steps

    def _add(self, post: Post) -> None:
        journal = self.journal
        if journal and post.seat == self.seat and post.text != journal.content.outstanding:
            self._check(post)
            raise DuelhallError(_OLD_JOURNAL)
        self._accept(post)
        if journal:
            journal.add_post(post)

    def _accept(self, post: Post) -> None:
        step = self._check(post)
        try:
            if self.player:
                self.player.follow(post)
        except BadPost as fault:
            raise self._forgery(fault) from None
        self.posts.append(post)
        if step:
            self.referee = step.referee
            self._untold.append(step)

    def _check(self, post: Post) -> Step | None:
        own_lock = None
        if self.journal and self.player and post.seat == self.seat and post.text.startswith("lock "):
            own_lock = next(iter(self.journal.content.locks[self.player.locks_made :]), None)
        try:
            return self.referee.accept(post, own_lock=own_lock) if self.referee else None
        except BadPost as fault:
            raise self._forgery(fault) from None

    def _forgery(self, fault: BadPost) -> Forgery:
        return Forgery(
            f"The server has passed on post {len(self.posts) + 1}, which breaks the rules. {fault}"
        )
