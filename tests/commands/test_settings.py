"""Every way to start a thing reads the same flags, variables and preferences."""

import json

import pytest

from duelhall_client.cli.commands.flags import cli_context
from duelhall_client.cli.commands.status import status
from duelhall_client.cli.main import app
from duelhall_client.cli.match import create, local
from duelhall_client.cli.saves import transfer
from duelhall_client.cli.saves.preferences import remember_server
from duelhall_client.library import DuelhallError, Session, Ticket
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.library.ticket import Hosting
from duelhall_protocol.invites import Address
from tests.support.processes import free_port

HOSTING = [(["host", "dream-duel"], []), ([], ["host", "dream-duel"])]
HOT_SEAT = [(["hotseat", "dream-duel"], []), ([], ["hotseat", "dream-duel"])]


@pytest.fixture
def duelhall(tmp_path, monkeypatch):
    """Runs a command in this process, as far as its match, and returns the ticket that it would play."""
    played = []
    monkeypatch.setenv("DUELHALL_HOME", str(tmp_path))

    def play(cli, seat, **_):
        played.append(seat.ticket)
        seat.delete()

    def start_server(cli, host, port, *, usual_port, public_url):
        return Hosting(host=host or "all", port=port or usual_port, public_url=public_url and public_url.url)

    monkeypatch.setattr(create, "play_online", play)
    monkeypatch.setattr(create, "start_server", start_server)
    monkeypatch.setattr(local, "play_locally", play)

    def run(arguments, lines=(), **variables):
        typed = iter(lines)
        with monkeypatch.context() as patch:
            patch.setattr("duelhall_client.plain.terminal._read", lambda: next(typed, None))
            for name, value in variables.items():
                patch.setenv(f"DUELHALL_{name}", value)
            app(["--plain", *arguments], standalone_mode=False)
        return played.pop() if played else None

    return run


@pytest.mark.long
def test_host_on_the_home_screen_listens_where_the_variables_say(finished, tmp_path):
    port = free_port()
    variables = {"DUELHALL_HOST": "127.0.0.1", "DUELHALL_PORT": str(port)}
    assert f"duelhall join 127.0.0.1:{port}/" in finished("ana", lines=["host", "dream-duel"], **variables)
    running = json.loads((tmp_path / "ana/host/server.json").read_text())
    assert (running["host"], running["port"]) == ("127.0.0.1", port)
    moved = finished("ana", "resume", **variables | {"DUELHALL_HOST": "127.0.0.2"})
    assert "in spite of DUELHALL_HOST" in moved


@pytest.mark.parametrize("way", HOSTING)
def test_every_way_to_host_reads_every_variable(duelhall, tmp_path, way):
    remember_server(tmp_path, Address("a.test"))
    assert duelhall(*way, PORT="").address == Address("a.test")
    variables = {"HOST": " [::1] ", "PORT": "9000", "PUBLIC_URL": "wss://b.test", "CA_FILE": "/ca.pem"}
    ticket = duelhall(*way, NAME="Ana", **variables)
    assert ticket.hosting == Hosting(host="::1", port=9000, public_url="wss://b.test")
    assert (ticket.name, str(ticket.ca_file)) == ("Ana", "/ca.pem")


@pytest.mark.parametrize("way", HOSTING)
@pytest.mark.parametrize("name", ["PORT", "PUBLIC_URL"])
def test_a_bad_variable_is_named(duelhall, way, name):
    with pytest.raises(Exception, match=f"DUELHALL_{name} is"):
        duelhall(*way, **{name: "99999:x"})


@pytest.mark.parametrize("way", HOT_SEAT)
def test_every_way_to_a_hot_seat_reads_the_name(duelhall, way):
    assert [duelhall(*way).name, duelhall(*way, NAME="Ana").name] == ["Player 1", "Ana"]


@pytest.mark.parametrize("arguments", [["--name", "Ben", "solo"], ["solo", "--name", "Ben"]])
def test_a_flag_beats_its_variable_wherever_it_stands(duelhall, arguments):
    assert duelhall([*arguments, "dream-duel"], NAME="Ana").name == "Ben"


def test_a_flag_before_seat_export_counts(duelhall, monkeypatch):
    names = []
    monkeypatch.setattr(transfer, "export_seat", lambda cli, *_: names.append(cli.name))
    duelhall(["--name", "Ben", "seat", "export"])
    assert names == ["Ben"]


def test_share_beats_the_variable_for_a_public_url(duelhall, monkeypatch):
    monkeypatch.setattr(create, "find_cloudflared", lambda: None)
    monkeypatch.setattr(create, "open_tunnel", lambda cli, hosting: hosting)
    assert duelhall(["host", "dream-duel", "--share"], PUBLIC_URL="wss://b.test").hosting.public_url is None


def test_flags_that_a_server_leaves_unused_are_named(duelhall, capsys):
    duelhall(["host", "dream-duel", "--server", "a.test"], PORT="9000")
    assert capsys.readouterr().err == ""
    duelhall(["host", "dream-duel", "--server", "a.test", "--port", "9000"])
    assert "unused" in capsys.readouterr().err


def test_a_name_typed_in_a_menu_is_remembered_and_yields_to_a_variable(duelhall):
    assert duelhall([], ["name", "\u3164", "Zoë", "solo", "dream-duel", "easy"]).name == "Zoë"
    assert duelhall(["host", "dream-duel"]).name == duelhall(["hotseat", "dream-duel"]).name == "Zoë"
    assert duelhall(["solo", "dream-duel"], NAME="Ana").name == "Ana"
    assert duelhall(["solo", "dream-duel"]).name == "Zoë"


def test_a_damaged_remembered_name_is_passed_over(duelhall, tmp_path):
    (tmp_path / "name.txt").write_bytes(b"\xff\x00\x1b")
    assert duelhall(["solo", "dream-duel"]).name.isprintable()


def test_a_blank_name_starts_nothing_but_resumes(duelhall, tmp_path):
    with pytest.raises(DuelhallError, match="can be seen"):
        duelhall(["solo", "dream-duel", "--name", "\u3164"])
    ticket = Ticket.to_create("a.test", "dream-duel", name="Ana").changed(name="\u3164", local="solo")
    SeatFolder(tmp_path).add(ticket).release()
    assert duelhall(["resume", "--name", "\u3164"]) == ticket


async def test_only_a_match_that_two_played_counts_as_finished(server, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DUELHALL_HOME", str(tmp_path))

    def saved(ticket):
        return Session(ticket, save=SeatFolder(tmp_path).add(ticket).save)

    def counted():
        status(cli_context())
        return capsys.readouterr().out.partition("Finished matches: ")[2][:1]

    async with saved(Ticket.to_create(server.address, "dream-duel", name="Ana")) as alone:
        await alone.resign()
    assert counted() == ""
    async with (
        saved(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana,
        saved(Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben")) as ben,
    ):
        await ben.resign()
        await ana.record()
        assert counted() == "1"
        await ana.offer("rematch")
        await ben.offer("rematch")
    async with saved(ben.ticket.to_rematch(ben.state["rematch"])) as alone:
        await alone.resign()
    for seat in SeatFolder(tmp_path).list().seats:
        progress = seat.ticket.progress.model_copy(update={"awaits_rematch": False})
        seat.save(seat.ticket.changed(progress=progress))
    assert counted() == "1"
    for seat in SeatFolder(tmp_path).list().seats:
        assert seat.ticket.progress.ending == "resigned"
        seat.save(seat.ticket.changed(progress=seat.ticket.progress.model_copy(update={"ending": "aborted"})))
    assert counted() == ""
