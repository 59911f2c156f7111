"""Whole sealed matches with no server: two honest seats, and the referee between them."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from duelhall_protocol.sealed.player import Choice, Player
from duelhall_protocol.sealed.prompts import locks_of_this_round, open_choices
from duelhall_protocol.sealed.secret import Secret
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.games import Game, Options
from duelhall_server.games.position import Position
from duelhall_server.kit.matches import Style, uniformly
from duelhall_server.referee import Referee, Step


class SealedTable:
    def __init__(self, game: Game[Any], options: Options, secrets: Sequence[bytes]) -> None:
        self.referee = Referee.start(game, game.rules_version, game.settle_options(options))
        self.secrets = [Secret(secret) for secret in secrets]
        self.players = [Player(self.secrets[seat], seat, self.referee.ledger.head) for seat in SEATS]
        self.locks: list[list[Choice]] = [[], []]
        self.posts: list[Post] = []

    def post(self, seat: Seat, text: str) -> Step:
        """Raises `BadPost`, and then nothing has changed."""
        post, player = self.players[seat].sign(text), self.players[seat]
        own = self.locks[seat][player.locks_made :] if text.startswith("lock ") else []
        step = self.referee.accept(post, own_lock=own[0] if own else None)
        self.referee = step.referee
        self.posts.append(post)
        for each in self.players:
            each.follow(post)
        return step

    def owed_text(self, seat: Seat) -> str | None:
        return self.players[seat].next_text(self.referee.seal(seat), self.locks[seat])

    def faces(self, seat: Seat) -> dict[str, str]:
        return {handle: card.id for handle, card in self.players[seat].cards(self.referee.seal(seat)).items()}

    def _round_locks(self, seat: Seat) -> Sequence[Choice]:
        return locks_of_this_round(self.players[seat], self.referee.seal(seat), self.locks[seat])

    def position(self, seat: Seat) -> Position | None:
        """As that seat's checked client knows it."""
        return self.referee.as_known_to(
            seat, self.faces(seat), [lock.action for lock in self._round_locks(seat)]
        )

    def choices(self, seat: Seat, *, is_trusting: bool = False) -> Mapping[str, Choice]:
        prompt = self.referee.prompt(seat)
        if prompt is None or (position := self.position(seat)) is None:
            return {}
        legal = None if is_trusting else position.actions[seat]
        return open_choices(
            self.players[seat], self.referee.seal(seat), prompt, self._round_locks(seat), legal
        )

    def text_for(self, seat: Seat, action: str) -> str:
        """The `move` or the `lock`. The seat is then bound to a lock's action."""
        player, choice = self.players[seat], self.choices(seat)[action]
        if not self.referee.is_choice_secret(seat):
            return player.move(self.referee.seal(seat), choice)
        self.locks[seat][player.locks_made :] = [choice]
        return player.lock(choice)


def random_table(game: Game[Any], rng: Random, options: Options) -> SealedTable:
    return SealedTable(game, options, [rng.randbytes(32) for _ in SEATS])


def play_on(
    table: SealedTable, rng: Random, style: Style = uniformly
) -> Iterator[tuple[Seat, str | None, Step]]:
    """Each post to the end, in any order that is allowed: its seat, any action chosen, and what it did."""
    choose = style(rng)
    while True:
        for seat in rng.sample(SEATS, len(SEATS)):
            if text := table.owed_text(seat):
                yield seat, None, table.post(seat, text)
                break
            if actions := list(table.choices(seat)):
                action = choose(seat, actions)
                yield seat, action, table.post(seat, table.text_for(seat, action))
                break
        else:
            return
