"""What the two screens of a review share: the keys that choose a move, and playing on from it."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from duelhall_client.boards.board import Unavailable
from duelhall_client.presentation.review.cursor import ReviewCursor
from duelhall_client.presentation.review.wording import NO_ERRORS
from duelhall_client.screens.practice import offer_practice

ResultT = TypeVar("ResultT")

_LEAP = 10


class SteppingScreen(Screen[ResultT]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,right_square_bracket", "step(1)", priority=True),
        Binding("left,left_square_bracket", "step(-1)", priority=True),
        Binding("pagedown", f"step({_LEAP})", priority=True),
        Binding("pageup", f"step({-_LEAP})", priority=True),
        Binding("home", "jump(False)", priority=True),
        Binding("end", "jump(True)", priority=True),
        Binding("n", "next_error", priority=True),
        Binding("x", "practise", priority=True),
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

    async def action_jump(self, to_the_end: bool) -> None:
        await self.go_to(len(self.cursor.moves) if to_the_end else 0)

    async def action_next_error(self) -> None:
        if self.cursor.go_to_next_error():
            await self.redraw()
        else:
            self.post_message(Unavailable(NO_ERRORS))

    def action_practise(self) -> None:
        offer_practice(self, self.cursor.starting_point, is_in_a_room=self.is_in_a_room)
