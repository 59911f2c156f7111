"""How a command's help is laid out."""

from typing import Any

from typer.core import TyperCommand


class Command(TyperCommand):
    """Typer puts an argument's Python type after its name, as in `INVITE <list[str]>`. This leaves it out."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if (record := parameter.get_help_record(ctx)) is None:
                continue
            name, explanation = record
            if parameter.param_type_name == "argument":
                # Older versions of typer also put an optional argument's name in brackets.
                sections["Arguments"].append((name.partition(" ")[0].strip("[]"), explanation))
            else:
                sections["Options"].append(record)
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)
