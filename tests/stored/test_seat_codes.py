"""Seat codes of format 1, which the browser client's `seat_code_test.ts` reads too. Never made again."""

import textwrap
from pathlib import Path

import pytest

from duelhall_client.library.files import read_json
from duelhall_protocol.seat_codes import BadSeatCode, SeatCode, find_seat_code

SAMPLES = read_json(Path(__file__).parent / "seat-code-1" / "codes.json")
CODE, OTHER_CODE = (sample["code"] for sample in SAMPLES["seats"][:2])


@pytest.mark.parametrize("sample", SAMPLES["seats"], ids=lambda sample: sample["about"])
def test_a_stored_code_is_read_and_written_alike(sample):
    seat = SeatCode(**sample["seat"])
    assert find_seat_code(sample["code"]) == seat
    assert seat.encode() == sample["code"]
    assert seat.token not in repr(seat)


def test_a_code_is_found_however_it_was_pasted():
    link = f"http://192.168.1.20:8765/K7QF-2M9X#seat={CODE}"
    for text in (
        f"\ufeff {CODE.lower()}\n",
        f"My seat is {link} so keep it",
        f"{link[:70]}… ({link}).",
        "\r\n> ".join(textwrap.wrap(link, 44)),
        CODE.replace("0", "O").replace("1", "l"),
    ):
        assert find_seat_code(text) == SeatCode(**SAMPLES["seats"][0]["seat"])


def test_an_invite_has_no_seat_code():
    for text in ("", "http://host/K7QF-2M9X", "A Dream Duel seat awaits 2 players", "duelseat.example:80"):
        assert find_seat_code(text) is None


def test_every_cut_and_every_wrong_character_is_noticed():
    cut = [f"#seat={CODE[:end]}" for end in range(len(CODE))] + [CODE[:40], CODE[20:]]
    mistyped = [CODE[:at] + "23"[CODE[at] == "2"] + CODE[at + 1 :] for at in range(len(CODE))]
    for text in cut + mistyped:
        with pytest.raises(BadSeatCode, match="cut short or mistyped"):
            find_seat_code(text)


def test_a_newer_code_and_two_codes_are_refused_as_such():
    with pytest.raises(BadSeatCode, match="newer Duelhall"):
        find_seat_code(SAMPLES["of_format_255"])
    with pytest.raises(BadSeatCode, match="several"):
        find_seat_code(f"{CODE} {OTHER_CODE}")
