"""A board with its sidebar, the screen around it, and the pages that open over it."""
