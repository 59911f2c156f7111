"""Tells the connections in a room what each of them lacks, encoded and compressed as each one takes it."""
