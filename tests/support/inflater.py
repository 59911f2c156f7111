"""RFC 1951 read plainly. Unlike zlib, it refuses any reference beyond the agreed window."""

from itertools import accumulate

_LENGTH_EXTRA = [0] * 8 + [bits for bits in range(1, 6) for _ in range(4)]
_LENGTHS = [
    *zip(accumulate([3, *(1 << bits for bits in _LENGTH_EXTRA)]), _LENGTH_EXTRA, strict=False),
    (258, 0),
]
_DISTANCE_EXTRA = [0] * 4 + [bits for bits in range(1, 14) for _ in range(2)]
_DISTANCES = list(zip(accumulate([1, *(1 << b for b in _DISTANCE_EXTRA)]), _DISTANCE_EXTRA, strict=False))
_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]


def _codes(sizes):
    codes, code = {}, 0
    for size in range(1, 16):
        for symbol in (symbol for symbol, each in enumerate(sizes) if each == size):
            codes[f"{code:0{size}b}"] = symbol
            code += 1
        code *= 2
    return codes


_FIXED = _codes([8] * 144 + [9] * 112 + [7] * 24 + [8] * 8), _codes([5] * 30)


class Inflater:
    def __init__(self, window_bits=15):
        self._window = 1 << window_bits
        self._output = bytearray()

    def inflate(self, payload):
        self._bits, self._at = "".join(f"{byte:08b}"[::-1] for byte in payload + b"\x00\x00\xff\xff"), 0
        start = len(self._output)
        while self._at < len(self._bits):
            is_final, kind = self._number(1), self._number(2)
            assert not is_final
            if kind == 0:
                self._stored()
            else:
                self._coded(*{1: lambda: _FIXED, 2: self._tables}[kind]())
        assert (kind, self._at) == (0, len(self._bits))
        return bytes(self._output[start:])

    def _number(self, size):
        self._at += size
        return int("0" + self._bits[self._at - size : self._at][::-1], 2)

    def _symbol(self, codes):
        code = next(
            code for size in range(1, 16) if (code := self._bits[self._at : self._at + size]) in codes
        )
        self._at += len(code)
        return codes[code]

    def _stored(self):
        self._at += -self._at % 8
        length = self._number(16)
        assert self._number(16) == length ^ 0xFFFF
        self._output += bytes(self._number(8) for _ in range(length))

    def _tables(self):
        literals, distances, listed = self._number(5) + 257, self._number(5) + 1, self._number(4) + 4
        given = {symbol: self._number(3) for symbol in _ORDER[:listed]}
        codes, sizes = _codes([given.get(symbol, 0) for symbol in range(19)]), []
        while len(sizes) < literals + distances:
            match self._symbol(codes):
                case 16:
                    sizes += sizes[-1:] * (3 + self._number(2))
                case 17:
                    sizes += [0] * (3 + self._number(3))
                case 18:
                    sizes += [0] * (11 + self._number(7))
                case size:
                    sizes.append(size)
        return _codes(sizes[:literals]), _codes(sizes[literals:])

    def _coded(self, literals, distances):
        while (symbol := self._symbol(literals)) != 256:
            if symbol < 256:
                self._output.append(symbol)
                continue
            least, extra = _LENGTHS[symbol - 257]
            length = least + self._number(extra)
            least, extra = _DISTANCES[self._symbol(distances)]
            distance = least + self._number(extra)
            assert distance <= self._window
            for _ in range(length):
                self._output.append(self._output[-distance])
