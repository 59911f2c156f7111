"""Talking to one Redis or to a cluster. Nothing here knows what a room is."""
