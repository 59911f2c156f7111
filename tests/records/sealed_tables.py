"""Sealed matches that are played with no server, and what each viewer saw of them at the time."""

import json
from random import Random

from duelhall_protocol.sealed.transcript import first_head
from duelhall_protocol.sealed_records import head_after, write_down
from duelhall_protocol.seats import SEATS
from duelhall_server.games.registry import find_game
from duelhall_server.kit.sealed_matches import SealedTable, play_on

NAMES = ["Ana", "Ben"]
SECRETS = [bytes(range(32)), bytes(range(32, 64))]
SETTINGS = [
    ("dream-duel", {}),
    ("seven-wonders-duel", {"draft": "rulebook"}),
    ("seven-wonders-duel", {"draft": "pass"}),
    ("splendor-duel", {}),
]


def as_json(value):
    return json.loads(json.dumps(value))


def play(game="dream-duel", options=None, *, secrets=SECRETS, until=lambda table: False):
    """The table has `chosen`, each seat and action, and `views`, by viewer for the deal and each move."""
    rng = Random(1)
    table = SealedTable(find_game(game), options or {}, secrets)
    table.chosen, table.views = [], {viewer: [] for viewer in (*SEATS, None)}
    for seat, action, step in play_on(table, rng):
        table.chosen += [[seat, action]] if action else []
        if step.referee.position and not step.referee.owing and len(table.views[0]) == len(table.chosen):
            table.views[None].append(as_json(step.referee.view(None)))
            for viewer in SEATS:
                table.views[viewer].append(as_json(table.position(viewer).view(viewer)))
        if until(table):
            break
    return table


def has_ended(table):
    return table.referee.outcome is not None


def timeout(table, *, winner=0):
    return {"winner": winner, "reason": "timeout", "scores": table.referee.scores}


def record_of(table, claim=None):
    referee = table.referee
    fields = write_down(
        game=referee.game.id,
        rules=referee.rules,
        options=referee.options,
        players=NAMES,
        posts=table.posts,
        ruling=referee.ruling,
        claim=claim,
    )
    return as_json(fields)


def mark_of(table, length=None, **fields):
    posts = table.posts[:length]
    head = head_after(first_head(table.referee.game.id, 1, table.referee.options), posts)
    return {"journal": {"seat": 0, "mode": "sealed", "length": len(posts), "head": head.hex(), **fields}}


async def seat_both(dial, server, table):
    settings = {"game": table.referee.game.id, "options": dict(table.referee.options)}
    ana = await (await dial(server)).sit("create", sealed="require", **settings)
    return ana, await (await dial(server)).sit("join", room=ana.room, sealed="require")


async def send_posts(wires, posts, *, after=0):
    for number, (seat, text, signature) in enumerate(posts, start=after):
        answer = await wires[seat].ask("post", after=number, text=text, signature=signature)
        assert answer["type"] == "state", answer
