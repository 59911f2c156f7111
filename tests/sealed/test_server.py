"""What a server does about sealed rooms, as seen on the wire and in Redis."""

import asyncio
import threading
from random import Random

import msgpack
import pytest

from duelhall_protocol.sealed.handles import is_handle
from duelhall_server.games.registry import find_game
from duelhall_server.kit.sealed_matches import random_table
from duelhall_server.referee import decks
from tests.support.processes import until
from tests.support.sealed import sealed_pair, step
from tests.support.stores import field_of, stored
from tests.support.wire import level, move, new_token


class SealedWires:
    """Two wires in a sealed room, and a table that makes their posts."""

    def __init__(self, wires):
        self.wires = wires
        seated = wires[0].seated
        self.table = random_table(find_game(seated["game"]), Random(0), seated["options"])

    def request(self, seat, text):
        return {
            "after": len(self.table.posts),
            "text": text,
            "signature": self.table.players[seat].sign(text).signature,
        }

    async def post(self, seat, text):
        answer = await self.wires[seat].ask("post", **self.request(seat, text))
        if answer["type"] == "state":
            self.table.post(seat, text)
        return answer

    async def pay_duties(self, until_verb=None):
        while owing := self.table.referee.owing:
            text = self.table.owed_text(owing[0])
            if text.split()[0] == until_verb:
                return owing[0], text
            assert (await self.post(owing[0], text))["type"] == "state"
        await level(*self.wires)
        return None


@pytest.fixture
def sealed(dial):
    async def seat_both(server, game="dream-duel", **fields):
        ana = await (await dial(server)).sit("create", game=game, sealed="prefer", **fields)
        ben = await (await dial(server, "msgpack")).sit("join", room=ana.room, sealed="prefer")
        await level(ana, ben)
        return SealedWires([ana, ben])

    return seat_both


@pytest.mark.parametrize(
    ("host", "guest", "result"),
    [
        ("prefer", "prefer", "sealed"),
        ("require", "prefer", "sealed"),
        ("prefer", "require", "sealed"),
        (None, None, "ordinary"),
        ("prefer", None, "ordinary"),
        (None, "prefer", "ordinary"),
        ("require", None, "This room requires a sealed match"),
        (None, "require", "but Ana has chosen an ordinary one, or has an older Duelhall"),
    ],
)
async def test_a_room_is_sealed_if_both_ask_and_nobody_is_seated_against_a_requirement(
    server, dial, host, guest, result
):
    ana = await (await dial(server)).sit("create", game="dream-duel", sealed=host)
    ben = await dial(server)
    assert (await ben.ask("peek", room=ana.room)).get("is_sealed", False) == bool(host)
    answer = await ben.ask("join", room=ana.room, name="Ben", token=new_token(), sealed=guest)
    if result in ("sealed", "ordinary"):
        state = await ben.expect("state")
        assert ("seal" in state, state["view"] is None) == (result == "sealed",) * 2
    else:
        assert answer["code"] == "bad_message"
        assert result in answer["message"]
        assert (await ben.ask("peek", room=ana.room))["is_open"]


