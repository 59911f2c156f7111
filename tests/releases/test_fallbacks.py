"""With release 0.1 as the opponent or the server, a match cannot be sealed. The player is told, or leaves."""

import pytest

pytestmark = pytest.mark.long

WARNING = "Whoever runs this server could see your cards."


@pytest.mark.parametrize("who_is_old", ["host", "guest", "server", "host and server"])
def test_todays_client_is_warned_before_the_deal(old, today, server, old_server, run, who_is_old):
    address = (old_server if "server" in who_is_old else server).address
    releases = {role: old if role in who_is_old else today for role in ("host", "guest")}
    flags = ("host", "dream-duel", "--server", address)
    if who_is_old == "guest":
        # Release 0.1 cannot verify a later edition.
        flags += ("--option", "edition=1")
    host = run("ana", *flags, launcher=[releases["host"].duelhall], DUELHALL_SEALED="prefer")
    guest = run("ben", "join", host.invite(), launcher=[releases["guest"].duelhall])
    for terminal in (host, guest):
        terminal.type(*["1"] * 40)
    for terminal, release in zip((host, guest), releases.values(), strict=True):
        assert terminal.end() == 0
        assert ("Verified: a fair deal" in terminal.output, "Sealed" in terminal.output) == (True, False)
        if release is today:
            assert terminal.output.count(WARNING) == 1
            assert terminal.output.index(WARNING) < terminal.output.index("The cards are dealt")
            assert "It was not sealed." in terminal.output


@pytest.mark.parametrize("is_server_old", [False, True])
def test_a_requiring_guest_takes_no_seat_from_an_old_host(
    old, server, old_server, run, finished, tmp_path, is_server_old
):
    address = (old_server if is_server_old else server).address
    invite = run("ana", "host", "dream-duel", "--server", address, launcher=[old.duelhall]).invite()
    output = finished("ben", "join", invite, "--sealed", code=1)
    assert ("does not offer sealed matches" if is_server_old else "has an older Duelhall") in output
    assert not list(tmp_path.glob("ben/seats/*"))
    run("cat", "join", invite, "--no-sealed").expect("The cards are dealt")


def test_a_guest_sees_the_terms_of_a_room_on_the_old_server(old, old_server, run, tmp_path):
    flags = ("--server", old_server.address, "--name", "Ana", "--clock", "10+5")
    invite = run("ana", "host", "dream-duel", *flags, launcher=[old.duelhall]).invite()
    ben = run("ben", "join", invite, has_keyboard=True)
    ben.expect(f"(?s)Ana invites you to Dream Duel.*10 minutes each.*Not sealed. {WARNING}")
    assert not (tmp_path / "ben").exists()
    ben.sit_down()
    ben.expect("The cards are dealt")


def test_a_requiring_host_opens_no_room_on_the_old_server(old_server, finished, tmp_path):
    output = finished("ana", "host", "dream-duel", "--server", old_server.address, "--sealed", code=1)
    assert "does not offer sealed matches" in output
    assert not list(tmp_path.glob("ana/seats/*"))


def test_an_old_guest_is_told_why_a_requiring_room_refuses_it(old, server, run, finished):
    invite = run("ana", "host", "dream-duel", "--server", server.address, "--sealed").invite()
    assert "Join with a newer Duelhall" in finished("ben", "join", invite, launcher=[old.duelhall], code=1)
