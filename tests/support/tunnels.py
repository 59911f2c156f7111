"""The stand-in for `cloudflared` as a program on PATH, and a way for a browser to reach its tunnel."""

import asyncio
import os
import ssl
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.support.certificates import Certificates


def path_with_cloudflared(folder):
    program = folder / "bin" / "cloudflared"
    program.parent.mkdir(exist_ok=True)
    source = Path(__file__).with_name("cloudflared.py")
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -P "{source}" "$@"\n')
    program.chmod(0o700)
    return f"{program.parent}{os.pathsep}{os.environ['PATH']}"


@asynccontextmanager
async def https_before(edge, folder):
    """Cloudflare speaks TLS to visitors, and the stand-in's edge does not. Yields a port on loopback."""
    certificates, visits = Certificates(folder), set()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificates.cert, certificates.key)

    async def pump(reader, writer):
        try:
            while chunk := await reader.read(1 << 16):
                writer.write(chunk)
        finally:
            writer.close()

    async def visit(reader, writer):
        visits.add(asyncio.current_task())
        with suppress(OSError, EOFError, asyncio.CancelledError):
            request_line = await reader.readuntil(b"\r\n")
            far_reader, far_writer = await asyncio.open_connection(*edge.split(":"))
            far_writer.write(request_line + b"Stand-In-Visitor: 192.0.2.1\r\n")
            await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer), return_exceptions=True)
        writer.transport.abort()

    listening = await asyncio.start_server(visit, "127.0.0.1", 0, ssl=context)
    try:
        yield listening.sockets[0].getsockname()[1]
    finally:
        listening.close()
        for each in visits:
            each.cancel()
        await asyncio.gather(*visits)
