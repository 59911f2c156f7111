"""`--browser` without a browser: what the relay lets through, and what the terminal keeps of the match."""

import asyncio
import http.client
import os
import secrets
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.match.browser import opening
from duelhall_client.cli.match.browser.relay import MOST_REQUEST_BYTES, MOST_SOCKETS
from duelhall_client.library import Session, Ticket
from duelhall_client.library.saved_seats import read_ticket
from duelhall_protocol.deal import pledge_of
from duelhall_protocol.seat_links import find_seat_link
from tests.privacy.test_dishonest_server import play_out
from tests.support.own_browser import BrowserCommand
from tests.support.practice import own_turn, practise
from tests.support.processes import kill, until
from tests.support.proxies import Nginx


def get(url, method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    try:
        connection.request(method, urlsplit(url).path, headers=headers)
        return connection.getresponse()
    finally:
        connection.close()


@pytest.fixture
def as_page(dial):
    def open_socket(command, path=None, **options):
        place = SimpleNamespace(address=command.host + (path or command.path))
        return dial(place, **{"origin": f"http://{command.host}"} | options)

    return open_socket


@pytest.mark.long
async def test_the_relay_serves_only_its_own_page_and_keeps_the_server_going(started, as_page, tmp_path):
    flags = ("--host", "127.0.0.1", "--port", "0", "--public-url", "friend.test:80")
    ana = started(BrowserCommand(tmp_path / "ana", "host", "dream-duel", *flags))
    url = await ana.opened()
    assert get(url, Host=f"evil.test:{urlsplit(url).port}").status == 403
    link = get(url).headers["Location"]
    seat = find_seat_link(link).seat
    assert link.endswith(f"&invite=http%3A%2F%2Ffriend.test%2F{seat.room}")
    assert get(url).headers["Location"] == link.partition("#")[0]
    assert get(link).headers.get_content_type() == "text/html"

    for options in ({"origin": "http://evil.test"}, {"origin": None}, {"path": "/solo"}):
        with pytest.raises(InvalidStatus, match=r"40[34]"):
            await as_page(ana, **options)
    tabs = [await as_page(ana) for _ in range(MOST_SOCKETS)]
    with pytest.raises(ConnectionClosed, match="Too many tabs"):
        await as_page(ana)
    await tabs[0].send("chat", text="x" * MOST_REQUEST_BYTES)
    with pytest.raises(ConnectionClosed, match="1009"):
        await tabs[0].receive()

    background = BackgroundServer(tmp_path / "ana")
    first = background.running()
    friend = {"Host": "friend.test", "Origin": "http://friend.test"}
    assert get(f"http://127.0.0.1:{first.port}/", "OPTIONS", **friend).status == 200
    kill(psutil.Process(first.pid))
    with pytest.raises(ConnectionClosed, match="1013"):
        await tabs[1].receive()
    await until(lambda: (running := background.running()) and running.pid != first.pid, "a new server")
    await (await as_page(ana)).sit("join", room=seat.room, token=seat.token)

    output = ana.interrupt()
    assert all(words in output for words in (f"http://friend.test/{seat.room}", "Keep this command running"))
    assert "DUELSEAT" not in output + url
    again = started(
        BrowserCommand(tmp_path / "ana", "resume", BROWSER="false", DISPLAY="", WAYLAND_DISPLAY="")
    )
    assert again.expect(r"No browser could be opened.*\n  (\S+)")[1] == link


@pytest.mark.long
async def test_a_rematch_that_the_page_began_is_resumed_and_verified_here(
    server, started, as_page, finished, tmp_path
):
    nginx = started(Nginx(tmp_path / "nginx", server))
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana:
        invite = f"{nginx.link}/{ana.ticket.room}"
        ben = started(BrowserCommand(tmp_path / "ben", "join", invite, "--ca-file", nginx.ca))
        seat = find_seat_link(get(await ben.opened()).headers["Location"]).seat
        page = await (await as_page(ben)).sit("join", room=seat.room, token=seat.token)
        await page.ask("resign")
        await ana.offer("rematch")
        room = (await page.ask("offer", what="rematch"))["rematch"]

    entropy = secrets.token_hex(32)
    entry = {"room": room, "token": seat.token, "pledge": pledge_of(entropy)}
    await (await as_page(ben)).sit("join", **entry)
    assert f"resume {room} --browser" in ben.interrupt()
    # Only the page can finish that deal, so it must be served again.
    ben = started(BrowserCommand(tmp_path / "ben", "resume"))
    await ben.opened()
    async with Session(ana.ticket.to_rematch(room)) as ana:
        page = await (await as_page(ben)).sit("join", **entry)
        await page.ask("reveal", entropy=entropy)
        await until(lambda: ana.state["view"], "the deal")
        playing = asyncio.create_task(play_out(ana))
        while not page.state["prompt"]:
            await page.expect("state")
        await page.act()
        ben.interrupt()
        output = await asyncio.to_thread(finished, "ben", "resume", lines=["1"] * 40)
        await playing
    assert f"room {room}. You are" in output
    assert "Verified: a fair deal and legal moves. What you saw and sent elsewhere" in output


async def test_the_pages_reveal_waits_until_the_seat_file_has_its_pledges(
    server, started, as_page, dial, tmp_path
):
    """Otherwise a later `duelhall resume` could be made to reveal for other pledges."""
    ana = started(BrowserCommand(tmp_path / "ana", "host", "dream-duel", "--server", server.address))
    seat = find_seat_link(get(await ana.opened()).headers["Location"]).seat
    page = await (await as_page(ana)).sit("join", room=seat.room, token=seat.token)
    (file,) = tmp_path.glob("ana/seats/*.json")
    file.unlink()
    file.mkdir()
    ben = await (await dial(server)).sit("join", room=seat.room)
    await page.reach(ben.state["version"])

    assert (await page.ask("reveal", entropy=seat.entropy)).get("code") == "unavailable"
    assert (await ben.ask("peek", room=seat.room))["status"] == "waiting"
    ana.expect("The deal waits until your seat is saved")
    file.rmdir()
    assert (await page.ask("reveal", entropy=seat.entropy))["status"] == "playing"
    assert read_ticket(file).pledges == ben.state["pledges"]


@pytest.mark.parametrize(
    ("peer", "is_given"),
    [
        (f"01 0:0 0:0 0 {os.getuid()}", True),
        (f"01 0:0 0:0 0 {os.getuid() + 1}", False),
        ("06 0:0 0:0 0 0", False),
        (None, False),
    ],
    ids=["own", "another user's", "closed", "missed"],
)
def test_the_seat_goes_only_to_a_connection_that_is_listed_as_this_users(
    monkeypatch, tmp_path, peer, is_given
):
    rows = ["sl local_address rem_address", f"0: 0100007F:5000 00000000:0000 0A 0:0 0:0 0 {os.getuid()}"]
    (tmp_path / "tcp").write_text("\n".join(rows + [f"1: 0100007F:A000 0100007F:5000 {peer}"] * bool(peer)))
    monkeypatch.setattr(opening, "_SOCKET_TABLES", tmp_path)
    monkeypatch.setattr(opening.wsl, "networking_mode", lambda: None)
    link = opening.OneTimeLink("http://page/#seat=")
    assert ("#" in link.target_for(0xA000, 0x5000), link.is_used) == (is_given, is_given)


@pytest.mark.long
async def test_practice_that_the_page_began_is_saved_and_resumed_here(started, as_page, finished, tmp_path):
    ana = started(BrowserCommand(tmp_path / "ana", "solo", "seven-wonders-duel", "--rival", "easy"))
    seat = find_seat_link(get(await ana.opened()).headers["Location"]).seat
    page = await (await as_page(ana)).sit("join", room=seat.room, token=seat.token)
    await own_turn(page)
    await page.ask("resign")
    (mover,) = (await page.ask("replay"))["steps"][0]["waiting_for"]
    practice = await practise(await as_page(ana), page, 0, mover, pledge=pledge_of(secrets.token_hex(32)))
    await practice.act()
    rematch = (await page.ask("offer", what="rematch"))["rematch"]

    output = ana.interrupt()
    assert all(f"resume {room} --browser" in output for room in (practice.room, rematch))
    ending = finished("ana", "resume", practice.room, "--plain", lines=["continue", "resign", "yes"])
    assert "Not verified. This was practice from a position" in ending


@pytest.mark.long
def test_what_cannot_go_with_browser_is_refused_before_anything_starts(finished, tmp_path):
    assert "cannot go with --browser" in finished("ana", "--plain", "solo", "--browser", code=1)
    assert "--on-turn is for" in finished("ana", "host", "--browser", "--on-turn", "true", code=1)
    assert not (tmp_path / "ana").exists()
