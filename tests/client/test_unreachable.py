"""Each failure to connect names its cause. Every name here is resolved by a stand-in, to loopback."""

import asyncio
import errno
import os
import socket
import ssl
from contextlib import suppress
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
import trustme

from duelhall_client.library import Spectator, Unreachable, dialling, list_rooms
from tests.support import proxies
from tests.support.certificates import Certificates
from tests.support.processes import free_port, until
from tests.support.proxies import Caddy, Nginx

TUNNEL = "a-b.trycloudflare.com"


@pytest.fixture(autouse=True)
def names(monkeypatch):
    known = {name: ["127.0.0.1"] for name in ("127.0.0.1", "duel.test", "other.test", TUNNEL)}

    def look_up(host, port, family=0, type=0, proto=0, flags=0):
        # The real function begins so, and raises `UnicodeError` for a name with an empty or a long part.
        host.encode("idna")
        found = known.get(host, socket.EAI_NONAME)
        if isinstance(found, int):
            raise socket.gaierror(found, "from the stand-in")
        return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (each, port)) for each in found]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)
    return known


@pytest.fixture
async def answering():
    """Starts a server that gives everyone these bytes and hangs up, or with None, says nothing."""
    servers = []

    async def start(answer, tls=None):
        heard = []

        async def accept(reader, writer):
            with suppress(OSError, asyncio.CancelledError):
                heard.append(await reader.read(4096))
                writer.write((answer(heard[-1]) if callable(answer) else answer) or b"")
                if answer is None:
                    await reader.read()
            writer.close()

        servers.append(await asyncio.start_server(accept, "127.0.0.1", 0, ssl=tls))
        port = servers[-1].sockets[0].getsockname()[1]
        return SimpleNamespace(port=port, address=f"127.0.0.1:{port}", heard=heard)

    yield start
    for server in servers:
        server.close()


def page(status, body="", *headers, version="1.1"):
    lines = [f"HTTP/{version} {status} Some Reason", f"Content-Length: {len(body)}", *headers, "", body]
    return "\r\n".join(lines).encode()


def tls_for(authority, name, **options):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(name, **options).configure_cert(context)
    return context


async def failure(address, **options):
    with pytest.raises(Unreachable) as raised:
        await list_rooms(address, **options)
    return str(raised.value)


async def assert_cause(address, *words, **options):
    message = await failure(address, **options)
    assert all(each in message for each in words), message
    assert "their firewall" not in message
    assert message.replace("\n", "").isprintable()
    return message


async def test_https_before_a_plain_server(server):
    await assert_cause(f"https://{server.address}", "does not speak TLS", f"as {server.address}")


async def test_https_before_a_plain_server_that_hangs_up_as_release_0_1_does(answering):
    plain = await answering(lambda request: page(200, "ok") if request.startswith(b"GET /healthz") else b"")
    await assert_cause(f"https://{plain.address}", "does not speak TLS")


async def test_a_plain_address_for_a_tls_server(answering):
    secure = await answering(b"", tls_for(trustme.CA(), "127.0.0.1"))
    await assert_cause(secure.address, "speaks only TLS", f"as wss://{secure.address}")


@pytest.mark.parametrize("kind", [Nginx, Caddy])
async def test_a_plain_address_for_a_tls_proxy(server, started, tmp_path, kind):
    proxy = started(kind(tmp_path / "proxy", server))
    await assert_cause(proxy.url.replace("wss:", "ws:"), "speaks only TLS", f"as {proxy.url}")


