"""An invite, a code or an address is found in whatever was put around it, and no other host is."""

import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duelhall_client.library import Spectator, Ticket
from duelhall_protocol.errors import Refusal
from duelhall_protocol.invites import CODE_ALPHABET, Address, BadInvite, Invite, parse_code
from duelhall_protocol.requests import parse_request
from tests.protocol.messages import INVITES, MESSAGES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.mark.parametrize("message", MESSAGES)
def test_every_invite_is_found_in_every_message(message):
    for invite in INVITES:
        assert Invite.parse(message.format(invite)) == Invite.parse(invite)


def test_any_punctuation_may_touch_an_invite():
    marks = [
        chr(each) for each in range(128, sys.maxunicode // 8) if unicodedata.category(chr(each))[0] == "P"
    ]
    for mark in marks:
        assert str(Invite.parse(f"{mark}{INVITES[0]}{mark}")) == INVITES[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("请加入192.168.1.20:8765/K7QF-2M9X吧", "192.168.1.20:8765/K7QF-2M9X"),
        ("Come.192.168.1.20:8765/K7QF-2M9X", "192.168.1.20:8765/K7QF-2M9X"),
        ("请加入wss://example.org/K7QF-2M9X吧", "wss://example.org/K7QF-2M9X"),
        ("１９２．１６８．１．２０：８７６５／Ｋ７ＱＦ－２Ｍ９Ｘ", "192.168.1.20:8765/K7QF-2M9X"),
        ("go to exam\u200bple.org:8765/K7QF-\n2M9X now", "example.org:8765/K7QF-2M9X"),
        ("go to my\u2011host:8765/k7qf 2m9x now", "my-host:8765/K7QF-2M9X"),
        ("[example.org/K7QF-2M9X](https://example.org/K7QF-2M9X)", "wss://example.org/K7QF-2M9X"),
        ("https://l.example/l.php?u=http%3A%2F%2Fa.test%3A81%2FK7QF-2M9X&h=AT0", "a.test:81/K7QF-2M9X"),
        ("https://l.example/url?q=http://a.test:81/K7QF-2M9X&sa=D", "a.test:81/K7QF-2M9X"),
        ("a.test:81/K7QF-2M… a.test:81/K7QF-2M9X", "a.test:81/K7QF-2M9X"),
        ("(laptop/abcdefgh)", "laptop:8765/ABCD-EFGH"),
        ("Game#3 192.168.1.20:8765/K7QF-2M9X", "192.168.1.20:8765/K7QF-2M9X"),
        ("Duel#2: laptop/K7QF-2M9X", "laptop:8765/K7QF-2M9X"),
        ("join#a.test:81/K7QF-2M9X", "a.test:81/K7QF-2M9X"),
        ("https://b.test/#rules then a.test:81/K7QF-2M9X", "a.test:81/K7QF-2M9X"),
    ],
)
def test_what_keyboards_and_messengers_did_is_undone(typed, meant):
    assert str(Invite.parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("laptop/abcdefgh", "laptop:8765/ABCD-EFGH"),
        ("please join my_laptop./K7-QF 2M-9X", "my_laptop:8765/K7QF-2M9X"),
        ("_laptop:81 / K7QF 2M9X/", "_laptop:81/K7QF-2M9X"),
        ("laptop.:81/K7QF-2M9X", "laptop.:81/K7QF-2M9X"),
        ("127.1/K7QF-2M9X", "127.1:8765/K7QF-2M9X"),
        ("wss://a.test/#top/K7QF-2M9X", "wss://a.test/K7QF-2M9X"),
        ("bücher.example/K7QF-2M9X", "xn--bcher-kva.example:8765/K7QF-2M9X"),
        ("例え。テスト/K7QF-2M9X", "xn--r8jz45g.xn--zckzah:8765/K7QF-2M9X"),
        ("例え.jp/K7QF-2M9X", "xn--r8jz45g.jp:8765/K7QF-2M9X"),
        ("wss://東京2020.jp/K7QF-2M9X", "wss://xn--2020-4x5f052k.jp/K7QF-2M9X"),
        ("[fe80::1%eth0]:81/K7QF-2M9X", "[fe80::1%eth0]:81/K7QF-2M9X"),
        ("wss://a.test/~ana/a,b/ABCD-EFGH/K7QF-2M9X", "wss://a.test/~ana/a,b/ABCD-EFGH/K7QF-2M9X"),
        ("wss://a.test/cardgame,x.y/K7QF-2M9X", "wss://a.test/cardgame,x.y/K7QF-2M9X"),
        ("wss://a.test/b.test:81/K7QF-2M9X", "wss://a.test/b.test:81/K7QF-2M9X"),
    ],
)
def test_what_release_0_1_read_means_the_same(typed, meant):
    assert str(Invite.parse(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "see trusted.org@elsewhere.org/K7QF-2M9X",
        "see wss://trusted.org@10.0.0.1/K7QF-2M9X",
        "see ftp://example.org/K7QF-2M9X",
        "see news://example.org/K7QF-2M9X",
        "see ana’s-laptop.local:8765/K7QF-2M9X",
        "see calm–river.example.com/K7QF-2M9X",
        "see wss://calm-\nriver.example.com/K7QF-2M9X",
        "see duel.exam\nple.org/K7QF-2M9X",
        "duelhall join duel. example.org/K7QF-2M9X",
        "see wss://exa!mple.org/K7QF-2M9X",
        "duelhall join duel.–example.org/K7QF-2M9X",
        "duelhall join 1\n92.168.1.20/K7QF-2M9X",
        "see l92.168.1.20/K7QF-2M9X",
        "see wss:// example.org/K7QF-2M9X",
        "see 192.168. 1.20:8765/K7QF-2M9X",
        "see 192.168.1.20: 8765/K7QF-2M9X",
        "see fd00::abcd:8765/K7QF-2M9X",
        "see example.org:http/K7QF-2M9X",
        "see https://example.org/download",
        "请加入duel.example.org/K7QF-2M9X",
    ],
)
def test_a_part_of_an_address_is_never_taken_for_the_host(typed):
    with pytest.raises(BadInvite):
        Invite.parse(typed)


