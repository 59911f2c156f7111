"""A form for a match's terms, as numbered lines."""

from duelhall_client.plain.terminal import as_number, read_line, say, warn
from duelhall_client.presentation.form import Row, TermsForm
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.text import clean_action, clean_game_id, excerpt


def fill_in(form: TermsForm) -> bool:
    """Whether the form was sent. The choices are then in the form."""
    while True:
        rows = form.rows
        say(form.heading)
        for number, row in enumerate(rows, start=1):
            say(f"  {number}. {row.label}: {row.chosen.label}")
        if advice := form.advice():
            say(advice)
        say(f'Type a number to change that line, or "back". Enter alone: {form.submit.lower()}.')
        typed = _read()
        if typed in ("", "ok", "back"):
            return typed != "back"
        named = [row for number, row in enumerate(rows, start=1) if _names(typed, number, row.label)]
        if named:
            _change(named[0])
        else:
            warn(f'"{excerpt(typed)}" is not a line. Type a number from 1 to {len(rows)}.')


def _change(row: Row) -> None:
    say(f"{row.label}:")
    for number, setting in enumerate(row.settings, start=1):
        say(f"  {number}. {setting.label}: {setting.meaning}".removesuffix(": "))
    say(" ".join(filter(None, ["Type a number.", row.typing_hint, "Enter alone leaves it as it is."])))
    while typed := _read(keeps_case=row.takes_text):
        for number, setting in enumerate(row.settings, start=1):
            # Text is taken as it is typed, so that "Ana" can replace "ana".
            words = () if row.takes_text else (setting.word, setting.label)
            if _names(typed, number, *words):
                row.word = setting.word
                return
        # A bare number is a line of the list, even where it could be read as minutes.
        if row.read is None or as_number(typed) is not None:
            warn(f'"{excerpt(typed)}" is not a choice. Type a number from 1 to {len(row.settings)}.')
            continue
        try:
            row.choose_typed(typed)
            return
        except DuelhallError as error:
            warn(str(error))


def _names(typed: str, number: int, *words: str) -> bool:
    return as_number(typed) == number or clean_game_id(typed) in map(clean_game_id, words)


def _read(*, keeps_case: bool = False) -> str:
    if (line := read_line()) is None:
        raise DuelhallError("The input ended before the form was sent.")
    return line if keeps_case else clean_action(line)
