"""The invite's link in plain text, and a seat that moves between terminals as a link."""

import re
import socket

import pytest

from duelhall_client.cli.hosting.browser_access import why_no_page
from duelhall_client.library import Ticket
from duelhall_protocol.seat_links import find_seat_link
from tests.support.browsers import LAN_NAME
from tests.support.proxies import Nginx
from tests.support.qr import scan

MOVES = ["1"] * 40


@pytest.mark.long
def test_a_seat_goes_to_another_computer_and_back_by_link_and_both_verify(server, run, finished, tmp_path):
    desktop = run("desktop", "host", "dream-duel", "--name", "Ana", "--server", server.address)
    link = desktop.expect(r"Send this link to your friend.*\n  (http://\S+)")[1]
    desktop.expect('Type "qr"')
    assert "█" not in desktop.output
    desktop.type("qr")
    assert scan(desktop.expect(r"(?s)█.*█\n(?=If your)")[0]) == link
    ben = run("ben", "join", link, "--name", "Ben")
    ben.type(*MOVES)

    desktop.type("1", "1", "seat")
    seat_link = desktop.expect(r"(\S+#seat=\w+)&sealed=no\n")[1]
    secret = seat_link[-60:]
    desktop.type(f"say {seat_link}", seat_link)
    desktop.expect("Not sent. That line has a private seat code")
    desktop.expect("Not played. That is a private seat link")
    laptop = finished("laptop", "join", "-", lines=[f"{seat_link}&sealed=no", "1", "1"])
    assert ("You are Ana" in laptop, "could see your cards" in laptop) == (True, False)
    desktop.expect("To take it back here: duelhall resume")
    assert desktop.end() == 1

    exported = finished("laptop", "seat", "export", "--qr")
    assert re.search(r"\S+#seat=\S+", exported)[0] == scan(exported) == f"{seat_link}&sealed=no"
    code = seat_link.partition("#seat=")[2]
    imported = finished("desktop", "seat", "import", code)
    assert "shell's history" in imported
    for home in ("desktop", "laptop"):
        assert "Verified: a fair deal" in finished(home, "resume", lines=MOVES)
    assert len(list(tmp_path.glob("desktop/seats/*.json"))) == 1

    refused = [
        finished("other", "seat", "import", code, code=1),
        finished("other", "join", seat_link[:-1], code=1),
        finished("other", "verify", seat_link, code=1),
    ]
    for output, words in zip(
        refused, ("needs its server's address", "cut short", "not an invite"), strict=True
    ):
        assert words in output
    assert desktop.output.count(secret) == 1
    for text in (laptop, imported, ben.output, server.log, *refused):
        assert secret[:40] not in text
    assert find_seat_link(seat_link).seat.token not in server.log


async def test_a_link_is_offered_only_where_a_browser_would_get_in(server, started, tmp_path, monkeypatch):
    def ticket(address, **options):
        return Ticket.to_create(address, "dream-duel", name="Ana", **options)

    nginx = started(Nginx(tmp_path / "nginx", server))
    assert await why_no_page(ticket(nginx.url, ca_file=nginx.ca)) == ""
    assert "did not answer" in await why_no_page(ticket(nginx.url))

    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: look_up("127.0.0.1", *rest, **more))
    assert await why_no_page(ticket(f"{LAN_NAME}:{server.port}")) == ""
    why = await why_no_page(ticket(f"unknown.local:{server.port}"))
    assert f"--allow-origin http://unknown.local:{server.port}" in why
