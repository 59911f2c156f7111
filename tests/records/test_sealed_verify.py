"""`verify` and `replay` on sealed records, journals and exported seats."""

import json
from functools import cache

import pytest

from duelhall_client.cli.main import main
from duelhall_client.library import Ticket
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.library.sealed.journal import Content, SealedJournal
from duelhall_client.library.ticket import Progress
from duelhall_protocol.records import BadRecord, Unverifiable, parse_record
from duelhall_server.games.registry import find_game
from duelhall_server.kit.sealed_matches import SealedTable
from duelhall_server.records import compare_with_journal, replay, verify
from tests.records.sealed_tables import NAMES, SECRETS, as_json, mark_of, play, record_of, timeout

ROOM = "5EA1-ED00"


@cache
def whole():
    return play()


@cache
def stalled():
    """Both have locked for the second clash, and neither has opened."""
    return play(until=lambda table: len(table.chosen) == 6)


def findings(record):
    return " ".join(verify(parse_record(record)))


def place_of(record, kind):
    lines = [text.rpartition("\n")[2] for _, text, _ in record["posts"]]
    return next(place for place, line in enumerate(lines) if line.startswith(kind))


def test_a_match_verifies_after_any_post():
    table = SealedTable(find_game("dream-duel"), {}, SECRETS)
    for post in [*stalled().posts, None]:
        found = findings(record_of(table) | mark_of(table))
        assert "They do not end the match." in found
        assert ("still owed" in found, "the server dropped" in found) == (bool(table.referee.owing),) * 2
        if post:
            table.post(post.seat, post.text)
    assert 'Ana still owed "open". Ben still owed "open".' in found
    assert table.referee.code in found


def flipped(text):
    return text[:-1] + ("0" if text[-1] != "0" else "1")


@pytest.mark.parametrize("kind", ["hello", "link", "fan", "pick", "share", "move", "lock", "open"])
@pytest.mark.parametrize("damage", ["seat", "text", "signature", "repeat", "shape"])
def test_a_damaged_post_is_named(kind, damage):
    record = record_of(whole())
    place = place_of(record, kind)
    seat, text, signature = post = record["posts"][place]
    record["posts"][place : place + 1] = {
        "seat": [[1 - seat, text, signature]],
        "text": [[seat, flipped(text), signature]],
        "signature": [[seat, text, flipped(signature)]],
        "repeat": [post, post],
        "shape": [[seat, text]],
    }[damage]
    with pytest.raises(BadRecord, match=f"^Post {place + 1 + (damage == 'repeat')} "):
        findings(record)


def test_a_proof_is_checked_although_its_post_is_signed():
    table = play("seven-wonders-duel", {"draft": "pass"}, until=lambda t: "vouch" in str(t.referee.duties(0)))
    record, text = record_of(table), table.owed_text(0)
    record["posts"].append(list(table.players[0].sign(text[:-128] + text[-64:] + text[-128:-64])))
    for use in (verify, replay):
        with pytest.raises(BadRecord, match=rf'^Post {len(record["posts"])} \(Ana: "vouch"\) .* ring'):
            use(parse_record(record))


def test_the_moves_must_be_those_of_the_posts():
    record = record_of(whole())
    moves, call = record["moves"], place_of(record, "move") + 1
    opens = [
        n for n, post in enumerate(record["posts"], 1) if "\nopen " in post[1] and post[0] == moves[1][0]
    ]
    for listed, fault in [
        (
            [[moves[0][0], "call nothing"], *moves[1:]],
            f'Move 1 is listed as .*"call nothing".* post {call} has',
        ),
        ([moves[0], moves[2], moves[1], *moves[3:]], f"Move 2 is listed as .* post {opens[0]} has"),
        (moves[:-1], f"Move {len(moves)} is not listed, but post "),
        ([*moves, [0, "call age"]], f"Move {len(moves) + 1} .* is in none of the"),
    ]:
        with pytest.raises(BadRecord, match=fault):
            findings(record | {"moves": listed})


