"""Splendor Duel's rivals, and the evaluation that reviews its matches."""

from duelhall_server.rivals import Evaluation
from duelhall_server.rivals.splendor_duel.chances import chances
from duelhall_server.rivals.splendor_duel.deals import sample_deal
from duelhall_server.rivals.splendor_duel.heuristic import easy, standard
from duelhall_server.rivals.splendor_duel.search import strong

RIVALS = {"easy": easy, "standard": standard, "strong": strong}
EVALUATION = Evaluation(chances=chances, redeal=sample_deal)
