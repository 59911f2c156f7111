"""Fits the rivals' weights, and measures the rivals and the review. None of it is installed."""
