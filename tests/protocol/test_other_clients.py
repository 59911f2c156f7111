"""What the author of another client is given: the schemas, and an example in JavaScript."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

from duelhall_protocol.frames import Frame
from scripts.schemas import FOLDER, documents
from tests.support.games import GAMES
from tests.support.practice import own_turn
from tests.support.wire import move, new_token

EXAMPLE = Path(__file__).parents[2] / "examples" / "client.mjs"


def schema(name):
    return Draft202012Validator(json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8")))


def test_the_published_schemas_are_current():
    published = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.iterdir()}
    assert published == documents(), "Run .venv/bin/python scripts/schemas.py"


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_what_a_server_sends_fits_them(server, duel, game):
    ana, ben = await duel(server, game=game, clock={"seconds": 600}, public=True)
    for _ in range(12):
        await move(ana, ben)
    await ben.ask("chat", text="hello")
    await ana.expect("clock")
    for kind in ("list", "record", "resign", "record", "replay", "review"):
        await ana.ask(kind)
    await ana.ask("ping")
    await ana.ask("peek", room=ana.room, token=ana.token)
    await ana.sit("create", game=game, rival="easy")
    await ana.ask("hint", prompt=(await own_turn(ana))["id"])
    assert len({frame["type"] for frame in ana.frames}) == len(get_args(Frame))
    frames, view = schema("frames"), schema(f"{game}.view")
    for frame in ana.frames:
        frames.validate(frame)
        if frame.get("view"):
            view.validate(frame["view"])
    schema(f"{game}.catalogue").validate(ana.seated["catalogue"])
    schema("record").validate(next(frame["record"] for frame in ana.frames if "record" in frame))
    assert not view.is_valid({})
    assert not frames.is_valid({"type": "state"})


def test_the_schema_of_requests_tells_good_from_bad():
    create = {"type": "create", "game": "dream-duel", "name": "Ana", "token": new_token(), "ref": 1}
    cases = [create, {"type": "resign"}, create | {"token": "short"}, create | {"type": "join"}, {}]
    assert list(map(schema("requests").is_valid, cases)) == [True, True, False, False, False]


def node_with_websockets():
    for command in (["node"], ["node", "--experimental-websocket"]) if shutil.which("node") else ():
        if subprocess.run([*command, "-e", "WebSocket"], capture_output=True).returncode == 0:
            return command
    return pytest.skip("There is no Node with WebSocket: 20.10 or later")


@pytest.mark.long
def test_the_javascript_example_plays_a_match(server):
    played = subprocess.run(
        [*node_with_websockets(), EXAMPLE, f"ws://{server.address}"],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert played.returncode == 0, played.stderr
    assert json.loads(played.stdout.splitlines()[-1])["reason"] in ("five-claims", "twelve-clashes")
