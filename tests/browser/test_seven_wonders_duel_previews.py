"""What 7 Wonders Duel's browser board says that a move will do, against what the referee then does."""

import json
import re
import subprocess
from collections import Counter

import pytest

from duelhall_server.games.chance import ScriptedShuffle
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.kit import random_match
from tests.games.seven_wonders_duel.census import style
from tests.games.seven_wonders_duel.tables import YOU, table
from tests.support.browsers import DENO, WEB

pytestmark = pytest.mark.long


def previews(turns):
    """For each position and seat, the preview of every action."""
    lines, last = [], None
    for position, seat in turns:
        prompt = {"actions": position.actions[seat]}
        line = {"state": {"view": position.view(seat), "prompt": prompt, "players": [], "outcome": None}}
        if seat != last:
            line["seated"], last = {"seat": seat, "catalogue": GAME.catalogue}, seat
        lines.append(json.dumps(line))
    command = [DENO, "run", "--frozen", "tests/seven_wonders_previews.ts"]
    answer = subprocess.run(
        command, cwd=WEB, input="\n".join(lines), stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    return [json.loads(line) for line in answer.stdout.splitlines()]


WORDINGS = [
    (
        table("", "press", cards="forum"),
        "build forum",
        "Build Forum for 5 coins (2 for 1 clay, and 3 printed). "
        "Produces 1 glass or papyrus, chosen for each build. (Your opponent could build it for 5 coins.)",
    ),
    (
        table("theater urbanism", "brickyard", cards="statue"),
        "build statue",
        "Build Statue for nothing (chained from Theater). 4 points. Urbanism pays you 4 coins. "
        "Makes Gardens free. (Your opponent could build it for nothing.)",
    ),
    (
        table("tavern forum", cards="walls", pawn=-7),
        "discard walls",
        "Discard Walls and take 4 coins. (Your opponent could build it for 4 coins, and win.)",
    ),
    (
        table("tavern", "brewery forum altar", cards="merchants_guild"),
        "build merchants_guild",
        "Build Merchants Guild for 8 coins. 1 coin now and 1 point per yellow card in the city with the "
        "most. Now worth 2 coins and 2 points.",
    ),
    (
        table("shelf_quarry quarry press theology", unbuilt="pyramids sphinx mausoleum"),
        "wonder pyramids altar",
        "Build The Pyramids with Altar for nothing. 9 points. Play again.",
    ),
    (
        table("clay_pit quarry glassworks glassblower", unbuilt="sphinx", is_last=True),
        "wonder sphinx altar",
        "Build The Sphinx with Altar for nothing. Play again. 6 points. No extra turn: the age ends.",
    ),
    (
        table("brickyard clay_pit", "economy", unbuilt="colossus", coins=(9, 0), pawn=4),
        "wonder colossus altar",
        "Build The Colossus with Altar for 2 coins (2 for 1 glass). 2 shields. 3 points. "
        "You will lead by 6 and loot 2 coins. Economy gives your opponent 2 coins.",
    ),
]


def test_a_preview_explains_the_price_and_what_follows():
    told = previews((made.position, YOU) for made, _, _ in WORDINGS)
    assert [each[action] for each, (_, action, _) in zip(told, WORDINGS, strict=True)] == [
        words for _, _, words in WORDINGS
    ]


def _number(pattern, text):
    found = re.search(pattern, text)
    return int(found[1]) if found else 0


def _promised(text):
    if "and win!" in text:
        return {"wins": True}
    return {
        "pair": "A pair" in text,
        "seventh wonder": "Seventh wonder" in text,
        "lead": _number(r"will lead by (\d)", text) - _number(r"will trail by (\d)", text),
        "loot": _number(r"loot (\d)", text),
        "economy": _number(r"Economy gives your opponent (\d+)", text),
        "urbanism": _number(r"Urbanism pays you (\d+)", text),
        "counted coins": _number(r"Now worth (\d+) coin", text),
    }


def _happened(position, seat, action):
    after, news = position.play(seat, action, ScriptedShuffle({}))
    if after.outcome and after.outcome["reason"] != "civilian":
        return {"wins": True}
    events, (verb, item, *_) = events_for(seat, news, ("Ana", "Ben")), action.split()

    def total(kind, field, source=None):
        return sum(each[field] for each in events if each["kind"] == kind and each.get("source") == source)

    effects = GAME.catalogue["cards"].get(item, {"effects": []})["effects"]
    return {
        "pair": any(each.get("decision") == "progress" for each in events),
        "seventh wonder": any(each["kind"] == "wonder_lost" for each in events),
        "lead": total("shields", "lead"),
        "loot": total("loot", "coins"),
        "economy": total("coins", "coins", "economy"),
        "urbanism": total("coins", "coins", "urbanism") if verb == "build" else 0,
        "counted coins": total("coins", "coins", item) if any("count" in each for each in effects) else 0,
    }


def test_what_a_preview_promises_is_what_the_referee_does():
    turns = [
        (Position(GAME, moment.state), seat)
        for seed in range(16)
        for moment in random_match(GAME, seed, options={"draft": "rulebook"}, style=style)
        for seat in moment.room.waiting_for
    ]
    turns.sort(key=lambda turn: turn[1])
    seen = Counter()
    for (position, seat), told in zip(turns, previews(turns), strict=True):
        for action, text in told.items():
            if action.startswith(("build", "wonder", "revive", "progress")):
                happened = _happened(position, seat, action)
                assert _promised(text) == happened, text
                seen.update(fact for fact, value in happened.items() if value)
    assert set(seen) == {"wins", *_promised("")}
