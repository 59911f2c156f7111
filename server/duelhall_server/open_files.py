"""Each connection is an open file, and a shell's usual limit is 1,024 or fewer."""

import logging
import sys
from contextlib import suppress

# For Redis, rivals, health checks and connections that are being refused.
_SPARE = 128
_MACOS_MOST = 10_240

_log = logging.getLogger(__name__)


def raise_limit_for(connections: int) -> int:
    """Raise the soft limit, and return how many of the connections fit under it."""
    if sys.platform == "win32":
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return connections
    wanted = 2 * connections + _SPARE
    # macOS says that it has no hard limit, and then refuses a large soft one.
    for attempt in (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), _MACOS_MOST):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(attempt, soft), hard))
            soft = max(attempt, soft)
            break
    fitting = min(connections, max(soft - _SPARE, 1))
    if fitting < connections:
        _log.info("A limit of %d open files leaves room for %d connections.", soft, fitting)
    return fitting
