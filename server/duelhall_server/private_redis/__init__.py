"""The Redis that a server starts for itself when it is given none."""
