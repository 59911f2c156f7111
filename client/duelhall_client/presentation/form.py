"""A form for a match's terms, whether it is shown on a screen or in plain lines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from duelhall_client.boards.english import capitalized
from duelhall_client.presentation.clocks import parse_time_control
from duelhall_client.presentation.options import option_words, preferred_options
from duelhall_client.presentation.terms import describe_clock
from duelhall_protocol.frames import About
from duelhall_protocol.requests import TimeControl
from duelhall_protocol.text import printable

_USUAL_CLOCKS = ("none", "5+3", "10+5", "20+10")
_USUAL_DAYS_CLOCKS = ("1d", "3d", "7d")


class Setting(NamedTuple):
    """One value that a row can have."""

    word: str
    """What a player may type for it."""
    label: str
    meaning: str = ""


@dataclass
class Row:
    label: str
    settings: Sequence[Setting]
    word: str
    """That of the chosen setting."""
    read: Callable[[str], Setting] | None = None
    """For a row that takes typed values too. It raises `DuelhallError` for a bad one."""
    typing_hint: str = ""
    takes_text: bool = False
    """What is typed may be any text, such as a name, and keeps its letter case."""

    @property
    def chosen(self) -> Setting:
        return next(each for each in self.settings if each.word == self.word)

    def step(self, by: int) -> None:
        self.word = self.settings[(self.settings.index(self.chosen) + by) % len(self.settings)].word

    def choose_typed(self, typed: str) -> None:
        assert self.read
        setting = self.read(typed)
        if all(each.word != setting.word for each in self.settings):
            self.settings = [*self.settings, setting]
        self.word = setting.word


class TermsForm:
    """A game, its options, a clock, and any `extra` rows. A front end changes the rows in place."""

    def __init__(
        self,
        heading: str,
        submit: str,
        about: Mapping[str, About],
        *,
        game: str | None = None,
        options: Mapping[str, str] | None = None,
        clock: TimeControl | None = None,
        has_clock: bool = True,
        has_days: bool = True,
        extra: Sequence[Row] = (),
    ) -> None:
        """`submit` says in a word or two what sending the form does. `options` are as a room holds them."""
        self.heading = heading
        self.submit = submit
        games = [
            Setting(name, printable(each["title"]), printable(each["summary"]))
            for name, each in about.items()
        ]
        self._game = Row("Game", games, game if game and game in about else games[0].word)
        chosen = {game: options} if options is not None else {}
        self._options = {
            name: _option_rows(name, each, chosen.get(name, preferred_options(name, about)))
            for name, each in about.items()
        }
        self._clock = _clock_row(clock, has_days=has_days) if has_clock else None
        self._extra = extra

    @property
    def rows(self) -> list[Row]:
        """Those for options change with the game."""
        return [self._game, *self._options[self.game].values(), *filter(None, [self._clock]), *self._extra]

    @property
    def game(self) -> str:
        return self._game.word

    @property
    def options(self) -> dict[str, str]:
        return {name: row.word for name, row in self._options[self.game].items()}

    @property
    def clock(self) -> TimeControl | None:
        return parse_time_control(self._clock.word) if self._clock else None

    def advice(self) -> str:
        """Shown under the rows. A subclass may say something about the present choices."""
        return ""


def _option_rows(game: str, about: About, chosen: Mapping[str, str]) -> dict[str, Row]:
    rows = {}
    for name, values in about["options"].items():
        settings = [_option_setting(game, name, value) for value in values]
        if settings:
            label = capitalized(printable(name).replace("_", " "))
            rows[name] = Row(label, settings, chosen[name] if chosen.get(name) in values else values[0])
    return rows


def _option_setting(game: str, name: str, value: str) -> Setting:
    words = option_words(game, name, value)
    return Setting(value, capitalized(words.label), words.meaning)


def _clock_row(clock: TimeControl | None, *, has_days: bool) -> Row:
    words = (*_USUAL_CLOCKS, *_USUAL_DAYS_CLOCKS * has_days)
    hint = f"Or type your own, such as 15+10{' or 2d' * has_days}."
    row = Row("Clock", [_clock_setting(word) for word in words], "none", _clock_setting, hint)
    row.choose_typed(_as_typed(clock))
    return row


def _clock_setting(typed: str) -> Setting:
    clock = parse_time_control(typed)
    if clock is None:
        meaning = "Take as long as you like."
    elif clock.days:
        meaning = "For playing by turns over days. Past the deadline, the opponent may claim the win."
    else:
        meaning = "Whoever runs out of time loses."
    label = describe_clock(clock.as_fields() if clock else None)
    return Setting(_as_typed(clock), capitalized(label), meaning)


def _as_typed(clock: TimeControl | None) -> str:
    if clock is None:
        return "none"
    if clock.days:
        return f"{_decimal(clock.days)}d"
    return f"{_decimal(clock.seconds / 60)}+{_decimal(clock.increment)}"


def _decimal(number: float) -> str:
    """With no exponent, which a clock cannot have."""
    return f"{Decimal(repr(number)):f}".removesuffix(".0")