async def test_a_proxy_that_drops_upgrade(server, started, tmp_path, monkeypatch):
    site = (proxies.DEPLOY / "nginx.conf").read_text().replace("proxy_set_header Upgrade", "# ")
    (tmp_path / "nginx.conf").write_text(site)
    monkeypatch.setattr(proxies, "DEPLOY", tmp_path)
    proxy = started(Nginx(tmp_path / "proxy", server))
    await assert_cause(proxy.url, "does not pass WebSockets on", "Upgrade", ca_file=proxy.ca)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (page(200, "<html>Welcome</html>"), ["a web server that is not Duelhall", "sign in"]),
        (page(404, "<html>", version="1.0"), ["HTTP 404", "not Duelhall"]),
        (page(511, "<html>"), ["wants you to sign in"]),
        (page(302, "", "Location: http://portal.test/a?b", version="1.0"), ["portal.test", "sign in"]),
        (page(302, "", "Location: http://[\x9b"), ["redirects to an address that cannot be used"]),
        (page(302, "", "Location: /"), ["redirects"]),
        (page(403, "<html>"), ["HTTP 403", "refuses you"]),
        (page(502, "<html>"), ["the server behind its proxy or tunnel is down"]),
        (page(503, "The server is full\x1b[2J"), ["The server is full", "Wait a moment"]),
        (b"SSH-2.0-OpenSSH_9.2\r\n", ["another program", "SSH-2.0"]),
        (b"\x00\x1b[2J\xff", ["another program"]),
        (b"", ["closed the connection without an answer"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
async def test_what_answers_in_place_of_duelhall(answering, answer, words):
    await assert_cause((await answering(answer)).address, *words)


async def test_a_server_that_takes_the_connection_and_says_nothing(answering, monkeypatch):
    monkeypatch.setattr(dialling, "_OPEN_SECONDS", 0.5)
    await assert_cause((await answering(None)).address, "took the connection, and then said nothing")


@pytest.mark.parametrize("scheme", ["ws", "http"])
async def test_a_redirect_is_followed_on_the_same_host_and_never_to_another(server, answering, scheme):
    other = await answering(b"")
    moved = await answering(page(301, "", f"Location: {scheme}://other.test:{other.port}/"))
    await assert_cause(f"duel.test:{moved.port}", f"redirects to other.test:{other.port}")
    assert not other.heard
    moved = await answering(page(308, "", f"Location: {scheme}://duel.test:{server.port}/"))
    assert (await list_rooms(f"duel.test:{moved.port}"))["type"] == "rooms"


async def test_a_redirect_never_drops_tls(answering, tmp_path):
    authority, plain = trustme.CA(), await answering(b"")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    moved = await answering(
        page(301, "", f"Location: ws://{plain.address}/"), tls_for(authority, "127.0.0.1")
    )
    await assert_cause(f"wss://{moved.address}", "redirects", ca_file=tmp_path / "ca.pem")
    assert not plain.heard


async def test_names_that_do_not_resolve(names):
    await assert_cause("duel.tset", "no such host name", "spelling")
    await assert_cause("anas-laptop", "no such host name", "IP address")
    await assert_cause("wss://gone.trycloudflare.com", "the tunnel has ended", "duelhall resume")
    names["duel.test"] = socket.EAI_AGAIN
    await assert_cause("duel.test", "could not be looked up", "online")


async def test_a_player_in_a_match_is_told_that_the_tunnel_is_gone(server, duel, relay_to, names):
    ana, _ = await duel(server)
    relay = await relay_to(server)
    async with Spectator(f"{TUNNEL}:{relay.port}/{ana.room}") as room:
        del names[TUNNEL]
        relay.cut()
        await until(lambda: "you may need a new invite" in (room.trouble or ""), timeout=20)


async def test_a_tunnel_that_is_not_connected(answering):
    await assert_cause(f"{TUNNEL}:{(await answering(page(530, '<html>'))).port}", "the tunnel has ended")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("other.test", {}, "Use the name"),
        ("duel.test", {"not_after": datetime(2020, 1, 1, tzinfo=UTC)}, "date"),
    ],
)
async def test_a_certificate_that_no_authority_could_mend(answering, tmp_path, name, options, words):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    secure = await answering(b"", tls_for(authority, name, **options))
    message = await assert_cause(f"wss://duel.test:{secure.port}", words, ca_file=tmp_path / "ca.pem")
    assert "--ca-file" not in message


@pytest.mark.parametrize("has_ca_file", [False, True])
async def test_a_python_with_no_root_certificates_uses_the_systems(
    server, relay_to, tmp_path, monkeypatch, has_ca_file
):
    """As python.org's build for macOS. A file that only truststore looks at stands for the Keychain."""
    public = trustme.CA()
    public.cert_pem.write_to_path(tmp_path / "system.pem")
    monkeypatch.setattr(ssl.SSLContext, "set_default_verify_paths", lambda _: None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: SimpleNamespace(cafile=None, capath=None))
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [tmp_path / "system.pem"])
    relay = await relay_to(server, tls_for(public, "duel.test"))
    ca_file = Certificates(tmp_path).ca if has_ca_file else None
    assert (await list_rooms(f"wss://duel.test:{relay.port}", ca_file=ca_file))["type"] == "rooms"


