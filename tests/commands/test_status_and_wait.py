"""`duelhall status` and `duelhall wait`, which ask servers and take no seat."""

import asyncio
import json
import socket
import ssl
import sys
from contextlib import AsyncExitStack, suppress

import msgpack
import pytest
import websockets

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.saves.turns import ask_whose_turn
from duelhall_client.library import Session, Ticket, TimeControl
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.presentation.saved_matches import detail
from tests.support.certificates import Certificates
from tests.support.processes import free_port, until

LOOK_UPS_HANG = """
import socket, threading
look_up = socket.getaddrinfo
def hang(host, port, family=0, type=0, proto=0, flags=0):
    if str(host).endswith(".invalid") and not flags & socket.AI_NUMERICHOST:
        threading.Event().wait()
    return look_up(host, port, family, type, proto, flags)
socket.getaddrinfo = hang
"""
WITH_NO_TIME_OUT = """
from duelhall_client.cli.main import main
from duelhall_client.library import connection
connection._ANSWER_SECONDS += 3600
main()
"""


@pytest.fixture
async def begin(server, tmp_path):
    """Deals a match, in which it is Ben's move. Ana's seat is saved in her home, and is not locked."""
    async with AsyncExitStack() as sessions:

        async def deal(address=server.address, **terms):
            ticket = Ticket.to_create(address, "splendor-duel", name="Ana", **terms)
            seat = SeatFolder(tmp_path / "ana").add(ticket)
            ana = await sessions.enter_async_context(Session(ticket, save=seat.save))
            guest = Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben")
            ben = await sessions.enter_async_context(Session(guest))
            await until(lambda: ana.state["view"] and ben.state["view"])
            if ana.prompt:
                await move(ana)
            seat.release()
            return seat, ana, ben

        yield deal


async def move(session):
    """Take tokens, which ends the turn."""
    prompt = await until(lambda: session.prompt)
    await session.act(next(action for action in prompt["actions"] if action.startswith("take")))


def save_seats_at(home, *addresses):
    for address in addresses:
        SeatFolder(home).add(Ticket.to_join(f"{address}/G0NE-0000", name="Ana")).release()


async def details(home):
    cli = CliContext(home, None, asked_for_plain=True)
    return [
        detail(turn) for turn in await asyncio.to_thread(ask_whose_turn, cli, SeatFolder(home).list().seats)
    ]


async def test_each_server_is_asked_on_one_connection_and_nobody_is_unseated(
    begin, server, relay_to, tmp_path
):
    relay, home, handshakes = await relay_to(server), tmp_path / "ana", []

    async def count(chunk):
        handshakes.extend([chunk] * chunk.startswith(b"GET "))
        return True

    _, ana, ben = await begin(relay.address, clock=TimeControl(days=3))
    await ana.close()
    await move(ben)
    _, seated, _ = await begin(relay.address)
    _, leaver, loser = await begin(relay.address)
    await leaver.close()
    await loser.resign()
    save_seats_at(home, relay.address)
    relay.upstream = count
    assert [each.split(", ", 1)[1].rsplit(", ", 1)[0] for each in await details(home)] == [
        "your move, 3 days left",
        "over: you won by resignation",
        "their move",
        "no longer on its server",
    ]
    assert (len(handshakes), seated.is_closed, seated.trouble) == (1, False, None)
    assert [path.name for path in home.glob("history/*")] == [f"{loser.ticket.room}-seat0.json"]


async def test_resume_offers_first_the_match_in_which_it_has_become_your_move(begin, run):
    seat, ana, ben = await begin()
    await ana.close()
    await move(ben)
    await begin()
    await asyncio.to_thread(run("ana", "resume").expect, rf"(?s)1\. .*{seat.ticket.room}, your move, .*2\. ")


async def test_a_seats_certificate_authority_is_trusted(begin, server, relay_to, tmp_path):
    files, tls = Certificates(tmp_path), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(files.cert, files.key)
    seat, _, _ = await begin(f"wss://{(await relay_to(server, tls)).address}", ca_file=files.ca)
    assert ", their move, " in (await details(tmp_path / "ana"))[0]
    seat.save(seat.ticket.changed(ca_file=None))
    assert ", unreachable, their move when you left, " in (await details(tmp_path / "ana"))[0]


async def test_a_rematch_that_is_offered_after_leaving_is_listed(begin, tmp_path):
    seat, ana, ben = await begin()
    await ana.resign()
    await ana.close()
    assert await details(tmp_path / "ana") == []
    await ben.offer("rematch")
    [listed] = await details(tmp_path / "ana")
    assert "over: you lost by resignation, they offer a rematch" in listed
    async with Session(seat.ticket, save=seat.save) as ana:
        await ana.offer("rematch")
    [listed] = await details(tmp_path / "ana")
    assert "the rematch has begun and waits for you" in listed


