"""Judges each move of a finished match by what its maker knew."""
