"""Dream Duel's rivals."""

from duelhall_server.rivals import Evaluation
from duelhall_server.rivals.dream_duel.evaluation import chances
from duelhall_server.rivals.dream_duel.heuristic import easy, standard
from duelhall_server.rivals.dream_duel.redeal import redeal
from duelhall_server.rivals.dream_duel.search import strong

RIVALS = {"easy": easy, "standard": standard, "strong": strong}
EVALUATION = Evaluation(chances=chances, redeal=redeal)
