"""Fits the evaluation of 7 Wonders Duel by self-play."""
