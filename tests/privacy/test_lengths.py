"""Changing text that an opponent chose, at equal length, changes the length of no frame on the wire."""

import secrets
from random import Random
from string import ascii_uppercase
from types import SimpleNamespace

import pytest

from duelhall_server.live.sending import deflate_blocks
from duelhall_server.live.sending.deflate import MaskedMessage
from duelhall_server.live.sending.masking import mask_state
from duelhall_server.rooms import frames
from duelhall_server.rooms.clock import Clock
from tests.support.games import GAMES
from tests.support.sealed import sealed_pair, step
from tests.support.staging import CODE, stage
from tests.support.tap import Tap
from tests.support.wire import level

CODECS = ["json", "msgpack"]
LOOKALIKES = {"\n": "\t", '"': "\\", "\\": '"', "é": "ж", "頑": "張"}
"""Each is as long as its partner in both codecs."""


@pytest.fixture
def unpadded(monkeypatch):
    """Padding would hide most differences, and these tests must see even one byte."""
    monkeypatch.setattr(deflate_blocks, "_padding", lambda bits_before: "000")


@pytest.fixture
async def here(redis, serve_here, unpadded):
    return await serve_here(redis.url)


@pytest.fixture
def listen(dial):
    async def open_tapped(server, codec):
        tap = Tap()
        wire = await dial(server, codec, extensions=[tap])
        wire.tap = tap
        return wire

    return open_tapped


def harmless(text):
    """As long as the text, and unlike anything in a frame."""
    rng = Random(len(text))
    return "".join(LOOKALIKES.get(each) or rng.choice(ascii_uppercase) for each in text)


def repeating_a_key(text):
    """A line break is kept, since in JSON it takes two bytes."""
    return "\n".join(("waiting_for " * 400)[: len(line)] for line in text.split("\n"))


async def request(wire, kind, answer="state", **fields):
    """With no `ref`, since a random one would come back in the answer."""
    await wire.send(kind, **fields)
    return await wire.expect(answer)


async def lengths_heard(wires):
    heard = []
    for wire in wires:
        await request(wire, "ping", "pong")
        # How many `presence` and `clock` frames there are is a matter of timing. Neither is compressed.
        told = list(zip(wire.frames, wire.tap.payloads, wire.tap.is_compressed, strict=False))
        assert {frame["type"] for frame, _, is_compressed in told if is_compressed} == {"seated", "state"}
        heard.append(
            [(f["type"], len(each)) for f, each, _ in told if f["type"] not in ("presence", "clock")]
        )
    for wire in wires:
        await wire.socket.close()
    return heard


@pytest.fixture
def overhear(redis, here, listen):
    """Plays the same match each time. Ben, in seat 1, chooses what the arguments give."""

    async def play(game, codec, *, names=("Ana", "Ben"), chat="hi", pledge=None, increment=1.5, clock=None):
        tickets = await stage(redis, here, game, names=names, pledges=(None, pledge), clock=clock)
        wires = ana, ben, watcher = [await listen(here, codec) for _ in range(3)]
        for wire, ticket in zip(wires, tickets, strict=False):
            await request(wire, "join", room=CODE, name="Ana", token=ticket.token)
        await request(watcher, "watch", room=CODE)
        rng = Random(0)
        for number in range(11):
            mover = ana if ana.state["prompt"] else ben
            prompt = mover.state["prompt"]
            await request(mover, "act", prompt=prompt["id"], action=rng.choice(prompt["actions"]))
            await level(*wires)
            if number == 4:
                await ben.send("chat", text=chat)
                for wire in wires:
                    await wire.expect("chat")
        late = await listen(here, codec)
        await request(late, "watch", room=CODE)
        terms = {"what": "rematch", "clock": {"seconds": 600, "increment": increment}}
        for wire, kind, fields in [(ben, "resign", {}), (ben, "offer", terms), (ana, "offer", terms)]:
            await request(wire, kind, **fields)
            await level(*wires, late)
        play.states = [frame for frame in ana.frames if frame["type"] == "state"]
        return await lengths_heard([*wires, late])

    return play


def a_secret_in(states):
    """A card in Ana's hand, or else the end of one of her actions."""
    actions = [state["prompt"]["actions"] for state in states if state["prompt"]]
    return (states[0]["view"].get("hand") or actions[-1][0].split()[-1:])[0]


