"""The first frame on every connection: what this server plays, and what it can do."""

from duelhall_protocol.frames import PROTOCOL_VERSION, Hello
from duelhall_server.games.registry import about_games
from duelhall_server.settings import Settings

FEATURES = (
    "ping",
    "peek",
    "abort",
    "offer_version",
    "replay",
    "takeback",
    "claim",
    "rematch_terms",
    "review",
    "hint",
    "start",
)
"""What has been added to the protocol since release 0.1. A client uses only those that are listed."""
_LONGEST_POST_BYTES = 4096


def can_seal(settings: Settings) -> bool:
    """A server that refused a deck's posts for their size would leave the match stuck at its deal."""
    return settings.max_message_bytes >= _LONGEST_POST_BYTES


def hello_frame(settings: Settings) -> Hello:
    games = about_games()
    return {
        "type": "hello",
        "protocol": PROTOCOL_VERSION,
        "games": list(games),
        "features": [*FEATURES, "sealed"] if can_seal(settings) else list(FEATURES),
        "about": games,
    }
