"""Computer players. Each is a function from a `Turn` to one of its actions."""

from duelhall_server.rivals.evaluation import Chances, Evaluation
from duelhall_server.rivals.turn import Rival, Turn

__all__ = ["Chances", "Evaluation", "Rival", "Turn"]