def test_the_outcome_must_follow_from_the_posts():
    record = record_of(whole())
    other = record["outcome"] | {"winner": 1 - record["outcome"]["winner"]}
    for change, fault in [
        ({"outcome": other}, f"after post {len(record['posts'])}, they end it as"),
        ({"outcome": None}, "The lack of an outcome"),
        ({"outcome": timeout(whole()), "is_claimed": True}, "they end it as"),
        ({"is_claimed": True}, "nothing to claim"),
    ]:
        with pytest.raises(BadRecord, match=fault):
            findings(record | change)


@pytest.mark.parametrize(
    ("change", "outcome", "fault"),
    [
        ({"is_claimed": False}, {}, r"after post \d+, the match is not over"),
        ({}, {"reason": "five-claims"}, "only posts can end"),
        ({}, {"reason": "agreed", "winner": None}, "only posts can end"),
        ({}, {"scores": [5, 0]}, "not the scores"),
        ({}, {"reason": "aborted"}, "has no winner"),
        ({}, {"reason": "aborted", "winner": None}, "both players had moved"),
        ({"unpaid": [[1, "open"]]}, {}, r'After post \d+, Ana owed "open"'),
        ({"unpaid": [[0, "open"], [1, "open"], [1, "link"]]}, {}, 'Ben did not owe "link"'),
        ({"posts": None}, {}, "it has no `posts`"),
        ({"format": 2}, {}, "fields of a sealed match"),
        ({"shuffles": {}}, {}, "a sealed match has no"),
        ({"game": "splendor-duel"}, {}, "Post 1 .* game, rules or options may have been changed"),
    ],
)
def test_a_claim_is_held_to_what_a_server_could_claim(change, outcome, fault):
    claim = timeout(stalled())
    assert "only the server's claim" in findings(record_of(stalled(), claim))
    with pytest.raises(BadRecord, match=fault) as raised:
        findings(record_of(stalled(), claim | outcome) | change)
    assert not isinstance(raised.value, Unverifiable)


@pytest.mark.parametrize(
    "change", [{"rules": 2}, {"game": "chess"}, {"options": {"expansion": "on"}}], ids=str
)
def test_unknown_rules_are_no_fault(change):
    with pytest.raises(Unverifiable, match="newer Duelhall"):
        findings(record_of(stalled()) | change)


def test_the_posts_are_held_against_the_journals_mark():
    record = record_of(stalled())
    assert "first 9 posts" in findings(record | mark_of(stalled(), 9))
    with pytest.raises(BadRecord, match=f"stops after post {len(record['posts'])}, and your journal had"):
        findings(record | mark_of(whole()))
    with pytest.raises(BadRecord, match="up to post 9 are not those"):
        findings(record | mark_of(play(secrets=[b"a" * 32, b"b" * 32], until=lambda t: t.chosen), 9))
    with pytest.raises(Unverifiable, match="key may be anyone's"):
        findings(record | mark_of(stalled(), 0))


def test_a_saved_journal_may_be_longer_unless_the_server_ended_the_match():
    compare_with_journal(parse_record(record_of(stalled())), whole().posts)
    with pytest.raises(BadRecord, match=f"before post {len(stalled().posts) + 1} "):
        compare_with_journal(parse_record(record_of(stalled(), timeout(stalled()))), whole().posts)


def test_a_seats_own_secret_shows_the_cards_that_it_never_disclosed():
    record = parse_record(record_of(stalled(), timeout(stalled())))
    for secrets, shown_as in [({}, None), ({0: SECRETS[1]}, None), ({0: SECRETS[0]}, 0)]:
        played = replay(record, secrets)
        views = [as_json(played.state(step, 0)["view"]) for step in range(played.moves + 1)]
        assert views == stalled().views[shown_as][:5]
        assert [played.shown_as(4, seat) for seat in (0, 1)] == [shown_as, None]
        assert "#" not in repr([played.state(5, seat) for seat in (0, 1)])


def content_of(table):
    fields = {"room": ROOM, "seat": 0, "game": "dream-duel", "rules": 1, "options": {}}
    return Content(**fields, secret=SECRETS[0].hex(), posts=table.posts, locks=table.locks[0])


