"""A neural network's hidden layer, with its units side by side in the bits of one integer.

Python adds two such integers in about the time that it takes to add two floats, so one addition serves every
unit. The sums are exact, and so the same on every machine.
"""

from collections.abc import Iterable


class PackedLayer:
    __slots__ = ("_bits", "_half", "_modulus", "_top_bit", "_top_bits")

    def __init__(self, *, units: int, bits: int) -> None:
        """Each unit has a field of so many bits, which its sum must fit in with its sign."""
        self._bits, self._top_bit = bits, bits - 1
        self._half, self._modulus = 1 << self._top_bit, (1 << bits) + 1
        self._top_bits = self.pack([self._half] * units)

    def pack(self, numbers: Iterable[int]) -> int:
        """One to a field, the first in the lowest. Any beyond the units do not affect `output`."""
        return sum(number << self._bits * field for field, number in enumerate(numbers))

    def output(self, packed: int) -> int:
        """Cut each unit off below zero, and return the sum of the even ones less that of the odd ones."""
        # After this addition no field borrows from the next, and its top bit is set unless it was negative.
        raised = packed + self._top_bits
        signs = raised & self._top_bits
        rectified = raised & (signs - (signs >> self._top_bit))
        # As with 11 in base ten, the remainder by the base plus one is the alternating sum of the digits.
        return (rectified + self._half) % self._modulus - self._half
