"""The first frame on every connection: what this server plays, and what it can do."""

from duelhall_protocol.frames import PROTOCOL_VERSION, Hello
from duelhall_server.games.registry import installed_games

FEATURES = ("ping", "peek", "abort", "offer_version", "replay")
"""What has been added to the protocol since release 0.1. A client uses only those that are listed."""


def hello_frame() -> Hello:
    games = installed_games()
    return {
        "type": "hello",
        "protocol": PROTOCOL_VERSION,
        "games": list(games),
        "features": list(FEATURES),
        "about": {
            game.id: {
                "title": game.title,
                "summary": game.summary,
                "options": {name: list(values) for name, values in game.options.items()},
            }
            for game in games.values()
        },
    }
