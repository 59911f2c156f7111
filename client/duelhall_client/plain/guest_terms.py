"""A room's terms as lines, and the question whether to sit down."""

from duelhall_client.plain.commands import QUIT_WORDS
from duelhall_client.plain.terminal import is_yes, read_line, say
from duelhall_client.presentation.guest_terms import GuestTerms


def ask_to_sit_down(terms: GuestTerms) -> bool:
    say(f"{terms.heading}.")
    for label, text in terms.rows:
        say(f"  {label}: {text}")
    # Any other line, such as an Enter that was pressed twice, is no answer.
    while True:
        say("Sit down? Type yes or no.")
        if (typed := read_line()) is None or typed.lower() in ("n", "no", "back", *QUIT_WORDS):
            return False
        if is_yes(typed):
            return True
