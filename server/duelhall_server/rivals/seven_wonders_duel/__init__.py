"""7 Wonders Duel's rivals, and its evaluation for the review."""

from duelhall_server.rivals import Evaluation
from duelhall_server.rivals.seven_wonders_duel.chances import chances
from duelhall_server.rivals.seven_wonders_duel.deals import sample_deal
from duelhall_server.rivals.seven_wonders_duel.heuristic import easy, standard
from duelhall_server.rivals.seven_wonders_duel.search import strong

RIVALS = {"easy": easy, "standard": standard, "strong": strong}
EVALUATION = Evaluation(chances=chances, redeal=sample_deal)
