"""When our client asks for compression, and that it plays with it."""

from random import Random

import pytest

from duelhall_client.library import DuelhallError
from duelhall_client.library.compression import extensions_for
from duelhall_client.library.dialling import dial
from duelhall_protocol.invites import Address
from duelhall_server.gateway import websocket
from duelhall_server.live.sending.deflate import MaskedMessage
from tests.support.sealed import play_out, sealed_pair


@pytest.mark.parametrize(
    ("host", "is_unix_socket", "setting", "asks"),
    [
        ("192.168.1.20", False, "", True),
        ("cards.example.org", False, "", True),
        ("cards.example.org", False, "off", False),
        ("cards.example.org", True, "", False),
        ("localhost", False, "", False),
        ("::1", False, "", False),
        ("127.0.0.1", False, " ON ", True),
    ],
)
def test_it_asks_beyond_this_machine_unless_told_otherwise(monkeypatch, host, is_unix_socket, setting, asks):
    monkeypatch.setenv("DUELHALL_COMPRESSION", setting)
    assert bool(extensions_for(Address(host, 8765), is_unix_socket=is_unix_socket)) == asks


async def test_a_bad_setting_is_named(monkeypatch, server):
    monkeypatch.setenv("DUELHALL_COMPRESSION", "yes")
    with pytest.raises(DuelhallError, match="DUELHALL_COMPRESSION must be"):
        await dial(Address("127.0.0.1", server.port), unix_socket=None, ca_file=None)


@pytest.mark.long
@pytest.mark.parametrize("servers_setting", ["on", "off"])
async def test_it_plays_a_sealed_match_and_compresses_no_request(
    monkeypatch, redis, serve_here, servers_setting
):
    monkeypatch.setenv("DUELHALL_COMPRESSION", "on")
    sent, deflate = [], MaskedMessage.deflate
    monkeypatch.setattr(MaskedMessage, "deflate", lambda *given: sent.append(1) or deflate(*given))
    monkeypatch.delattr(websocket, "inflate")
    server = await serve_here(redis.url, compression=servers_setting)
    async with sealed_pair(server.address) as sessions:
        await play_out(Random(0), *sessions)
        assert all(session.state["outcome"] for session in sessions)
    assert bool(sent) == (servers_setting == "on")
