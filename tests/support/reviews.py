"""What the tests of the review have in common."""

from duelhall_server.review.decisions import Decisions


def decisions_through(moments):
    moments, told = list(moments), 0
    decisions = Decisions(moments[0].room.game, moments[0].room.options, moves=len(moments) - 1)
    for moment in moments:
        decisions.follow(moment.log[told:], moment.position)
        told = len(moment.log)
    return decisions