@pytest.mark.parametrize("between", [" or ", ",", "\n", "、", " duelhall join ", "?next="])
@pytest.mark.parametrize("second", ["b.test:81/K7QF-2M9X", "wss://a.test/ABCD-EFGH"])
def test_two_invites_are_an_error_that_lists_them(between, second):
    with pytest.raises(BadInvite, match=f"2 different invites: a.test:81/K7QF-2M9X, {second}"):
        Invite.parse(f"a.test:81/K7QF-2M9X{between}{second}")


@pytest.mark.parametrize("message", ["{}", "({}),", "duelhall join {} a game?"])
@pytest.mark.parametrize("code", ["K7QF-2M9", "K7Q-2M9X", "k7qf2m9", "ABCD-EFG"])
def test_a_code_with_a_character_missing_says_so(message, code):
    for parse in (Invite.parse, parse_code):
        with pytest.raises(BadInvite, match="a character is missing"):
            parse(message.format(f"a.test:81/{code}"))
    with pytest.raises(BadInvite, match="a character is missing"):
        parse_code(message.format(code))


@pytest.mark.parametrize(
    ("code", "cause"), [("K7QF-2M9XX", "has 9"), ("K7QF-2M9U", '"U"'), ("К7QF-2M9X", '"К"')]
)
def test_other_slips_in_a_code_are_named(code, cause):
    with pytest.raises(BadInvite, match=cause):
        Invite.parse(f"Come to a.test:81/{code}!")


@pytest.mark.parametrize(
    "typed",
    [
        *("„K7QF-2M9X“", "(k7qf2m9x),", "room K7QF-2M9X, whatever", "ROOM K7QF-2M9X", "房间K7QF-2M9X。"),
        *("code: K7QF 2M9X!", "To return to it: duelhall resume K7QF-2M9X", "see a.test:81/K7QF-2M9X,"),
    ],
)
def test_a_code_is_found_in_a_message(typed):
    assert parse_code(typed) == "K7QF-2M9X"


