"""The screens of a recorded match: its replay, its review, and playing on from a position."""
