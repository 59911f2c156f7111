"""Every guard of sealed matches: its text, what stands there without it, and the test that must then fail."""

from tests.guards import in_client, in_protocol, in_referee
from tests.guards.removal import Guard

PROTOCOL = "protocol/duelhall_protocol/sealed"
REFEREE = "server/duelhall_server/referee"
CLIENT = "client/duelhall_client/library/sealed"

GUARDS = [
    Guard(f"{folder}/{name}", text, replacement, f"test_{test}")
    for folder, part in ((PROTOCOL, in_protocol), (REFEREE, in_referee), (CLIENT, in_client))
    for name, rows in part.GUARDS.items()
    for text, replacement, test in rows
]
