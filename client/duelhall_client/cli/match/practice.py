"""Goes from a replay or a review into a practice match, and back."""

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.launcher import front_end
from duelhall_client.library import DuelhallError
from duelhall_client.plain.terminal import warn
from duelhall_client.presentation.departures import watch_departure
from duelhall_client.presentation.practice import PracticeChoice


def practise(cli: CliContext, choice: PracticeChoice | None) -> None:
    """Play the chosen match, if there is one, and return to the position from which it was chosen."""
    if choice is None:
        return
    # These import the server, which a match over the network does not need.
    from duelhall_client.cli.match.practice_room import start_practice
    from duelhall_client.cli.saves.study import RecordStudy

    while choice:
        cursor, step, seat, is_in_a_review = choice.start
        assert isinstance(cursor.study, RecordStudy)
        with watch_departure() as departure:
            try:
                start_practice(cli, cursor.study.played, step, seat, choice.rival)
            except DuelhallError as error:
                warn(str(error))
        if departure.ends_the_program:
            return
        front = front_end(cli)
        show = front.show_review if is_in_a_review else front.show_replay
        choice = show(cursor, notice=departure.summary)
