"""What RFC 9110, RFC 9112 and RFC 6455 ask of a server."""

import asyncio
import ssl

import pytest
from websockets.frames import Close, Frame, Opcode

from tests.gateway.test_websocket import UPGRADE, answer_to, frame


def request(method, target="/", *headers):
    return "\r\n".join([f"{method} {target} HTTP/1.1", "Host: x", *headers, "", ""]).encode()


async def response_to(server, sent):
    head, _, body = (await answer_to(server, sent)).partition(b"\r\n\r\n")
    assert head, "no answer"
    status, *lines = head.decode().split("\r\n")
    return int(status.split()[1]), dict(line.split(": ", 1) for line in lines), body


@pytest.mark.parametrize(
    ("target", "caching"), [("/healthz", "no-store"), ("/readyz", "no-store"), ("/", "no-cache")]
)
async def test_head_gets_the_headers_of_get_and_no_body(server, target, caching):
    status, headers, body = await response_to(server, request("GET", target))
    head_status, head_headers, nothing = await response_to(server, request("HEAD", target))
    assert (head_status, nothing, int(head_headers["Content-Length"])) == (status, b"", len(body))
    assert (head_headers.keys(), headers["Cache-Control"]) == (headers.keys(), caching)


@pytest.mark.parametrize(
    "headers",
    [
        # As a proxy leaves a WebSocket's request if it does not pass on Upgrade, or Connection.
        ("Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==", "Connection: close"),
        ("Upgrade: websocket", "Connection: close"),
    ],
)
async def test_426_names_the_protocol_to_upgrade_to(server, headers):
    status, headers, _ = await response_to(server, request("GET", "/", *headers))
    assert (status, headers["Upgrade"], headers["Connection"]) == (426, "websocket", "Upgrade, close")


async def test_an_offer_of_another_protocol_is_ignored(server):
    status, headers, _ = await response_to(server, request("GET", "/", "Upgrade: h2c", "Connection: Upgrade"))
    assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")


async def test_a_client_of_another_websocket_version_is_told_ours(server):
    status, headers, _ = await response_to(server, UPGRADE.replace(b"13", b"8"))
    assert (status, headers["Sec-WebSocket-Version"]) == (400, "13")


@pytest.mark.parametrize(("method", "expected"), [("OPTIONS", 200), ("DELETE", 405)])
@pytest.mark.parametrize("target", ["/healthz", "/"])
async def test_the_methods_are_listed(server, method, target, expected):
    status, headers, _ = await response_to(server, request(method, target))
    assert (status, headers["Allow"]) == (expected, "GET, HEAD, OPTIONS")


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (request("GET", "http://x/healthz?a=b"), 200),
        (b"\r\n" + request("GET", "/healthz"), 200),
        (request("GET", "/readyz") + b"\r\n", 200),
        (request("GET", "/readyz") * 2, 200),
        (request("BREW", "/healthz"), 501),
        (request("POST", "/", "Content-Length: 2") + b"hi", 400),
        (request("GET", "/", "no colon"), 400),
        (b"hello\r\n", 400),
        (b"hello\n", 400),
        (UPGRADE.replace(b"Host: x\r\n", b"") + frame(None, Opcode.CLOSE), 400),
        (UPGRADE.replace(b"Host: x\r\n", b"Host: x\r\nHost: y\r\n") + frame(None, Opcode.CLOSE), 400),
    ],
    ids=lambda value: None if isinstance(value, int) else "request",
)
async def test_every_request_is_answered(server, sent, expected):
    assert (await response_to(server, sent))[0] == expected


async def test_a_request_may_come_a_byte_at_a_time(server):
    reader, writer = await asyncio.open_connection(*server.address.split(":"))
    for byte in b"\r\n" + UPGRADE + frame({"type": "ping"}):
        writer.write(bytes([byte]))
        await asyncio.sleep(0.001)
    assert (await reader.readuntil(b'"pong"')).startswith(b"HTTP/1.1 101")
    writer.close()


async def test_a_tls_client_learns_at_once_that_the_port_is_plain(server):
    with pytest.raises(ssl.SSLError, match=r"WRONG_VERSION_NUMBER|RECORD_LAYER_FAILURE"):
        await asyncio.open_connection(*server.address.split(":"), ssl=ssl.create_default_context())


async def test_a_close_in_the_middle_of_a_message_is_a_normal_close(server, dial):
    wire = await dial(server)
    frames = [Frame(Opcode.TEXT, b'{"type":', fin=False), Frame(Opcode.CLOSE, Close(1000, "").serialize())]
    wire.socket.transport.write(b"".join(each.serialize(mask=True) for each in frames))
    await wire.socket.wait_closed()
    assert wire.socket.close_code == 1000


async def test_nothing_is_carried_out_after_text_that_is_not_utf8(server, duel):
    ana, ben = await duel(server)
    await ben.see_connected(True, True)
    bad = Frame(Opcode.TEXT, b"\xff").serialize(mask=True)
    ana.socket.transport.write(bad + frame({"type": "resign"}) + frame(None, Opcode.CLOSE))
    await ben.see_connected(False, True)
    assert (await ben.ask("peek", room=ben.room))["outcome"] is None
