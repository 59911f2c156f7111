"""The image's health check: exits 0 if the server in this container is ready to store moves."""

import os
import ssl
import sys
from http.client import HTTPConnection, HTTPException, HTTPSConnection

port = int(os.environ.get("DUELHALL_PORT") or 8765)
if os.environ.get("DUELHALL_TLS_CERT"):
    # The certificate names the public host, and this is loopback.
    unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unverified.check_hostname = False
    unverified.verify_mode = ssl.CERT_NONE
    link: HTTPConnection = HTTPSConnection("127.0.0.1", port, timeout=7, context=unverified)
else:
    link = HTTPConnection("127.0.0.1", port, timeout=7)
try:
    link.request("GET", "/readyz")
    response = link.getresponse()
except (OSError, HTTPException) as error:
    sys.exit(f"The server does not answer: {error}")
if response.status != 200:
    sys.exit(response.read().decode().strip())
