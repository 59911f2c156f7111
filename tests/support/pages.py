"""Made-up builds of the browser client, and a plain way to fetch a real one."""

import gzip
import re
import urllib.request
from functools import partial
from urllib.parse import urljoin

from duelhall_server import service
from duelhall_server.gateway.page import Page
from scripts import page as builder

INDEX = b"<!DOCTYPE html>"


def write_page(folder, assets):
    builder.write({"index.html": INDEX} | assets, "made up", folder)


def serve_page_from(tmp_path, monkeypatch, assets):
    """For the servers in this process. Return the folder."""
    folder = tmp_path / "web"
    write_page(folder, assets)
    monkeypatch.setattr(service, "Page", partial(Page, folder=folder))
    return folder


def fetch_page(url, trust=None):
    """The page's HTML, once each file that it names has been fetched as a browser would."""
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
    )

    def fetch(address):
        with opener.open(urllib.request.Request(address, headers={"Accept-Encoding": "gzip"})) as response:
            body = response.read()
            return response, gzip.decompress(body) if response.headers["Content-Encoding"] else body

    response, page = fetch(url)
    links = re.findall(r'(?:href|src)="([^"]+)"', page.decode())
    assert any(link.endswith(".js") for link in links)
    for link in links:
        assert "html" not in fetch(urljoin(response.url, link))[0].headers["Content-Type"]
    return page.decode()