async def test_a_room_with_a_rival_is_ordinary(server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel", rival="easy", sealed="prefer")
    assert ("seal" in ana.state, ana.state["status"]) == (False, "playing")
    fields = {"game": "dream-duel", "name": "Ana", "token": new_token(), "rival": "easy", "sealed": "require"}
    assert "a computer player" in (await ana.ask("create", **fields))["message"]


async def test_a_server_that_takes_no_long_message_does_not_seal(serve_here, redis, dial, sealed):
    small = await serve_here(redis.url, max_message_bytes=2048)
    ana, _ = (await sealed(small)).wires
    assert "sealed" not in ana.frames[0]["features"]
    assert ("seal" in ana.state, ana.state["status"]) == (False, "playing")


async def test_each_room_refuses_the_other_kinds_requests(server, sealed, duel):
    room = await sealed(server)
    await room.pay_duties()
    for kind, fields in [
        ("act", {"prompt": 1, "action": "call age"}),
        ("reveal", {"entropy": "0" * 64}),
        ("offer", {"what": "draw"}),
    ]:
        assert "done with a `post`" in (await room.wires[0].ask(kind, **fields))["message"]
    ana, _ = await duel(server)
    assert (await ana.ask("post", **room.request(0, "resign")))["code"] == "bad_message"


async def test_a_repeated_an_overtaken_and_a_refused_post_change_nothing(server, redis, sealed):
    room = await sealed(server)
    ana, ben = room.wires
    first, overtaken = (room.request(seat, room.table.owed_text(seat)) for seat in (0, 1))
    await room.post(0, first["text"])
    before = stored(redis, ana.room)
    assert (await ana.ask("post", **first))["seal"]["after"] == 1
    assert (await ben.ask("post", **overtaken))["code"] == "stale_prompt"
    assert (await ben.ask("post", **overtaken | {"after": 1}))["code"] == "illegal_action"
    assert (await ben.ask("post", **overtaken | {"text": "x" * 3601}))["code"] == "bad_message"
    assert stored(redis, ana.room) == before


async def test_a_seat_may_send_its_opponents_signed_post_but_not_its_hello(server, sealed):
    room = await sealed(server)
    ana, ben = room.wires
    await room.post(0, room.table.owed_text(0))
    assert (await ana.ask("post", **room.request(1, room.table.owed_text(1))))["code"] == "illegal_action"
    await room.post(1, room.table.owed_text(1))
    link = room.request(1, room.table.owed_text(1))
    assert (await ana.ask("post", **link))["seal"]["posts"] == [[1, link["text"], link["signature"]]]
    assert (await ben.reach(ana.state["version"]))["seal"]["duties"] == []


async def test_an_abort_is_free_only_until_the_opponents_link_could_be_known(server, sealed):
    room = await sealed(server)
    await room.pay_duties(until_verb="link")
    await room.post(0, room.table.owed_text(0))
    assert "Ana is connected" in (await room.post(1, "abort"))["message"]
    assert (await room.post(0, "abort"))["outcome"]["reason"] == "aborted"


async def test_nothing_can_be_posted_after_an_ending_that_the_transcript_lacks(server, sealed):
    room = await sealed(server)
    await room.pay_duties()
    state = await room.wires[0].ask("resign")
    assert (state["outcome"]["reason"], state["seal"]["is_over"], state["prompt"]) == (
        "resigned",
        False,
        None,
    )
    assert (await room.post(1, "resign"))["message"] == "The match is over."


async def test_a_spectator_is_sent_no_post_and_no_handle_and_sees_who_has_locked(server, dial):
    async with sealed_pair(server.address) as (ana, ben):
        cat = await (await dial(server)).sit("watch", room=ana.ticket.room)
        await step(ana, ben)
        await step(ana, ben)
        await cat.reach(ana.state["version"])
    assert [side["locked"] for side in cat.state["view"]["sides"]] == [True, False]
    assert not any(
        "seal" in frame or "deck-" in str(frame) for frame in cat.frames if frame["type"] == "state"
    )


async def test_redis_holds_no_hand_no_lock_and_no_deck_order(server, redis):
    async with sealed_pair(server.address) as (ana, ben):
        await step(ana, ben)
        await step(ana, ben)
        everything = b"".join(redis.client.lrange(f"duelhall:{{{ana.ticket.room}}}:log", 0, -1))
        cards = [
            *ana.seated["catalogue"]["places"],
            *(each["name"] for each in ana.seated["catalogue"]["places"].values()),
        ]
        assert ana.state["view"]["lock"]["card"] in cards
        assert [card for card in cards if card.encode() in everything] == []
        players = msgpack.unpackb(field_of(redis, ana.ticket.room, "room")["state"])["players"]
        assert [len(player["hand"]) for player in players] == [5, 5]
        assert all(is_handle(card) for player in players for card in player["hand"] + player["deck"])
        assert ana.sealing.match.transcript.journal.content.secret not in repr(stored(redis, ana.ticket.room))


async def test_other_rooms_go_on_while_a_ring_is_being_checked(serve_here, redis, sealed, duel, monkeypatch):
    here = await serve_here(redis.url)
    room, others = await sealed(here, "seven-wonders-duel", options={"draft": "pass"}), await duel(here)
    seat, ring = await room.pay_duties(until_verb="ring")
    has_begun, may_end, check_ring = threading.Event(), threading.Event(), decks.check_ring

    def held(*arguments):
        has_begun.set()
        assert may_end.wait(20)
        check_ring(*arguments)

    monkeypatch.setattr(decks, "check_ring", held)
    posting = asyncio.create_task(room.post(seat, ring))
    await until(has_begun.is_set, "the check to begin")
    await move(*others)
    assert not posting.done()
    may_end.set()
    assert (await posting)["type"] == "state"


async def test_a_bad_ring_is_refused_and_stores_nothing(server, redis, sealed):
    room = await sealed(server, "seven-wonders-duel", options={"draft": "pass"})
    seat, ring = await room.pay_duties(until_verb="ring")
    before = stored(redis, room.wires[0].room)
    head, proof = ring.rsplit(" ", 1)
    assert (await room.post(seat, f"{head} {proof[64:]}{proof[:64]}"))["message"] == "A ring does not hold."
    assert stored(redis, room.wires[0].room) == before


@pytest.mark.long
async def test_a_match_that_is_too_long_still_takes_its_duties_and_a_draw(serve, redis, sealed):
    room = await sealed(serve("--redis-url", redis.url, "--max-moves", "6"))
    await room.pay_duties()
    for _ in range(6):
        seat = room.table.referee.waiting_for[0]
        await room.post(seat, room.table.text_for(seat, next(iter(room.table.choices(seat)))))
        await room.pay_duties()
    caller = room.table.referee.waiting_for[0]
    call = room.table.text_for(caller, next(iter(room.table.choices(caller))))
    assert "up to 6 moves" in (await room.post(caller, call))["message"]
    await room.post(0, "offer draw")
    assert (await room.post(1, "offer draw"))["outcome"]["reason"] == "agreed"


async def test_a_move_earns_its_increment_once_its_cards_have_come(server, sealed):
    room = await sealed(server, clock={"seconds": 600, "increment": 100})
    await room.pay_duties()
    for _ in range(3):
        seat = room.table.referee.waiting_for[0]
        await room.post(seat, room.table.text_for(seat, next(iter(room.table.choices(seat)))))
    caller = room.wires[0].state["view"]["caller"]
    await room.pay_duties()
    remaining = room.wires[0].state["clock"]["remaining"]
    assert [round(left, -2) for left in remaining] == [700, 700]
    assert caller != room.wires[0].state["view"]["caller"]
