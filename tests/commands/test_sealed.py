"""Choosing and playing a sealed match through the real commands."""

import asyncio
import json
import re

import pytest

from duelhall_client.library import Sealing, Session, Ticket
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.library.sealed.journal import SealedJournal
from tests.support.processes import until
from tests.support.sealed import checked, settled, step

MOVES = ["1"] * 40
WARNING = "Whoever runs this server could see your cards."


@pytest.mark.long
def test_a_piped_match_prints_each_position_once_and_no_waits_for_cards(server, run, tmp_path):
    ana = run("ana", "host", "dream-duel", "--name", "Ana", "--server", server.address, "--sealed")
    invite = ana.invite()
    cat = run("cat", "watch", invite)
    cat.expect("You are watching")
    ben = run("ben", "join", invite, "--name", "Ben")
    for player in (ana, ben):
        player.type(*MOVES)
    assert (ana.end(), ben.end(), cat.end()) == (0, 0, 0)

    (code,), (same,) = (
        re.findall(r"Sealed, with match code ([0-9a-f]{8})", each.output) for each in (ana, ben)
    )
    assert code == same
    assert "Compare the code with Ben's" in ana.output
    assert ("this match is sealed" in cat.output, code in cat.output) == (True, False)
    for seat, (name, player) in enumerate({"Ana": ana, "Ben": ben}.items()):
        (record,) = (json.loads(path.read_text()) for path in tmp_path.glob(f"{name.lower()}/records/*"))
        assert record["options"] == {"edition": "2"}
        assert player.output.count("Your move:") == sum(mover == seat for mover, _ in record["moves"])
        assert not re.search(f"Waiting for (Ana and|{name})|Not played|could see", player.output)
        assert "Verified: every post and proof holds, and the outcome follows." in player.output


@pytest.mark.long
async def test_a_last_piped_move_and_the_closing_shares_are_stored_before_the_client_leaves(
    server, run, tmp_path
):
    async with checked(Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="require")) as ana:
        ben = run("ben", "join", f"{server.address}/{ana.ticket.room}", "--name", "Ben")
        await until(lambda: ana.state["view"] and not ana.state["seal"]["owing"], "the deal")
        if ana.prompt:
            await ana.act("call age")
        else:
            ben.type("call age")
        await until(lambda: ana.prompt, "the call")
        await ana.act(ana.prompt["actions"][0])
        ben.type("1")
        assert await asyncio.to_thread(ben.end) == 0
        await until(lambda: not ana.state["seal"]["owing"], "the clash")
        assert ana.state["view"]["clash"] == 2

        resumed = run("ben", "resume")
        resumed.type("resign", "yes")
        assert await asyncio.to_thread(resumed.end) == 0
        (path,) = tmp_path.glob("ben/seats/*.sealed")
        own = [post.text.split()[0] for post in SealedJournal.open(path).content.posts if post.seat == 1]
        assert own[-2:] == ["resign", "share"]


@pytest.mark.long
def test_a_rematch_is_sealed_anew_with_its_clock_and_chat(server, run):
    flags = ("--server", server.address, "--clock", "10+5")
    ana = run("ana", "host", "splendor-duel", *flags, has_keyboard=True, DUELHALL_SEALED="prefer")
    ben = run("ben", "join", ana.invite(), has_keyboard=True)
    ben.sit_down()
    first = ana.expect(r"match code (\w+)")[1]
    ben.expect("match code")
    ana.type("say Hello", "board", "draw", "yes")
    ana.expect(rf"(?s)Time left.*Sealed, with match code {first}\..*yours withdraws it")
    ben.expect("(?s)Hello.*offers a draw")
    ben.type("draw", "yes")
    for player in (ana, ben):
        player.expect(r'(?s)A draw by agreement\.\n.*Type "rematch"')
        player.type("rematch")
    assert ana.expect(r"match code (\w+)")[1] == ben.expect(r"match code (\w+)")[1] != first


@pytest.mark.parametrize(
    ("flags", "variable", "is_warned"), [((), "", True), ((), "No", False), (("--no-sealed",), "1", False)]
)
async def test_a_guest_in_an_ordinary_room_is_warned_unless_they_chose_one(
    server, run, tmp_path, flags, variable, is_warned
):
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana:
        ben = run("ben", "join", f"{server.address}/{ana.ticket.room}", *flags, DUELHALL_SEALED=variable)
        await asyncio.to_thread(ben.expect, "The cards are dealt")
        assert await asyncio.to_thread(ben.end) == 0
    before_the_deal = ben.output.partition("The cards are dealt")[0]
    assert (WARNING in before_the_deal, "could read them in its storage" in before_the_deal) == (
        is_warned,
        not is_warned,
    )
    (seat,) = SeatFolder(tmp_path / "ben").list().seats
    assert (seat.ticket.mode, seat.ticket.format) == ("ordinary" if is_warned else None, 1)


