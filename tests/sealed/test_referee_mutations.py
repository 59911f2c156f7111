"""Whatever a seat signs, the referee either refuses it with `BadPost` or takes it and can go on."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from duelhall_protocol.sealed.encoding import BadPost
from duelhall_protocol.sealed.group import ORDER
from duelhall_protocol.sealed.positions import X
from duelhall_protocol.seats import SEATS
from duelhall_server.games.registry import find_game
from duelhall_server.kit.sealed_matches import play_on, random_table
from tests.support.cheating import SMALL_GAME, share, snapshot

SEED = 1
POSTS = 70
TRIES = 12
VALUES = [
    *(number.to_bytes(32, "little").hex() for number in (0, 1, ORDER, ORDER - 1)),
    X[0].hex(),
    "ff" * 32,
]
LINES = [
    "offer draw",
    "offer takeback",
    "decline",
    "withdraw",
    "resign",
    "abort",
    f"lock {VALUES[0]}",
    "move wait",
]
# A seat may put what it likes in these. Every other post has one text that is right, or a proof.
FREE = ("hello ", "link ", "pick ", "lock ", "move ", "offer ", "decline", "withdraw", "resign", "abort")


def mutated(text, others, rng):
    words, lines, other = text.split(" "), text.split("\n"), rng.choice(others)
    place, word = rng.randrange(len(text)), rng.randrange(len(words))
    match rng.randrange(9):
        case 0:
            return text[:place] + rng.choice("0123456789abcdef #-\nAé\0") + text[place + 1 :]
        case 1:
            return text[: rng.choice([place, max(len(text) - 64, 0)])]
        case 2:
            start = 64 * rng.randrange(len(words[word]) // 64 or 1)
            words[word] = words[word][:start] + rng.choice(VALUES) + words[word][start + 64 :]
        case 3:
            words[word] = [*other.split(" "), *words][word]
        case 4:
            return "\n".join(rng.choices(lines, k=rng.randint(1, len(lines) + 1)))
        case 5:
            return "\n".join([rng.choice(other.split("\n")), *lines])
        case 6:
            return other
        case 7:
            return rng.choice(LINES)
    return " ".join(words)


def preferring_decks(rng):
    def choose(seat, actions):
        blind = [action for action in actions if action.startswith("reserve") and "deck" in action]
        return rng.choice(blind if blind and rng.random() < 0.5 else actions)

    return choose


def try_post(table, seat, text):
    """Returns whether it was taken."""
    before = snapshot(table.referee)
    try:
        after = table.referee.accept(table.players[seat].sign(text)).referee
    except BadPost:
        after = None
    assert snapshot(table.referee) == before
    for each in SEATS if after else ():
        assert after.seal(each)["after"] == len(table.posts) + 1
        assert after.outcome or after.waiting_for
    return after is not None


def are_all_honest(table, seat, text):
    player, seal = table.players[seat], table.referee.seal(seat)
    owed = [player.next_text(seal | {"duties": [duty]}, table.locks[seat]) for duty in seal["duties"]]
    owed += [player.move(seal, choice) for choice in table.choices(seat).values()]
    owed += [share(table, seat, handle) for handle in seal["yours"] if seal["is_over"]]
    return set(text.split("\n")) <= set("\n".join(owed).split("\n"))


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "options"),
    [("small", {}), ("dream-duel", {}), ("seven-wonders-duel", {"draft": "pass"}), ("splendor-duel", {})],
)
def test_a_changed_or_misplaced_post_raises_only_bad_post_and_changes_nothing(game, options):
    rng, tally = Random(SEED), Counter()
    game = SMALL_GAME if game == "small" else find_game(game)
    honest, table = (random_table(game, Random(SEED), options) for _ in range(2))
    list(islice(play_on(honest, rng, preferring_decks), POSTS))
    if not honest.referee.outcome:
        honest.post(0, "resign")
    list(play_on(honest, rng))
    table.locks, texts = honest.locks, [post.text for post in honest.posts]
    for post in honest.posts:
        for _ in range(TRIES):
            seat = post.seat if rng.random() < 0.7 else 1 - post.seat
            text = mutated(post.text, texts, rng)
            is_taken = try_post(table, seat, text)
            assert not is_taken or text.startswith(FREE) or are_all_honest(table, seat, text), text
            tally[is_taken] += 1
        table.post(post.seat, post.text)
    assert table.referee == honest.referee
    assert tally[False] > 2 * tally[True] > 0
    assert {"fan", "pick", "share"} <= {text.split(" ")[0] for text in texts}
