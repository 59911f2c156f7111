"""A slow reader gets the whole of a file, and one that never reads is not waited for without end."""

import asyncio
import socket

import pytest

from duelhall_server.gateway import downloads, http_socket
from tests.gateway.test_http import request
from tests.support.certificates import Certificates
from tests.support.pages import serve_page_from
from tests.support.processes import until

# More than the system's buffers and --max-queued-bytes together.
LARGE = bytes(range(256)) * 32768


@pytest.fixture(params=["plain", "tls"])
async def start_download(request, limited, tmp_path, monkeypatch):
    serve_page_from(tmp_path, monkeypatch, {"assets/large.js": LARGE})
    files = Certificates(tmp_path) if request.param == "tls" else None
    server = await limited(**({"tls_cert": files.cert, "tls_key": files.key} if files else {}))
    writers = []

    async def start(address="192.0.2.1"):
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
        narrow.connect(("127.0.0.1", int(server.address.split(":")[1])))
        tls = {"ssl": files.trust, "server_hostname": "127.0.0.1"} if files else {}
        reader, writer = await asyncio.open_connection(sock=narrow, **tls)
        writers.append(writer)
        writer.write(asking_from(address))
        await reader.readuntil(b"\r\n\r\n")
        return reader

    yield start
    for writer in writers:
        writer.transport.abort()


def asking_from(address):
    return request("GET", "/assets/large.js", f"X-Forwarded-For: {address}")


async def is_whole(reader):
    try:
        return await reader.read() == LARGE
    except OSError:
        return False


async def test_a_download_outlasts_the_time_for_closing(start_download, monkeypatch):
    monkeypatch.setattr(http_socket, "CLOSE_SECONDS", 0)
    slow = await start_download()
    assert await is_whole(await start_download())
    assert await is_whole(slow)


async def test_a_reader_that_never_reads_is_cut_off(start_download, monkeypatch):
    ended, wait = [], http_socket.HttpSocket.wait_for_download

    async def note_the_end(self):
        ended.append(await wait(self))

    monkeypatch.setattr(http_socket, "DOWNLOAD_SECONDS", 0.05)
    monkeypatch.setattr(http_socket.HttpSocket, "wait_for_download", note_the_end)
    absent = await start_download()
    await until(lambda: ended)
    assert not await is_whole(absent)


async def test_with_too_many_the_busiest_address_loses_its_oldest(start_download, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_DOWNLOADS", 3)
    readers = [await start_download(f"192.0.2.{last}") for last in (1, 2, 2, 3)]
    assert [await is_whole(reader) for reader in readers] == [True, False, True, True]