@pytest.mark.long
def test_a_fallback_keeps_its_mark_and_is_never_taken_for_what_sealed_asks(server, run, finished):
    invite = run("ana", "host", "dream-duel", "--server", server.address).invite()
    ben = run("ben", "join", invite)
    ben.expect("The cards are dealt")
    ben.end()
    assert WARNING in finished("ben", "resume")
    assert "not sealed" in finished("ben", "status")
    assert "less than --sealed asks for" in finished("ben", "join", invite, "--sealed", code=1)


@pytest.mark.long
def test_the_deal_of_an_ordinary_match_waits_for_a_host_who_has_left(server, run, finished):
    invite = re.search(
        r"duelhall join (\S+)", finished("ana", "host", "dream-duel", "--server", server.address)
    )[1]
    ben = run("ben", "join", invite)
    ben.expect(f"(?s){WARNING}.*to connect and add their share of the shuffle")
    finished("ana", "resume")
    ben.expect("The cards are dealt")


@pytest.mark.long
def test_seats_that_cannot_agree_are_refused_and_leave_no_file(server, run, finished, tmp_path):
    ordinary = run("ana", "host", "dream-duel", "--name", "Ana", "--server", server.address)
    sealed = run("cat", "host", "dream-duel", "--server", server.address, "--sealed")
    invite = ordinary.invite()
    refused = finished("ben", "join", invite, code=1, DUELHALL_SEALED="yes")
    assert "You require a sealed match, but Ana has chosen an ordinary one" in refused
    assert "without --no-sealed" in finished("ben", "join", sealed.invite(), "--no-sealed", code=1)
    assert 'DUELHALL_SEALED cannot be "maybe"' in finished(
        "ben", "join", invite, code=1, DUELHALL_SEALED="maybe"
    )
    assert "cannot go with --browser" in finished(
        "ben", "host", "dream-duel", "--sealed", "--browser", code=1
    )
    assert [path.name for path in (tmp_path / "ben").rglob("*")] == ["seats"]


async def test_a_requiring_client_that_finds_an_ordinary_room_calls_it_off(server, finished, tmp_path):
    """The seat was taken while the player only preferred sealing, so the server has no reason to refuse."""
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana:
        invite = f"{server.address}/{ana.ticket.room}"
        seat = SeatFolder(tmp_path / "ben").add(Ticket.to_join(invite, name="Ben", sealed="prefer"))
        async with Session(seat.ticket, save=seat.save, sealing=Sealing(on_fallback="wait")):
            seat.release()
        output = await asyncio.to_thread(finished, "ben", "join", invite, "--sealed", code=1)
        assert "This match is not sealed. You require a sealed match" in output
        await until(lambda: ana.state["outcome"], "the abort")
    assert (ana.state["outcome"]["reason"], ana.state["view"]) == ("aborted", None)
    assert not list(tmp_path.glob("ben/seats/*"))


@pytest.mark.long
@pytest.mark.parametrize(("damage", "words"), [(None, "journal is not here"), ('["post", 1]', "is damaged")])
async def test_a_seat_with_a_lost_or_damaged_journal_refuses_moves_and_resigns(
    server, finished, tmp_path, damage, words
):
    async with checked(Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="require")) as ana:
        ticket = Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben", sealed="prefer")
        seat = SeatFolder(tmp_path / "ben").add(ticket)
        async with checked(ticket, seat.sealed_journal, save=seat.save) as ben:
            await settled(ana, ben)
            await step(ana, ben)
        seat.release()
        seat.sealed_journal.write_text(damage) if damage else seat.sealed_journal.unlink()
        if damage:
            report = await asyncio.to_thread(finished, "ben", "doctor", code=1)
            assert re.search(r"Journal.*is damaged.*Do not restore", report)
        else:
            assert "journal not here" in await asyncio.to_thread(finished, "ben", "status")
        output = await asyncio.to_thread(finished, "ben", "resume", lines=["1", "resign", "yes"])
        assert re.search(f"Not played. .*{words}.*you can still resign", output)
        assert "Ana wins by resignation. That is the server's claim." in output


@pytest.mark.long
async def test_a_seat_that_halts_frees_its_piped_move_and_saves_what_it_accepted(server, run, tmp_path):
    async with checked(
        Ticket.to_create(server.address, "splendor-duel", name="Ana", sealed="require")
    ) as ana:
        ben = run("ben", "join", f"{server.address}/{ana.ticket.room}")
        if (await asyncio.to_thread(ben.expect, "Your move|Waiting for Ana\\."))[0] == "Your move":
            ben.type("1")
            await asyncio.to_thread(ben.expect, "Waiting for Ana\\.")
        await until(lambda: ana.prompt, "Ana's turn")
        ben.type("1")
        next(tmp_path.glob("ben/seats/*.sealed")).unlink()
        await ana.act(ana.prompt["actions"][0])
        assert await asyncio.to_thread(ben.end) == 0
    assert re.search("Not played. .*has been deleted or moved.*you can still resign", ben.output)
    assert "Not verified: this client stopped the match" in ben.output
    assert list(tmp_path.glob("ben/records/*.json"))