def save_seat(home, table, address="127.0.0.1:1"):
    ticket = Ticket.to_join(f"{address}/{ROOM}", name=NAMES[0], sealed="require").changed(
        game="dream-duel", seat=0, mode="sealed", progress=Progress(opponent=NAMES[1])
    )
    seat = SeatFolder(home).add(ticket)
    seat.release()
    SealedJournal.create(seat.sealed_journal, content_of(table))
    return seat


def written(path, fields):
    path.write_text(json.dumps(fields))
    return path


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Returns the exit code and all that was printed, in which there is no secret."""
    monkeypatch.setenv("DUELHALL_HOME", str(tmp_path))

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["duelhall", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        printed = " ".join("".join(capsys.readouterr()).split())
        assert SECRETS[0].hex()[:12] not in printed
        return ending.value.code or 0, printed

    return run


def test_an_unfinished_match_is_verified_from_its_seat_in_any_form(tmp_path, command, server):
    # Given a code, the command asks the seat's server whether the match has ended. This one has no such room.
    seat = save_seat(tmp_path, stalled(), server.address)
    fields = seat.ticket.model_dump(mode="json") | {
        "sealed_journal": content_of(stalled()).model_dump(mode="json")
    }
    copied = tmp_path / "copy"
    copied.write_bytes(seat.sealed_journal.read_bytes())
    for given in (
        ROOM.lower(),
        seat.path,
        seat.sealed_journal,
        written(tmp_path / "out.json", fields),
        copied,
    ):
        code, said = command("verify", given)
        assert (code, said.startswith("Verified so far. Every post")) == (0, True), said
        assert f'{"Player 2" if given == copied else "Ben"} still owed "open"' in said

    fields["sealed_journal"]["posts"][4][2] = "00" * 64
    assert "Post 5 (" in command("verify", written(tmp_path / "out.json", fields))[1]
    fields["sealed_journal"]["posts"][2][0] = 7
    assert "Post 3 is not a seat" in command("verify", written(tmp_path / "out.json", fields))[1]
    fields["sealed_journal"]["secret"] += "0"
    assert "journal is damaged: secret" in command("verify", written(tmp_path / "out.json", fields))[1]
    copied.write_bytes(copied.read_bytes().replace(b"hello", b"jello"))
    assert "is damaged" in command("verify", copied)[1]
    seat.sealed_journal.unlink()
    assert command("verify", ROOM) == (1, f"{ROOM}: Not verified. This sealed seat's journal is not here.")
    assert "neither a file nor" in command("verify", "2222-2222")[1]
    seat.save(seat.ticket.changed(mode="ordinary"))
    assert "not sealed" in command("verify", seat.path)[1]


def test_a_record_is_compared_with_the_journal_in_this_home(tmp_path, command):
    path = written(tmp_path / "record.json", record_of(whole()))
    assert command("verify", path)[1].endswith("nothing shows who signed these posts.")
    save_seat(tmp_path, whole())
    assert command("verify", path)[1].endswith("saved on this computer agrees.")

    # The same seats sign another ending, as they could be made to from an old copy of a journal.
    fork = play(until=lambda table: table.chosen)
    fork.post(1, "resign")
    code, said = command("verify", written(path, record_of(fork)))
    assert (code, f'Post {len(fork.posts)} (Ben: "resign") is not the one in your saved' in said) == (1, True)


def test_a_claimed_outcome_is_not_called_verified(tmp_path, command):
    path = written(tmp_path / "record.json", record_of(stalled(), timeout(stalled())) | mark_of(stalled()))
    assert command("verify", path)[1].startswith("Verified, apart from the outcome.")
    code, said = command("replay", path, "--plain")
    assert (code, "#" in said, "Move 4 of 4" in said) == (0, False, True)
    assert "Ben runs out of time. That is only the server's claim." in said
    assert "so that is a spectator's view" in said
    save_seat(tmp_path, stalled())
    said = command("replay", path, "--plain")[1]
    assert ("spectator's view" in said, " draws " in said) == (False, True)
    state = json.loads(command("replay", path, "--json")[1])
    assert (state["view"], state["outcome"]) == (stalled().views[None][4], timeout(stalled()))
