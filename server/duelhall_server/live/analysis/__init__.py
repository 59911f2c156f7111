"""Replays, reviews, hints and start positions, in parts that leave other connections their turn."""
