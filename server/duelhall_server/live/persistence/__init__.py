"""Keeps the copy of a room in step with the store, and converts between the two."""
