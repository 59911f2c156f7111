"""The screens of a review: its progress, its overview, and one move on the board."""
