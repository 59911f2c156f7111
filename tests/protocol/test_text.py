import pytest

from duelhall_protocol.names import clean_name, distinct_names
from duelhall_protocol.text import printable


@pytest.mark.parametrize(
    "name", ["小明", "Zoë", "علی\u200cرضا", "👩\u200d🚀", "[bold]{0}%s", "山田\u3000太郎", "x" * 40]
)
def test_a_name_may_be_in_any_script(name):
    assert clean_name(f"\ufeff {name}\r\n") == name


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200d", "x" * 41, "a\x1b[2Jb", "a\nb", "a\x9b1m", "a\u202eb", "\ud800"]
)
def test_a_name_cannot_be_blank_long_or_hold_controls(name):
    with pytest.raises(ValueError, match="a name"):
        clean_name(name)


@pytest.mark.parametrize("name", ["\u200d \u200d \u200d", "\U000e0041"])
def test_a_name_cannot_be_all_invisible(name):
    with pytest.raises(ValueError, match="printable"):
        clean_name(name)


def test_controls_become_visible_marks():
    assert printable("a\x1b]0;title\x07\nb") == "a\ufffd]0;title\ufffd\ufffdb"


def test_two_players_of_one_name_are_told_apart():
    assert distinct_names(["ana", "Ana"]) == ("ana (1)", "Ana (2)")
