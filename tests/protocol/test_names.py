"""Names that show nothing, look alike or break sentences: new ones are mended, and stored ones kept."""

import pytest

from duelhall_client.cli.commands import lobby
from duelhall_client.library import Session, Ticket
from duelhall_protocol.names import clean_name, clean_new_name, distinct_names, name_to_store
from duelhall_protocol.records import parse_record
from duelhall_server.records import verify
from tests.support.staging import stage
from tests.support.wire import level, move, new_token

BLANKS = ["\u3164", "\u115f\u1160", "\uffa0", "\u2800 \u2800", "\u3164\u200d\u0301", "\U000e0fff"]
COMPOSED, DECOMPOSED = "Zo\u00eb", "Zoe\u0308"


@pytest.mark.parametrize("blank", BLANKS)
def test_a_blank_name_is_refused_when_new_and_shown_as_its_seat_when_stored(blank):
    assert distinct_names(["Ana", clean_name(blank)]) == ("Ana", "Player 2")
    with pytest.raises(ValueError, match="can be seen"):
        clean_new_name(blank)


@pytest.mark.parametrize("name", ["한", "\u1112\u1161\u11ab", "⠁⠝⠁", "👩\u200d🚀", "You Li", "Young", "Io"])
def test_other_names_are_left_as_they_are(name):
    assert clean_new_name(name) == name_to_store(name, 1, "Ana") == name


@pytest.mark.parametrize(
    "other", [DECOMPOSED, "ZOE\u0308", "Zo\u200d\u00eb", "Zo\u00eb\u3164", "Zo\u00eb\ufe0f"]
)
def test_names_that_look_alike_are_told_apart(other):
    assert distinct_names([COMPOSED, other]) == (f"{COMPOSED} (1)", f"{other} (2)")


@pytest.mark.parametrize("name", ["You", "you", "Ｙｏｕ", "I", "Nobody", "Your opponent"])
def test_a_name_that_would_mean_somebody_else_is_quoted(name):
    assert distinct_names(["Ana", name]) == ("Ana", f'"{name}"')


def test_the_lobby_shows_a_stored_blank_name_as_its_seat():
    room = {"room": "K7QF-2M9X", "title": "Dream Duel", "options": {}, "clock": None, "is_open": False}
    item = lobby._item(room | {"game": "dream-duel", "players": [{"name": "\u3164"}, {"name": "You"}]})
    assert item.label == 'Watch Player 1 against "You"'


@pytest.mark.long
async def test_a_server_gives_no_new_seat_to_a_blank_name(server, dial):
    ana, stranger = await (await dial(server)).sit("create", game="dream-duel"), await dial(server)
    for kind, fields in (("join", {"room": ana.room}), ("create", {"game": "dream-duel"})):
        answer = await stranger.ask(kind, name="\u3164", token=new_token(), **fields)
        assert (answer.get("code"), "can be seen" in answer.get("message", "")) == ("bad_message", True)
    await stranger.sit("join", room=ana.room)


@pytest.mark.parametrize(
    ("names", "told"),
    [(("Ana", "You"), '"You" resigns.'), ((COMPOSED, DECOMPOSED), f"{COMPOSED} (2) resigns.")],
)
async def test_events_say_who_is_meant_to_any_client(server, dial, names, told):
    host = await (await dial(server)).sit("create", game="dream-duel", name=names[0])
    guest = await (await dial(server)).sit("join", room=host.room, name=names[1])
    await level(host, guest)
    await move(host, guest)
    assert (await guest.ask("resign"))["events"][-1]["text"] == told
    record = (await guest.ask("record"))["record"]
    assert verify(parse_record(record))


@pytest.mark.parametrize("names", [("Ana", "\u3164"), ("Ana", "You"), (COMPOSED, DECOMPOSED)])
async def test_a_stored_name_resumes_with_the_same_history_verifies_and_gets_its_rematch(
    redis, server, names
):
    tickets = await stage(redis, server, "dream-duel", names=names, code="NAME-5000", seed=names)
    first, second = (Ticket.model_validate_json(ticket.model_dump_json()) for ticket in tickets)
    async with Session(first) as host, Session(second) as guest:
        await guest.resign()
        assert guest.history[-1]["text"] == f"{names[1]} resigns."
        record = await guest.record()
        assert record["players"] == list(names)
        assert verify(parse_record(record))
        await host.offer("rematch")
        await guest.offer("rematch")
    async with Session(guest.ticket.to_rematch(guest.state["rematch"])) as again:
        assert again.seat == 1
