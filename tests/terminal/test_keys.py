"""Whatever a terminal sends for keys and the mouse."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duelhall_client.screens.app.input_decoder import Input, InputDecoder
from duelhall_client.screens.app.keys import binding_key

ONE_AT_A_TIME = 1


def decoded(data, size=None, encoding="utf-8"):
    decoder, size = InputDecoder(encoding), size or len(data) or 1
    return [each for start in range(0, len(data), size) for each in decoder.feed(data[start : start + size])]


def text_of(inputs):
    return "".join(each.text for each in inputs)


@pytest.mark.parametrize("size", [None, ONE_AT_A_TIME])
@pytest.mark.parametrize(
    ("sent", "read"),
    [
        (b"a\xffb\xc3\xab", "a\ufffdbë"),
        (b"\x1b[MC\x900q", "\x1b[<35;112;16Mq"),
        # These two coordinates are also one character of UTF-8.
        (b"\x1b[MC\xc3\xabq", "\x1b[<35;163;139Mq"),
        (b'\x1b[M"!!\x1b[M#!!', "\x1b[<2;1;1M\x1b[<2;1;1m"),
        (b"\x1b[Ma!!", "\x1b[<65;1;1M"),
        (b"\x1b[M \x00!q", "q"),
        (b"\x1b[32;120;3M\x1b[35;120;3M", "\x1b[<0;120;3M\x1b[<0;120;3m"),
        (b"\x1b[<0;5;6M\x1b[A\x1b[3$", "\x1b[<0;5;6M\x1b[A\x1b[3$"),
        (b"\x1b[47:63;2;63u", "\x1b[47;2;63u"),
        (b"\x1b[57358;65;65u", ""),
    ],
)
def test_reports_are_rewritten_however_they_are_split(sent, read, size):
    assert text_of(decoded(sent, size)) == read


def test_a_terminal_is_read_in_its_own_encoding():
    assert text_of(decoded(b"Zo\xeb", encoding="latin-1")) == "Zoë"


def test_only_a_non_latin_letter_is_named_by_its_place():
    assert decoded(b"\x1b[1081::113;;1081u") == [Input("\x1b[1081;;1081u", "q")]
    # On a French keyboard, A is where an English one has Q.
    assert decoded(b"\x1b[97::113;;97u") == [Input("\x1b[97;;97u", None)]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([b"\x1b[", b"M", b"u", b";", b":", b"<", b"1089"]) | st.binary(max_size=2)))
def test_any_bytes_decode_alike_whole_and_one_at_a_time(parts):
    data = b"".join([*parts, b"....."])
    assert text_of(decoded(data)) == text_of(decoded(data, ONE_AT_A_TIME))


@pytest.mark.parametrize(
    ("key", "bound"),
    [("Q", "q"), ("shift+q", "q"), ("ctrl+с", "ctrl+c"), ("й", "й"), ("shift+tab", "shift+tab"), ("1", "1")],
)
def test_a_keys_name(key, bound):
    assert binding_key(key) == bound
