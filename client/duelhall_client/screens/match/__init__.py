"""The screen of a live match, and the parts that it is composed of."""