def test_two_codes_are_an_error_that_lists_them():
    with pytest.raises(BadInvite, match="K7QF-2M9X, ABCD-EFGH"):
        parse_code("K7QF-2M9X or ABCD-EFGH")


def test_a_request_takes_only_a_code():
    with pytest.raises(Refusal, match="eight letters and digits"):
        parse_request({"type": "watch", "room": "room K7QF-2M9X"})


@pytest.mark.parametrize(
    "message",
    ["„{}“", "({}),", "{}?fbclid=x", "Mine is {}, e.g. at 18:30.", "服务器：{}。", "{}です", "Hi\n{}"],
)
@pytest.mark.parametrize("address", ["10.0.0.1", "a.test:81", "a.test", "wss://a.test/duel", "[::1]:81"])
def test_an_address_is_found_in_a_message(message, address):
    assert Address.parse(message.format(address)) == Address.parse(address)


def test_two_addresses_are_an_error_that_lists_them():
    with pytest.raises(BadInvite, match=r"a\.test:81, b\.test:82"):
        Address.parse("a.test:81 or b.test:82")


@pytest.mark.parametrize("path", ["/duelhall", "/duel-hall", "/games/v2"])
def test_a_path_is_not_a_damaged_code(path):
    assert str(Address.parse(f"Try wss://a.test{path} tonight")) == f"wss://a.test{path}"


def test_the_library_takes_a_message():
    message = "Join me! („127.0.0.1:81/K7QF-2M9X“)"
    ticket = Ticket.to_join(message, name="Ana")
    assert (ticket.server, ticket.room) == ("ws://127.0.0.1:81/", "K7QF-2M9X")
    assert Spectator(message).invite == Invite(Address("127.0.0.1", 81), "K7QF-2M9X")
    assert Ticket.to_create("„127.0.0.1:81“", "dream-duel", name="Ana").server == ticket.server


_LABELS = st.sampled_from(["a", "org", "duel", "x1", "my-laptop", "cardgame", "join", "ws", "http", "b2-c3"])
ANY_INVITE = st.builds(
    Invite,
    st.builds(
        Address,
        st.ip_addresses().map(str) | st.lists(_LABELS, min_size=1, max_size=3).map(".".join),
        st.sampled_from([80, 443, 8765]) | st.integers(1, 65535),
        st.booleans(),
        st.lists(_LABELS, max_size=2).map(lambda parts: "".join(f"/{part}" for part in parts)),
    ),
    st.text(CODE_ALPHABET, min_size=8, max_size=8).map(lambda code: f"{code[:4]}-{code[4:]}"),
)
# Without a slash, a text cannot hold an invite of its own.
PROSE = st.text(st.characters(exclude_characters="/／"), max_size=30)
OPENING = st.characters(categories=["Zs", "Ps", "Pi", "So"], exclude_characters="\ufffd") | st.sampled_from(
    '"*,!'
)
CLOSING = st.characters(categories=["Zs", "Pe", "Pf", "Po", "So"], exclude_characters="/／")


@pytest.mark.long
@seeded
@given(PROSE, OPENING, ANY_INVITE, CLOSING, PROSE)
def test_an_invite_is_found_in_any_text(before, opening, invite, closing, after):
    assert Invite.parse(f"{before}{opening}{invite}{closing}{after}") == invite


@seeded
@given(PROSE, ANY_INVITE, PROSE)
def test_text_that_touches_an_invite_never_cuts_its_host_short(before, invite, after):
    """Letters in front of a name make a longer name, and nobody could tell that from the text."""
    try:
        found = Invite.parse(f"{before}{invite}{after}")
    except BadInvite:
        return
    host = found.address.host
    assert host.endswith(invite.address.host) or host.startswith("xn--") or ".xn--" in host
    assert found.address.port == invite.address.port


@seeded
@given(PROSE, st.lists(ANY_INVITE, min_size=2, max_size=2, unique=True), PROSE)
def test_two_invites_in_any_text_are_both_listed(before, both, between):
    with pytest.raises(BadInvite) as error:
        Invite.parse(f"{before} {both[0]} {between} {both[1]}")
    assert f"{both[0]}, {both[1]}" in str(error.value)
