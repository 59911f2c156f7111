import asyncio
import gc
import json
import logging
import re
import secrets

import pytest

from duelhall_client.library import Session, Ticket
from duelhall_protocol.deal import pledge_of, seed_of
from duelhall_protocol.requests import Create, Join
from duelhall_server.games.dream_duel.cards import PLACES
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.logs import JsonFormatter, TextFormatter
from duelhall_server.rooms import moves, seating
from duelhall_server.rooms.practice import started
from tests.support.games import GAMES
from tests.support.metrics import metrics_text
from tests.support.processes import until
from tests.support.wire import finish, level, move, new_token


async def test_no_part_of_the_seed_is_sent_until_the_record(server, dial):
    entropy = [secrets.token_hex(32) for _ in range(2)]
    ana = await (await dial(server)).sit("create", game="dream-duel", pledge=pledge_of(entropy[0]))
    ben = await (await dial(server)).sit("join", room=ana.room, pledge=pledge_of(entropy[1]))
    watcher = await (await dial(server)).sit("watch", room=ana.room)
    for wire, part in zip((ana, ben), entropy, strict=True):
        await wire.ask("reveal", entropy=part)
    assert (await watcher.ask("record"))["code"] == "not_over"
    await level(ana, ben, watcher)
    await finish(ana, ben, watcher)
    sent = "".join(raw for wire in (ana, ben, watcher) for raw in wire.raw)
    disclosed = (await watcher.ask("record"))["record"]["entropy"]
    assert disclosed["seats"] == entropy
    secret_parts = [
        *entropy,
        disclosed["server"],
        seed_of(disclosed["server"], entropy).hex(),
        ana.token,
        ben.token,
    ]
    assert not [part for part in secret_parts if part in sent]


async def test_each_room_has_fresh_entropy_whatever_a_client_asks_for(server, second_server, dial):
    wishes = {"game": "dream-duel", "seed": 1, "entropy": "00" * 32, "shuffles": {"deck-0": ["gate"] * 2}}
    rooms = [await (await dial(each)).sit("create", **wishes) for each in (server, second_server) * 10]
    assert len({wire.state["pledges"]["server"] for wire in rooms}) == len(rooms)


@pytest.mark.long
@pytest.mark.parametrize("log_format", ["text", "json"])
async def test_the_servers_log_and_metrics_hold_no_secret(own_redis, serve, duel, dial, log_format):
    flags = ["--log-level", "debug", "--log-format", log_format, "--metrics-port", "0"]
    server = serve("--redis-url", own_redis.url, *flags)
    ana, ben = await duel(server, name="Anastasia")
    await move(ana, ben)
    token = new_token()
    await ana.socket.send(f'{{"token": "{token}"')
    await ana.ask("join", room="?", token=token)
    await ana.ask("create", game=token, name="Anastasia", token=token)
    await ana.ask(token, nested=json.loads("[" * 20 + f'"{token}"' + "]" * 20))
    await ana.ask("chat", text="Anastasia speaks")
    await ana.ask("act", prompt=ana.state["prompt"]["id"], action="lock gate spark")

    own_redis.client.config_set("maxmemory", 1)
    prompt = ben.state["prompt"]
    assert (await ben.ask("act", prompt=prompt["id"], action=prompt["actions"][0]))["code"] == "unavailable"
    own_redis.client.config_set("maxmemory", 0)
    await finish(ana, ben)
    entropy = (await ana.ask("record"))["record"]["entropy"]["server"]

    # A stored state that makes the game's own code raise. Its message would quote the state's key.
    key = f"duelhall:{{{ana.room}}}:room"
    damaged = own_redis.client.hget(key, "room").replace(b"\xa4hand", b"\xa4HAND")
    own_redis.client.hset(key, mapping={"room": damaged, "revision": "other"})
    await (await dial(server)).send("watch", room=ana.room)
    await until(lambda: "KeyError" in server.log)

    metrics = metrics_text(server)
    server.stop()
    assert "Redis is not answering" in server.log
    assert "ran into --max-nesting" in server.log
    assert 'duelhall_refusals_total{code="unknown_game"} 1.0' in metrics
    hidden = [token, ana.token, ben.token, entropy, "'hand'", *(rf"\b{card}\b" for card in PLACES)]
    personal = ["Anastasia", "Ben", ana.room, ana.room.replace("-", ""), r"127\.0\.0\.1"]
    assert not re.search("|".join(hidden), server.log)
    assert not re.search("|".join(hidden + personal), metrics)


@pytest.mark.parametrize("formatter", [TextFormatter, JsonFormatter])
async def test_a_task_that_fails_unnoticed_is_logged_without_its_message(caplog, monkeypatch, formatter):
    token = new_token()

    async def fail():
        raise KeyError(token)

    monkeypatch.setattr(caplog.handler, "formatter", formatter())
    await asyncio.wait([asyncio.create_task(fail())])
    gc.collect()
    await until(lambda: "KeyError" in caplog.text)
    assert token not in caplog.text


async def test_the_client_logs_no_secret_at_any_level(server, caplog):
    with caplog.at_level(logging.DEBUG):
        async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as session:
            await session.resign()
    logged = json.dumps([record.getMessage() for record in caplog.records])
    assert not [record for record in caplog.records if "websockets" in record.name]
    assert session.ticket.token not in logged


def test_no_secret_is_in_the_repr_of_a_room_or_its_entries():
    def first_action(room):
        seat = room.waiting_for[0]
        return moves.play(room, seat, room.actions(seat)[0], room.shuffle)

    create = Create(game="dream-duel", name="Ana", token=new_token(), pledge=pledge_of("cd" * 32))
    change = seating.new_room(create, GAMES[create.game], code="K7QF-2M9X", entropy="ab" * 32)
    for command in (
        lambda room: seating.sit(room, create, "first"),
        lambda room: seating.sit(room, Join(room=room.code, name="Ben", token=new_token()), "second"),
        lambda room: seating.reveal(room, 0, "cd" * 32),
        first_action,
        first_action,
    ):
        change = change.then(command(change.room))
    lock = change.entries[-1]
    shown = repr([change, Snapshot(b"", change.room, [b"an item"], 1, 0, change.entries)])
    secrets = ["ab" * 32, "cd" * 32, repr(seating.hash_token(create.token)), "an item", repr(lock.action)]
    secrets += [event["text"] for _, event in lock.announcements]
    assert (lock.action.split()[0], "Ana" in shown) == ("lock", True)
    assert [secret for secret in secrets if secret in shown] == []


def test_no_position_is_in_the_repr_of_a_trail_of_moves_or_of_a_start():
    create = Create(game="dream-duel", name="Ana", token=new_token(), rival="easy")
    empty = seating.new_room(create, GAMES[create.game], code="K7QF-2M9X", entropy="ab" * 32).room
    room = seating.sit(empty, create, "first").room
    seat, packed = room.waiting_for[0], room.position.packed
    moved = moves.play(room, seat, room.actions(seat)[0], room.shuffle).room
    assert moved.takebacks.trail.legs[0].packed == packed
    assert repr(packed) not in repr(moved)
    assert repr(packed) not in repr(started(packed, [], seat))
