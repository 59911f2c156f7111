"""What a guest is told of a room before sitting down in it."""

from dataclasses import dataclass

from duelhall_client.boards.english import capitalized
from duelhall_client.library.sealed.sealing import FALLBACK_WARNING
from duelhall_client.presentation.options import words_of_options
from duelhall_client.presentation.terms import describe_clock
from duelhall_protocol.frames import Listing
from duelhall_protocol.names import readable_name
from duelhall_protocol.text import printable


@dataclass(frozen=True)
class GuestTerms:
    room: Listing
    name: str
    """The guest's."""
    wants_sealing: bool
    in_browser: bool = False

    @property
    def is_sealed(self) -> bool:
        return self.wants_sealing and self.room.get("is_sealed", False)

    @property
    def heading(self) -> str:
        host = next((player["name"] for player in self.room["players"] if player), None)
        return printable(f"{readable_name(host, 0)} invites you to {self.room['title']}")

    @property
    def rows(self) -> list[tuple[str, str]]:
        """Each is a label and its text."""
        options = words_of_options(self.room["game"], self.room["options"])
        return [
            *(("Option", f"{_sentence(words.label)} {words.meaning}".strip()) for words in options),
            ("Clock", self._clock),
            ("Privacy", self._privacy),
            ("Your name", printable(self.name)),
        ]

    @property
    def _clock(self) -> str:
        terms = _sentence(describe_clock(clock := self.room["clock"]))
        if clock is None:
            return terms
        loss = "Past that, the opponent may claim the win." if "days" in clock else "Running out loses."
        return f"{terms} {loss} It starts only once you have sat down."

    @property
    def _privacy(self) -> str:
        if not self.is_sealed:
            is_own_choice = self.room.get("is_sealed", False)
            return f"Not sealed{', as you asked' * is_own_choice}. {FALLBACK_WARNING}"
        if self.in_browser:
            return "Sealed: your cards are not in the server's storage. A browser does not check the server."
        return "Sealed: not even the host can see your cards."


def _sentence(phrase: str) -> str:
    return f"{capitalized(phrase)}."
