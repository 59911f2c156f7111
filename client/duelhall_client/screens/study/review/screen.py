"""What the two screens of a review share: the keys that choose a move, and playing on from it."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType

from duelhall_client.boards.board import Unavailable
from duelhall_client.presentation.review.cursor import ReviewCursor
from duelhall_client.presentation.review.wording import NO_ERRORS
from duelhall_client.screens.closing import ClosableScreen
from duelhall_client.screens.study.practice import offer_practice
from duelhall_client.screens.study.stepping import STEPPING_BINDINGS

ResultT = TypeVar("ResultT")


class ReviewScreen(ClosableScreen[ResultT]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *STEPPING_BINDINGS,
        Binding("n", "next_error", priority=True),
    ]

    def __init__(self, cursor: ReviewCursor, *, is_in_a_room: bool) -> None:
        super().__init__()
        self.cursor = cursor
        self.is_in_a_room = is_in_a_room

    async def redraw(self) -> None:
        raise NotImplementedError

    async def go_to(self, index: int) -> None:
        self.cursor.go_to(index)
        await self.redraw()

    async def action_step(self, steps: int) -> None:
        await self.go_to(self.cursor.index + steps)

    async def action_next_error(self) -> None:
        if self.cursor.go_to_next_error():
            await self.redraw()
        else:
            self.post_message(Unavailable(NO_ERRORS))

    def action_practise(self) -> None:
        offer_practice(self, self.cursor.starting_point, is_in_a_room=self.is_in_a_room)
