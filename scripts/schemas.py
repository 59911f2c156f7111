"""Writes docs/schema/ from the protocol's types: .venv/bin/python scripts/schemas.py"""

import json
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter

from duelhall_protocol.frames import Frame
from duelhall_protocol.records import Record
from duelhall_protocol.requests import REQUESTS, Ref
from duelhall_server.games.registry import installed_games

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "schema"
_WITH_DOCSTRINGS = ConfigDict(use_attribute_docstrings=True)


def _requests() -> dict[str, Any]:
    """The server reads `type` and `ref` before it picks a request's model, so they are added here."""
    definitions: dict[str, Any] = {}
    for kind, model in REQUESTS.items():
        schema = model.model_json_schema()
        definitions |= schema.pop("$defs", {})
        schema["properties"] = {
            "type": {"const": kind},
            **schema["properties"],
            "ref": TypeAdapter(Ref).json_schema(),
        }
        definitions[kind] = schema | {"title": kind, "required": ["type", *schema.get("required", ())]}
    return {"oneOf": [{"$ref": f"#/$defs/{kind}"} for kind in REQUESTS], "$defs": definitions}


def _described(kind: Any) -> dict[str, Any]:
    """The schema of a TypedDict, with its fields' docstrings as their descriptions."""
    # pydantic refuses a config for a bare TypedDict, but passes one on to the items of a list.
    definitions = TypeAdapter(list[kind], config=_WITH_DOCSTRINGS).json_schema()["$defs"]
    schema = definitions.pop(kind.__name__)
    return {"$defs": definitions, **schema}


def _events(union: Any) -> dict[str, Any]:
    adapter: TypeAdapter[Any] = TypeAdapter(
        Annotated[union, Field(discriminator="kind")], config=_WITH_DOCSTRINGS
    )
    return {"title": "Event", **adapter.json_schema()}


def documents() -> dict[str, str]:
    schemas = {
        "requests": _requests(),
        "frames": TypeAdapter(Frame).json_schema(),
        "record": Record.model_json_schema(),
    }
    for game in installed_games().values():
        if (module := game.view_type.__module__).startswith("duelhall_protocol."):
            schemas[f"{game.id}.view"] = _described(game.view_type)
            schemas[f"{game.id}.catalogue"] = _described(import_module(module).Catalogue)
            schemas[f"{game.id}.events"] = _events(import_module(module.replace(".views.", ".events.")).Event)
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {f"{name}.json": json.dumps(dialect | schema, indent=1) + "\n" for name, schema in schemas.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in documents().items():
        (FOLDER / name).write_text(text, encoding="utf-8")
