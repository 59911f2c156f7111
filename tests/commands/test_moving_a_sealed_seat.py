"""A sealed seat moves with its journal, and any other copy of it can only watch and resign."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.saves import transfer
from duelhall_client.library import DuelhallError, Ticket
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.library.sealed.journal import SealedJournal
from duelhall_protocol.sealed.player import Player
from duelhall_protocol.sealed.secret import Secret
from duelhall_protocol.sealed.transcript import first_head
from duelhall_protocol.seat_links import NO_ENTROPY, find_seat_link
from tests.commands.test_browser_relay import get
from tests.support.own_browser import BrowserCommand
from tests.support.processes import until
from tests.support.sealed import checked, settled, step

MOVES = ["1"] * 40


def only_seat(home):
    (seat,) = SeatFolder(home).list().seats
    return seat


def journal_in(home):
    return SealedJournal.open(only_seat(home).sealed_journal).content


@asynccontextmanager
async def resumed(home):
    seat = only_seat(home)
    async with checked(seat.ticket, seat.sealed_journal, save=seat.save) as session:
        yield session


@pytest.fixture
async def ana(server, tmp_path):
    """Ben's seat in her match is saved in the home `ben`."""
    async with checked(
        Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="require")
    ) as session:
        ticket = Ticket.to_join(f"{server.address}/{session.ticket.room}", name="Ben", sealed="prefer")
        SeatFolder(tmp_path / "ben").add(ticket).release()
        async with resumed(tmp_path / "ben") as ben:
            await settled(session, ben)
            await step(session, ben)
        yield session


@pytest.fixture
def seat_command(tmp_path):
    """`seat export` and `seat import` in this process, where a case costs no start-up."""

    def run(verb, home, name):
        cli, path = CliContext(tmp_path / home, None, True), tmp_path / name
        return (
            transfer.export_seat(cli, None, path)
            if verb == "export"
            else transfer.import_seat(cli, str(path))
        )

    return run


@pytest.mark.long
def test_a_hosts_seat_moves_away_and_back_while_its_machine_goes_on_hosting(run, finished, tmp_path):
    desktop = run("desktop", "host", "dream-duel", "--name", "Ana", "--host", "127.0.0.1", "--port", "0")
    ben = run("ben", "join", desktop.invite(), "--name", "Ben")
    ben.type(*MOVES)
    desktop.type("1", "1")
    assert desktop.end() == 0
    code, secret = re.search(r"match code \w+", desktop.output)[0], journal_in(tmp_path / "desktop").secret

    there, back = tmp_path / "there.json", tmp_path / "back.json"
    output = finished("desktop", "seat", "export", "--to", there)
    assert all(words in output for words in ("only copy", "replay draws", "browser", "must go on hosting"))
    assert json.loads(there.read_text())["sealed_journal"]["secret"] == secret
    assert not [path for path in tmp_path.glob("desktop/seats/*") if secret in path.read_text()]
    finished("desktop", "stop")
    assert "Your server is running" in finished("desktop", "resume", lines=["no"])

    finished("laptop", "seat", "import", there)
    assert code in finished("laptop", "resume", lines=["1", "1"])
    finished("laptop", "seat", "export", "--to", back)
    assert not list(tmp_path.glob("laptop/seats/*"))
    finished("desktop", "seat", "import", back)
    assert "Verified: every post and proof holds" in finished("desktop", "resume", lines=MOVES)


async def test_an_import_never_takes_a_journal_back(ana, seat_command, tmp_path, capsys):
    seat_command("export", "ben", "old.json")
    for home in ("laptop", "spare"):
        seat_command("import", home, "old.json")
    async with resumed(tmp_path / "laptop") as ben:
        await step(ben, ana)
    newer = journal_in(tmp_path / "laptop")
    seat_command("import", "laptop", "old.json")
    assert "the newer journal here is kept" in capsys.readouterr().err
    assert journal_in(tmp_path / "laptop") == newer

    seat_command("export", "laptop", "new.json")
    seat_command("import", "spare", "new.json")
    assert journal_in(tmp_path / "spare") == newer

    # A text that the server may have read counts, although it is in no transcript.
    seat_command("import", "ben", "old.json")
    SealedJournal.open(only_seat(tmp_path / "ben").sealed_journal).add_text("resign")
    seat_command("import", "ben", "old.json")
    with pytest.raises(DuelhallError, match="their journals disagree"):
        seat_command("import", "ben", "new.json")
    assert journal_in(tmp_path / "ben").outstanding == "resign"

    only_seat(tmp_path / "ben").sealed_journal.write_text('["post", 1]')
    with pytest.raises(DuelhallError, match="may be newer than the imported one"):
        seat_command("import", "ben", "new.json")


async def test_an_export_that_fails_leaves_the_one_copy_here(ana, seat_command, tmp_path):
    before = journal_in(tmp_path / "ben")
    async with resumed(tmp_path / "ben"):
        with pytest.raises(DuelhallError, match="open in another program"):
            seat_command("export", "ben", "seat.json")
    # The file's name is allowed, and that of its draft is too long.
    with pytest.raises(DuelhallError, match="Cannot write"):
        seat_command("export", "ben", "s" * 255)
    assert (journal_in(tmp_path / "ben"), (tmp_path / "seat.json").exists()) == (before, False)

    only_seat(tmp_path / "ben").sealed_journal.unlink()
    with pytest.raises(DuelhallError, match="is missing, so it can only watch and resign"):
        seat_command("export", "ben", "seat.json")


