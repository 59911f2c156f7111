"""7 Wonders Duel's rivals, and its evaluation for the review."""

from duelhall_server.rivals import Evaluation
from duelhall_server.rivals.seven_wonders_duel.chances import chances
from duelhall_server.rivals.seven_wonders_duel.deals import sample_deal
from duelhall_server.rivals.seven_wonders_duel.easy import easy
from duelhall_server.rivals.seven_wonders_duel.levels import standard, strong

RIVALS = {"easy": easy, "standard": standard, "strong": strong}
EVALUATION = Evaluation(chances=chances, redeal=sample_deal)
