"""What a browser is answered."""

import gzip
import re
from urllib.parse import urljoin

import pytest
from websockets.asyncio.server import serve

from duelhall_server.gateway.page import Page
from scripts import page as builder
from tests.gateway.test_http import request, response_to
from tests.support.pages import INDEX, serve_page_from, write_page


async def get(server, target, *headers):
    return await response_to(server, request("GET", target, *headers))


async def test_every_link_gets_the_same_page_whether_or_not_its_room_exists(server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    _, expected, page = await get(server, "/")
    assert b'data-front="rooms"' in page
    endings = (ana.room, ana.room.lower(), f"{ana.room}/", f"{ana.room}?fbclid=a.js", f"{ana.room}.")
    for ending in ("", *endings, "ZZZZ-ZZZZ", "K7QF.2M9", "%E2%80%93", "index.html"):
        for target in (f"/{ending}", f"/duel/{ending}"):
            status, headers, body = await get(server, target)
            assert (status, headers | {"Date": ""}, body) == (200, expected | {"Date": ""}, page), target
    await (await dial(server)).sit("join", room=ana.room)


async def test_the_files_are_found_from_any_address_of_the_page(server):
    _, headers, page = await get(server, "/")
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-cache", "no-referrer")
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    types = set()
    for link in re.findall(r'(?:href|src)="([^"]+)"', page.decode()):
        for address in ("/", "/K7QF-2M9X/", "/duel/K7QF-2M9X"):
            status, headers, body = await get(server, urljoin(address, link))
            assert (status, body) == (200, (builder.BUILT / link).read_bytes())
        assert "immutable" in headers["Cache-Control"]
        assert headers["X-Content-Type-Options"] == "nosniff"
        types.add(headers["Content-Type"].partition(";")[0])
    assert types == {"text/javascript", "text/css", "text/plain", "image/svg+xml"}


async def test_the_service_worker_is_beside_the_page_and_is_never_kept_unchecked(server):
    for target in ("/worker.js", "/duel/worker.js"):
        status, headers, body = await get(server, target)
        assert (status, headers["Cache-Control"]) == (200, "no-cache")
        assert body == (builder.BUILT / "worker.js").read_bytes()


@pytest.mark.parametrize(
    ("target", "status", "kind"),
    [
        ("/favicon.ico", 200, "image/svg+xml"),
        ("/robots.txt", 200, "text/plain"),
        ("/assets/main-0000000000.js", 404, "text/plain"),
        ("/assets/../manifest.json", 404, "text/plain"),
        ("/assets/..%2f..%2fsettings.py", 404, "text/plain"),
        ("/apple-touch-icon.png", 404, "text/plain"),
        ("/.well-known/acme-challenge/abc", 404, "text/plain"),
        ("/duel/readyz", 200, "text/plain"),
    ],
)
async def test_what_is_not_the_page(server, target, status, kind):
    answer, headers, _ = await get(server, target)
    assert (answer, headers["Content-Type"].partition(";")[0]) == (status, kind)
    assert headers["Cache-Control"] in ("no-store", "no-cache")


async def test_gzip_goes_only_to_a_client_that_accepts_it(server):
    _, _, plain = await get(server, "/")
    for accepted in ("gzip", "br, GZIP ; q=0.5", "*", "x-gzip", "br\r\nAccept-Encoding: gzip;q=0.001"):
        _, headers, body = await get(server, "/", f"Accept-Encoding: {accepted}")
        assert (headers["Content-Encoding"], headers["Vary"]) == ("gzip", "Accept-Encoding")
        assert (gzip.decompress(body), int(headers["Content-Length"])) == (plain, len(body))
    for accepted in ("", "identity", "gzip;q=0", "*, gzip; Q=0.000", "*;q=0", "notgzip"):
        _, headers, body = await get(server, "/", f"Accept-Encoding: {accepted}")
        assert ("Content-Encoding" in headers, body) == (False, plain), accepted


async def test_a_file_that_the_browser_has_is_not_sent_again(server):
    tag = (await get(server, "/"))[1]["ETag"]
    for held in (tag, f'"other", {tag.removeprefix("W/")}', "*"):
        status, headers, body = await get(server, "/", f"If-None-Match: {held}")
        assert (status, headers["ETag"], headers["Cache-Control"], body) == (304, tag, "no-cache", b"")
    assert (await get(server, "/", 'If-None-Match: W/"other"'))[0] == 200


async def test_a_server_keeps_its_own_page_when_the_installation_changes(limited, tmp_path, monkeypatch):
    folder = serve_page_from(tmp_path, monkeypatch, {"assets/old.js": b"old"})
    old = await limited()
    write_page(folder, {"assets/new.js": b"new"})
    new = await limited()
    statuses = [(await get(each, f"/assets/{name}.js"))[0] for each in (old, new) for name in ("old", "new")]
    assert statuses == [200, 404, 404, 200]


async def test_half_a_page_is_not_served_and_a_whole_one_needs_no_restart(
    limited, dial, tmp_path, monkeypatch, caplog
):
    folder = serve_page_from(tmp_path, monkeypatch, {"assets/main.js": b"whole"})
    (folder / "assets/main.js").write_bytes(b"who")
    server = await limited()
    status, _, body = await get(server, "/K7QF-2M9X")
    assert status == 503
    assert re.search(rb"duelhall join.*files are missing or changed.*install Duelhall again", body, re.DOTALL)
    assert "has no browser client" in caplog.text
    await (await dial(server)).sit("create", game="dream-duel")
    write_page(folder, {})
    assert (await get(server, "/"))[::2] == (200, INDEX)


async def test_the_librarys_own_server_can_serve_a_page_that_only_asks_for_a_code():
    page = Page(opens_rooms=False)
    async with serve(None, "127.0.0.1", 0, process_request=lambda _, asked: page.answer(asked)) as relay:
        relay.address = f"127.0.0.1:{relay.sockets[0].getsockname()[1]}"
        assert b'data-front="code"' in (await get(relay, "/"))[2]
        assert (await response_to(relay, request("HEAD")))[::2] == (200, b"")