def on_windows(kind, winerror):
    """As its overlapped connect raises it: errno is 22, and the text is in the system's language."""
    error = kind(errno.EINVAL, "Der Remotecomputer hat etwas gesagt")
    error.winerror = winerror
    return error


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (on_windows(ConnectionRefusedError, 1225), "(connection refused)"),
        (on_windows(OSError, 1231), "(no route to that network)"),
        (on_windows(OSError, 121), "(no answer)"),
        (on_windows(OSError, 1234), "(Der Remotecomputer hat etwas gesagt)"),
        (OSError(errno.ENETUNREACH, ""), "this computer is online"),
        (OSError(errno.EPERM, ""), "on this computer forbids"),
        (TimeoutError(), "their firewall"),
    ],
)
@pytest.mark.parametrize("addresses", [1, 2])
async def test_the_systems_reason_is_given(names, monkeypatch, error, words, addresses):
    async def fail(*_):
        raise error

    names["duel.test"] *= addresses
    monkeypatch.setattr(asyncio.get_running_loop(), "sock_connect", fail)
    assert words in await failure("duel.test")


async def test_a_names_second_address_is_tried_while_its_first_hangs(server, names, monkeypatch):
    loop = asyncio.get_running_loop()
    connect = loop.sock_connect

    async def hang_on_the_first(connection, target):
        await (asyncio.Event().wait() if target[0] == "127.0.0.2" else connect(connection, target))

    names["duel.test"] = ["127.0.0.2", "127.0.0.1"]
    monkeypatch.setattr(loop, "sock_connect", hang_on_the_first)
    assert (await list_rooms(f"duel.test:{server.port}"))["type"] == "rooms"


@pytest.mark.parametrize(
    ("setting", "answer", "words"),
    [
        ("http://ana:secret@127.0.0.1:{closed}", b"", "connection refused"),
        ("http://ana:secret@nowhere.test:1", b"", "cannot be found"),
        ("http://ana:secret@127.0.0.1:port", b"", "cannot be read"),
        ("ftp://ana:secret@127.0.0.1", b"", "cannot be read"),
        ("http://ana:secret@proxy..test:1", b"", "cannot be read"),
        ("socks5://127.0.0.1:{closed}", b"", "python-socks"),
        ("127.0.0.1:{port}", page(407), "wants a password"),
        ("http://127.0.0.1:{port}", page(403), "refuses it"),
        ("http://127.0.0.1:{port}", page(503), "cannot reach it"),
        ("http://127.0.0.1:{port}", b"SSH-2.0\r\n", "does not answer as a proxy"),
    ],
)
async def test_a_proxy_in_the_environment_is_named_without_its_password(
    answering, monkeypatch, setting, answer, words
):
    monkeypatch.setenv("HTTPS_PROXY", setting.format(closed=free_port(), port=(await answering(answer)).port))
    assert "secret" not in await assert_cause("wss://duel.test", "in HTTPS_PROXY", words)


async def test_a_proxy_that_works_is_used(server, relay_to, tmp_path, monkeypatch):
    authority, asked = trustme.CA(), []
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    secure = await relay_to(server, tls_for(authority, "behind.test"))

    async def pump(reader, writer):
        with suppress(OSError):
            while chunk := await reader.read(4096):
                writer.write(chunk)
        writer.close()

    async def open_the_way(reader, writer):
        asked.append(await reader.readuntil(b"\r\n\r\n"))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", secure.port)
        writer.write(page(200))
        with suppress(asyncio.CancelledError):
            await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    async with await asyncio.start_server(open_the_way, "127.0.0.1", 0) as proxy:
        monkeypatch.setenv("https_proxy", f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        assert (await list_rooms("wss://behind.test", ca_file=tmp_path / "ca.pem"))["type"] == "rooms"
        await assert_cause("wss://behind.test", "its certificate is not trusted")
    assert asked[0].startswith(b"CONNECT behind.test:443 ")
