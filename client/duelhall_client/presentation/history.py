"""Finished matches, and the scores that they add up to."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Literal, TypeAlias

from pydantic import AwareDatetime, BaseModel, ConfigDict

from duelhall_client.boards.words import words_for
from duelhall_protocol.fields import Code, SeatNumber
from duelhall_protocol.frames import ABORTED, Outcome, PerSeat
from duelhall_protocol.names import name_key, readable_name
from duelhall_protocol.seats import other
from duelhall_protocol.text import printable

HISTORY_FORMAT = 1
NO_HISTORY = "No match has been finished yet."

Result: TypeAlias = Literal["won", "lost", "drawn"]
_RESULTS: tuple[Result, ...] = ("won", "lost", "drawn")
_VERBS: dict[Result, str] = {"won": "Won against", "lost": "Lost to", "drawn": "Drew with"}


class FinishedMatch(BaseModel):
    """One seat's match, as the history stores it. It holds no secret."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    room: Code
    seat: SeatNumber
    game: str
    title: str
    players: PerSeat[str | None]
    outcome: Outcome
    ended_at: AwareDatetime
    """When this computer learned of the end."""
    is_practice: bool = False
    local: Literal["solo", "hotseat"] | None = None
    server: str | None = None
    """Where the record can be fetched. None for a local match, and for one that only its record tells of."""

    @property
    def name(self) -> str:
        return readable_name(self.players[self.seat], self.seat)

    @property
    def opponent(self) -> str:
        return readable_name(self.players[other(self.seat)], other(self.seat))

    @property
    def result(self) -> Result:
        winner = self.outcome["winner"]
        return "drawn" if winner is None else "won" if winner == self.seat else "lost"


def as_listed(matches: Iterable[FinishedMatch], own_name: str) -> list[FinishedMatch]:
    """Each match that had a result, once."""
    sides: dict[str, list[FinishedMatch]] = {}
    for match in matches:
        if match.outcome["reason"] != ABORTED:
            second = [match.model_copy(update={"seat": other(match.seat)})] * (match.local == "hotseat")
            sides.setdefault(match.room, []).extend([match, *second])
    return [own_side(each, own_name) for each in sides.values()]


def own_side(sides: Iterable[FinishedMatch], own_name: str) -> FinishedMatch:
    """If both seats are here, as in hot-seat play, that of the player with this name, or else the first."""
    return min(sides, key=lambda side: (name_key(side.name) != name_key(own_name), side.seat))


def headline(match: FinishedMatch) -> str:
    practice = " (practice)" * match.is_practice
    return printable(f"{_VERBS[match.result]} {match.opponent} in {match.title}{practice}")


def detail(match: FinishedMatch, own_name: str, today: date) -> str:
    ended = match.ended_at.astimezone()
    day = {0: "today", 1: "yesterday"}.get((today - ended.date()).days, ended.date().isoformat())
    how = words_for(match.game).how_it_ended(match.outcome["reason"])
    name = f"as {match.name}" if name_key(match.name) != name_key(own_name) else ""
    place = "hot-seat" if match.local == "hotseat" else ""
    return printable(", ".join(filter(None, (match.room, day, how, name, place))))


def score_lines(matches: Sequence[FinishedMatch], *, in_full: bool) -> list[str]:
    """Against each opponent, the latest first, and in each game. `in_full` splits an opponent's by game."""
    counted = [match for match in matches if not match.is_practice]
    lines = []
    for against in _grouped(counted, lambda match: name_key(match.opponent)):
        lines.append(f"Against {against[0].opponent}: {_score(against)}")
        if in_full and len(games := _grouped(against, lambda match: match.game)) > 1:
            lines += [f"  {game[0].title}: {_score(game)}" for game in games]
    lines += [f"In {game[0].title}: {_score(game)}" for game in _grouped(counted, lambda match: match.game)]
    if len(counted) < len(matches):
        lines.append("Practice (with an undo, a hint or a start position) counts in no score.")
    return [printable(line) for line in lines]


def _grouped(
    matches: Iterable[FinishedMatch], key: Callable[[FinishedMatch], str]
) -> list[list[FinishedMatch]]:
    groups: dict[str, list[FinishedMatch]] = {}
    for match in matches:
        groups.setdefault(key(match), []).append(match)
    return list(groups.values())


def _score(matches: Iterable[FinishedMatch]) -> str:
    counts = Counter(match.result for match in matches)
    return ", ".join(f"{counts[each]} {each}" for each in _RESULTS if counts[each] or each != "drawn")
