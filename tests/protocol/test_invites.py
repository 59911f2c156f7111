import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duelhall_protocol.invites import Address, BadInvite, Invite, listening_place


@pytest.mark.parametrize(
    "typed",
    [
        "192.168.1.20:8765/K10F-2M9X",
        "192.168.1.20/k10f2m9x",
        " '192.168.1.20:8765/KIOF-2M9X' ",
        "“192.168.1.20:8765/KlOF–2M9X”.",
        "\ufeffws://192.168.1.20:8765/K10F-2M9X/\r\n",
        "HTTP://192.168.1.20:8765/K10F 2M9X.",
        "`duelhall join 192.168.1.20:8765/K10F-2M9X`",
        "<ws://192.168.1.20:8765/K10F-2M9X>",
    ],
)
def test_every_spelling_is_the_same_invite(typed):
    assert str(Invite.parse(typed)) == "192.168.1.20:8765/K10F-2M9X"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("https://Play.Example.org/K7QF-2M9X", "wss://play.example.org:443/"),
        ("wss://example.org:8443/games/Duel/K7QF-2M9X", "wss://example.org:8443/games/Duel/"),
        ("http://example.org/K7QF-2M9X", "ws://example.org:80/"),
        ("http://example.org/join/K7QF-2M9X", "ws://example.org:80/join/"),
        ("[FD00:0::2]:9000/K7QF-2M9X", "ws://[fd00::2]:9000/"),
    ],
)
def test_a_url_keeps_its_scheme_port_and_path(typed, url):
    invite = Invite.parse(typed)
    assert invite.address.url == url
    assert Invite.parse(str(invite)) == invite
    assert Address.parse(url) == invite.address


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("K7QF-2M9X", "both an address and a room code"),
        ("ws://host:8765", "both an address and a room code"),
        ("host:8765/K7QF", "eight letters and digits"),
        ("host:8765/K7QF-2M9U", "eight letters and digits"),
        ("host:99999/K7QF-2M9X", "port from 1 to 65535"),
        ("ftp://host/K7QF-2M9X", "not a server's address"),
        ("trusted.org@elsewhere.org/K7QF-2M9X", "not a server's address"),
        ("ho\x1bst/K7QF-2M9X", "not a server's address"),
    ],
)
def test_a_bad_invite_says_what_is_wrong(typed, cause):
    with pytest.raises(BadInvite, match=cause):
        Invite.parse(typed)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text() | st.lists(st.sampled_from([*"a1:/.[]@ -é", "ws://", "wss://", "::1"])).map("".join))
def test_any_text_is_refused_or_read_to_a_stable_form(address):
    try:
        invite = Invite.parse(f"{address}/K7QF-2M9X")
    except BadInvite as error:
        message = str(error)
    else:
        assert Invite.parse(str(invite)) == invite
        assert Address.parse(invite.address.url) == invite.address
        message = str(invite)
    assert "\x1b" not in message


def test_a_listening_place_is_put_in_words():
    assert listening_place("all", 443) == "port 443 of all interfaces"
    assert listening_place("::1", 8765) == "port 8765 of ::1"