@pytest.mark.long
async def test_a_seat_that_has_been_in_a_browser_plays_on_as_trusting(ana, seat_command, finished, tmp_path):
    seat_command("export", "ben", "seat.json")
    fields = json.loads((tmp_path / "seat.json").read_text())
    for name, change, fault in (
        ("cut.json", {"secret": "00"}, "sealed journal is damaged"),
        ("other.json", {"seat": 0}, "of another seat"),
    ):
        (tmp_path / name).write_text(
            json.dumps(fields | {"sealed_journal": fields["sealed_journal"] | change})
        )
        with pytest.raises(DuelhallError, match=fault):
            seat_command("import", "ben", name)
    assert not SeatFolder(tmp_path / "ben").list().seats

    del fields["notes"], fields["progress"]
    (tmp_path / "page.json").write_text(json.dumps(fields | {"mode": "trusting"}))
    for name in ("page.json", "seat.json"):
        seat_command("import", "ben", name)
    output = await asyncio.to_thread(finished, "ben", "resume", lines=["1"])
    assert all(words in output for words in ("This seat trusts the server", "Ben locks"))
    assert "Sealed" not in output


@pytest.mark.long
async def test_a_sealed_seats_link_can_only_watch_and_resign(ana, finished, tmp_path):
    output = await asyncio.to_thread(finished, "ben", "seat", "export", "--link")
    assert all(words in output for words in ("can only watch and resign", "duelhall seat export"))
    link = find_seat_link(text := re.search(r"\S+#seat=\S+", output)[0])
    assert (link.seat.entropy, link.seat.pledges, link.seat.is_pledged_elsewhere) == (NO_ENTROPY, None, True)
    in_match = await asyncio.to_thread(finished, "ben", "resume", lines=["seat"])
    assert (text in in_match, "can only watch and resign" in in_match) == (True, True)
    refused = await asyncio.to_thread(finished, "ben", "resume", "--browser", code=1)
    assert "sealed in the terminal" in refused

    output = await asyncio.to_thread(finished, "phone", "join", "-", lines=[text, "1", "resign", "yes"])
    assert "Not played. This copy of a sealed seat has no journal" in output
    await until(lambda: ana.state["outcome"], "the resignation")
    assert not list(tmp_path.glob("phone/seats/*.sealed"))


@pytest.mark.long
async def test_a_link_from_before_the_deal_is_sealed_by_whoever_opens_it(server, run, finished):
    flags = ("--server", server.address, "--sealed")
    opened = await asyncio.to_thread(finished, "desktop", "host", "dream-duel", *flags, lines=["seat"])
    link = re.search(r"\S+#seat=\S+", opened)[0]
    invite = link.partition("#")[0]
    async with checked(Ticket.to_join(invite, name="Ben", sealed="require")) as ben:
        laptop = run("laptop", "join", link)
        code = await asyncio.to_thread(laptop.expect, r"match code (\w+)")
        assert code[1] == await until(lambda: ben.sealing.code, "the deal")
        assert "begun on another device" in await asyncio.to_thread(
            finished, "desktop", "resume", lines=["1"]
        )


@pytest.mark.long
async def test_with_browser_the_page_seals_the_seat_and_the_terminal_points_there(
    server, started, dial, finished, tmp_path
):
    async with checked(Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="require")) as ana:
        command = started(BrowserCommand(tmp_path / "ben", "join", f"{server.address}/{ana.ticket.room}"))
        link = find_seat_link(get(await command.opened()).headers["Location"])
        assert (link.is_token_only, link.is_ordinary) == (False, False)
        await until(lambda: ana.state.get("seal", {}).get("owing") == [1], "Ana's hello")

        # The page's part: a secret of its own, and a hello that goes through the relay.
        match = ana.sealing.match
        player = Player(
            Secret(bytes(32)),
            1,
            first_head(match.settings.game, match.settings.rules, match.settings.options),
        )
        player.follow(match.transcript.posts[0])
        socket = await dial(
            SimpleNamespace(address=command.host + command.path), origin=f"http://{command.host}"
        )
        page = await socket.sit("join", room=link.seat.room, token=link.seat.token)
        hello = player.sign(player.next_text(page.state["seal"], []))
        await page.ask("post", after=1, text=hello.text, signature=hello.signature)
        command.interrupt()

        assert (only_seat(tmp_path / "ben").ticket.mode, list(tmp_path.glob("ben/seats/*.sealed"))) == (
            "trusting",
            [],
        )
        output = await asyncio.to_thread(finished, "ben", "resume", lines=["1"])
        assert f"resume {ana.ticket.room} --browser" in output
        again = started(BrowserCommand(tmp_path / "ben", "resume"))
        assert find_seat_link(get(await again.opened()).headers["Location"]).is_token_only
