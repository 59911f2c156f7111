"""The review of a record, made on this machine."""

from collections.abc import Mapping

from duelhall_client.cli.saves.review_process import review_in_a_process
from duelhall_client.presentation.study import OnProgress, Study
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.reviews import Review
from duelhall_protocol.seats import Seat
from duelhall_server.records import Replay
from duelhall_server.rivals.evaluation import evaluation_of

_UNFINISHED = "This match is not over, so it has no review and no practice yet."


class RecordStudy(Study):
    def __init__(self, played: Replay, secrets: Mapping[Seat, bytes]) -> None:
        super().__init__(why_not=_why_not(played))
        self.played = played
        self._secrets = secrets

    async def _judge(self, on_progress: OnProgress) -> Review:
        if self.why_not:
            raise DuelhallError(self.why_not)
        return await review_in_a_process(self.played.record, self._secrets, on_progress)


def _why_not(played: Replay) -> str:
    room = played.steps[-1].room
    if room.outcome is None:
        return _UNFINISHED
    try:
        evaluation_of(room.game)
    except DuelhallError as error:
        return str(error)
    return ""
