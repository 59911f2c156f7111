"""The page's sealed seat, run by deno, against Python's: the same posts, views, events and prompts."""

import json
import re
import subprocess
from random import Random

import pytest

from duelhall_protocol.sealed.handles import HANDLE, with_faces, with_names
from duelhall_protocol.seats import SEATS
from duelhall_server.kit.sealed_matches import SealedTable, play_on
from duelhall_server.referee.referee import skip_proof
from tests.support.browsers import DENO, WEB
from tests.support.games import VARIANTS, part

pytestmark = pytest.mark.long

NAMES = ["Ana", "Ben"]
# A variant, a seat, a seed, and what that seat is known to post there.
MATCHES = [
    ("dream-duel", 0, 7, [r"^open \w+ lock \S+ spark$", r"\nopen \w+ lock \S+ spark \w+$"]),
    ("dream-duel", 1, 7, [r"^open \w+ lock \S+ spark$", r"\nopen \w+ lock \S+ spark \w+$"]),
    ("seven-wonders-duel-rulebook", 1, 1, ["^fan progress"]),
    ("seven-wonders-duel-preset", 0, 1, ["^move build"]),
    ("seven-wonders-duel-pass", 0, 0, ["^vouch wonders", "^fan progress"]),
    ("seven-wonders-duel-pass", 1, 0, ["^ring wonders", "^pick progress"]),
    ("splendor-duel", 0, 1, ["^vouch level-1", r"\nmove buy"]),
    ("splendor-duel", 1, 1, ["^ring level-1", r"\nmove buy"]),
]


@pytest.fixture(scope="module")
def ask():
    command = [DENO, "run", "--frozen", "tests/follow_sealed.ts"]
    with subprocess.Popen(command, cwd=WEB, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as deno:

        def ask(**question):
            print(json.dumps(question), file=deno.stdin, flush=True)
            return json.loads(deno.stdout.readline())

        yield ask
        deno.kill()


def as_json(value):
    return json.loads(json.dumps(value))


def state_of(referee, seat, posts=(), events=()):
    """As the server sends it, which does not know what a lock holds."""
    return {
        "players": [{"name": name} for name in NAMES],
        "view": referee.view(seat),
        "prompt": referee.prompt(seat),
        "events": list(events),
        "outcome": referee.outcome,
        "is_sealed": True,
        "seal": referee.seal(seat, posts),
    }


def sealed_match(variant, seed):
    game, options = VARIANTS[variant]
    rng = Random(seed)
    table = SealedTable(game, options, secrets := [rng.randbytes(32) for _ in SEATS])
    return table, secrets, play_on(table, rng, part(game, "census").style)


@pytest.mark.parametrize(("variant", "seat", "seed", "posted"), MATCHES)
def test_the_page_posts_and_shows_what_a_checked_client_does(ask, variant, seat, seed, posted):
    table, secrets, steps = sealed_match(variant, seed)
    servers = table.referee
    ask(seated=servers.seated("K7QF-2M9X", seat), secret=secrets[seat].hex())
    ask(state=state_of(servers, seat))
    for author, action, step in steps:
        post = table.posts[-1]
        if author == seat:
            made = ask(action=action)
            assert (made["after"], made["text"], made["signature"]) == (len(table.posts) - 1, *post[1:])
        blind = servers.accept(post, prove=skip_proof)
        servers = blind.referee
        shown = ask(state=state_of(servers, seat, [post], blind.events(seat, NAMES)))

        cards, position = table.players[seat].cards(servers.seal(seat)), table.position(seat)
        names = {handle: card.name for handle, card in cards.items()}
        events = [
            with_faces(event, table.faces(seat)) | {"text": with_names(event["text"], names)}
            for event in step.events(seat, NAMES)
        ]
        assert shown["halted"] is None
        assert shown["events"] == as_json(events)
        assert shown["view"] == as_json(position and position.view(seat))
        assert sorted(shown["prompt"]["actions"] if shown["prompt"] else []) == sorted(table.choices(seat))
    assert table.referee.outcome
    for pattern in posted:
        assert any(re.search(pattern, post.text) for post in table.posts if post.seat == seat), pattern


@pytest.mark.parametrize(
    ("variant", "seed"), [("dream-duel", 7), ("seven-wonders-duel-pass", 0), ("splendor-duel", 5)]
)
def test_a_seat_without_its_secret_is_shown_what_a_spectator_is(ask, variant, seed):
    table, _, steps = sealed_match(variant, seed)
    ask(seated=table.referee.seated("K7QF-2M9X", 0))
    compared = 0
    for _, _, step in steps:
        referee = table.referee
        shown = ask(state=state_of(referee, 0, table.posts[-1:], step.events(0, NAMES)))
        assert not HANDLE.search(json.dumps([shown["view"], shown["events"]]))
        if HANDLE.search(json.dumps(referee.view(0))):
            view, compared = shown["view"], compared + 1
            # In Splendor Duel it still has its own prices, and what its moves would concede.
            own = {name: view[name] for name in ("prices", "concession") if name in view}
            assert view == as_json(referee.view(None)) | own
        assert shown["prompt"] is None
    assert compared