@pytest.mark.long
async def test_servers_that_refuse_or_hang_hold_up_neither_another_nor_the_exit(begin, finished, tmp_path):
    seat, _, _ = await begin()
    (tmp_path / "sitecustomize.py").write_text(LOOK_UPS_HANG)
    by_name = seat.ticket.server.replace("127.0.0.1", "localhost")
    seat.save(seat.ticket.changed(server=by_name))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        dead = [f"127.0.0.1:{silent.getsockname()[1]}", f"127.0.0.1:{free_port()}"]
        # More of them than a pool has threads.
        save_seats_at(tmp_path / "ana", *dead, *(f"host{number}.invalid:1" for number in range(40)))
        output = await asyncio.to_thread(
            finished,
            "ana",
            "status",
            "--json",
            PYTHONPATH=str(tmp_path),
            no_proxy="*",
            DUELHALL_STATUS_SECONDS=" 6 ",
        )
    answered, *others = json.loads(output)
    assert answered == {"room": seat.ticket.room, "game": "splendor-duel", "is_my_move": False}
    assert [row["is_my_move"] for row in others] == [None] * 42


async def test_status_gives_up_on_a_server_that_answers_pings_and_nothing_else(finished, tmp_path):
    """The library's own time-out is lifted, so that only the patience of `status` can end the wait."""
    asked = []

    async def say_only_hello(socket):
        await socket.send(msgpack.packb({"type": "hello", "protocol": 1, "games": [], "features": ["peek"]}))
        with suppress(websockets.ConnectionClosed):
            async for message in socket:
                asked.append(msgpack.unpackb(message)["type"])

    async with websockets.serve(say_only_hello, "127.0.0.1", 0, subprotocols=["duelhall.v1.msgpack"]) as mute:
        save_seats_at(tmp_path / "ana", f"127.0.0.1:{mute.sockets[0].getsockname()[1]}")
        options = {"launcher": [sys.executable, "-c", WITH_NO_TIME_OUT], "DUELHALL_STATUS_SECONDS": "1"}
        # On a busy machine it may give up even before it has asked, which shows nothing.
        while not asked:
            output = await asyncio.to_thread(finished, "ana", "status", **options)
    assert set(asked) == {"peek"}
    assert "Its server could not be asked: no answer." in output


def test_a_bad_wait_for_servers_is_named(finished, tmp_path):
    save_seats_at(tmp_path / "ana", f"127.0.0.1:{free_port()}")
    assert "must be a number of seconds" in finished("ana", "status", code=1, DUELHALL_STATUS_SECONDS="nan")


async def test_a_server_that_says_slow_down_is_not_sent_the_token(begin, tmp_path):
    seat, _, _ = await begin()
    heard = []

    async def limit(socket):
        await socket.send(msgpack.packb({"type": "hello", "protocol": 1, "games": [], "features": ["peek"]}))
        async for message in socket:
            heard.append(request := msgpack.unpackb(message))
            error = {"type": "error", "code": "rate_limited", "message": "Slow down.", "ref": request["ref"]}
            await socket.send(msgpack.packb(error))

    async with websockets.serve(limit, "127.0.0.1", 0, subprotocols=["duelhall.v1.msgpack"]) as stranger:
        seat.save(seat.ticket.changed(server=f"ws://127.0.0.1:{stranger.sockets[0].getsockname()[1]}/"))
        assert "unreachable" in (await details(tmp_path / "ana"))[0]
    assert [sorted(request) for request in heard] == [["ref", "room", "type"]]


async def test_wait_ends_when_no_match_is_left_to_wait_for(begin, run):
    _, ana, ben = await begin()
    await ana.close()
    await ben.resign()
    waiting = run("ana", "wait")
    await asyncio.to_thread(waiting.expect, r"(?s)over: you won.*There is nothing to wait for")
    assert waiting.end() == 1


@pytest.mark.long
async def test_wait_runs_its_command_once_for_each_turn(begin, run, server, relay_to, tmp_path):
    relay, log = await relay_to(server), tmp_path / "turns"
    log.touch()
    waiting = run("ana", "wait", "--on-turn", f'echo "$DUELHALL_ROOM $DUELHALL_MESSAGE" >> "{log}"')

    async def says(words):
        await asyncio.to_thread(waiting.expect, words)

    await says("nothing to wait for")
    open_seat, _, opponent = await begin(relay.address)
    assert open_seat.take()
    await move(opponent)
    seat, ana, ben = await begin(relay.address)
    await ana.close()
    await move(ben)
    await says("against Ben: your move")

    # The same turn is still there after an outage.
    async def refuse(_):
        relay.cut()

    relay.upstream = refuse
    await says("Cannot ask")
    relay.mend()
    await says("answers again")

    # Ben's reply may well come before the server is next asked.
    async with Session(seat.ticket, save=seat.save) as ana:
        await move(ana)
    await move(ben)
    await says("against Ben: your move")
    line = f"{seat.ticket.room} Your move in Splendor Duel against Ben"
    await until(lambda: len(log.read_text().splitlines()) >= 2)
    assert log.read_text().splitlines() == [line, line]
    assert waiting.output.count("your move") == 2
    open_seat.release()
