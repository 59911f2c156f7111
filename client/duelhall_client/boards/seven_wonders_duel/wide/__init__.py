"""The parts of the board in whole words, for a wide terminal."""
