"""The keys that step through a replay or a review."""

import sys

from textual.binding import Binding, BindingType

_LEAP = 10
# A cursor stops at either end.
_ALL_THE_WAY = sys.maxsize

# They have priority, because the board has the focus and would take the arrows.
STEPPING_BINDINGS: list[BindingType] = [
    Binding("right,right_square_bracket", "step(1)", priority=True),
    Binding("left,left_square_bracket", "step(-1)", priority=True),
    Binding("pagedown", f"step({_LEAP})", priority=True),
    Binding("pageup", f"step({-_LEAP})", priority=True),
    Binding("end", f"step({_ALL_THE_WAY})", priority=True),
    Binding("home", f"step({-_ALL_THE_WAY})", priority=True),
    Binding("x", "practise", priority=True),
]