@pytest.mark.long
@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("game", GAMES)
async def test_names_chat_and_pledges_change_no_length(overhear, game, codec):
    await overhear(game, codec)
    secret, server_pledge = a_secret_in(overhear.states), overhear.states[0]["pledges"]["server"]
    # No client could send the name with filler in it, but the mask must not rely on that.
    hostile = [secret, "waiting_for", f'"hand":["{secret}', "e", 'é頑"{0}\\', "\x7f\x7fa\x7f", "a" * 40]
    for number, name in enumerate(hostile):
        chat, pledge = f"lock {secret} " * 5 + "now", [server_pledge, "ace0" * 16][number % 2]
        heard = await overhear(game, codec, names=("Ana", name), chat=chat, pledge=pledge)
        assert heard == await overhear(game, codec, names=("Ana", harmless(name)), chat=harmless(chat)), name
    twins = [await overhear(game, codec, names=(name, name)) for name in (secret, harmless(secret))]
    assert twins[0] == twins[1]


@pytest.mark.parametrize("codec", CODECS)
async def test_a_rematchs_terms_change_no_length(overhear, codec):
    one, twin = [await overhear("dream-duel", codec, increment=each) for each in (600.0, 917.3)]
    assert one == twin


async def test_a_clocks_numbers_change_no_length(overhear):
    """In msgpack each is eight bytes that a player can partly choose. In JSON their lengths vary."""
    clocks = Clock.set_to(600, 600), Clock.set_to(917.319, 3.141)
    one, twin = [await overhear("dream-duel", "msgpack", clock=each) for each in clocks]
    assert one == twin


@pytest.fixture
def overhear_sealed(redis, here, serve_here, listen, monkeypatch):
    """Sends a match's posts twice. Other posts would make another deal, so the server misquotes these."""

    async def play_twice(game, codec):
        async with sealed_pair(here.address, game) as sessions:
            for _ in range(4):
                await step(*sessions)
            tickets, posts = [each.ticket for each in sessions], sessions[0].sealing.match.transcript.posts
        return [
            await send_again(game, codec, tickets, list(posts), misquote)
            for misquote in (repeating_a_key, harmless)
        ]

    async def send_again(game, codec, tickets, posts, misquote, posts_in=frames.posts_in):
        def misquoted(entries):
            return [
                SimpleNamespace(seat=post.seat, text=misquote(post.text), signature=misquote(post.signature))
                for post in posts_in(entries)
            ]

        monkeypatch.setattr(frames, "posts_in", misquoted)
        server = await serve_here(redis.url, key_prefix=secrets.token_hex(4))
        wires = ana, ben = [await listen(server, codec) for _ in tickets]
        await request(ana, "create", game=game, name="Ana", token=tickets[0].token, sealed="require")
        await request(ben, "join", room=tickets[0].room, name="Ben", token=tickets[1].token, sealed="require")
        for after, post in enumerate(posts):
            await level(*wires)
            await request(wires[post.seat], "post", after=after, text=post.text, signature=post.signature)
        await level(*wires)
        return await lengths_heard(wires)

    return play_twice


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("game", GAMES)
async def test_sealed_posts_change_no_length(overhear_sealed, game, codec):
    one, twin = await overhear_sealed(game, codec)
    assert one == twin


def mask_only_events(state, masked_events, codec):
    return MaskedMessage(codec.encode(state), codec.encode(state | {"events": masked_events}))


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize(
    ("guard", "without_it", "one", "twin"),
    [
        (
            "fillers_for",
            lambda names, codec: names,
            {"names": ("Ana", "lighthouse")},
            {"names": ("Ana", "QZJXKVWYFB")},
        ),
        ("mask_state", mask_only_events, {"names": ("Ana", "lighthouse")}, {"names": ("Ana", "QZJXKVWYFB")}),
        ("mask_state", mask_only_events, {"pledge": "ace0" * 16}, {}),
        ("may_compress", lambda state: True, {"increment": 600.0}, {"increment": 917.3}),
    ],
    ids=["names in events", "names", "pledges", "terms"],
)
async def test_without_its_guard_each_kind_of_text_changes_a_length(
    overhear, monkeypatch, codec, guard, without_it, one, twin
):
    monkeypatch.setattr(f"duelhall_server.live.sending.states.{guard}", without_it)
    assert await overhear("dream-duel", codec, **one) != await overhear("dream-duel", codec, **twin)


async def test_without_its_guard_a_post_changes_a_length(overhear_sealed, monkeypatch):
    def mask_all_but_posts(state, masked_events, codec):
        return mask_state(state | {"seal": None, "unmasked": state.get("seal")}, masked_events, codec)

    monkeypatch.setattr("duelhall_server.live.sending.states.mask_state", mask_all_but_posts)
    one, twin = await overhear_sealed("dream-duel", "msgpack")
    assert one != twin
