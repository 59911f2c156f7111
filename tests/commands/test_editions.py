"""Which edition of Dream Duel each way of starting a match chooses, and how it is named."""

import asyncio
import json
import secrets

import pytest

from duelhall_client.cli.main import app
from duelhall_client.library import Session, Ticket
from duelhall_client.presentation.options import choose_options
from duelhall_protocol.errors import DuelhallError
from duelhall_server.games.registry import about_games
from tests.support.games import GAMES

SECOND = {"edition": "2"}
BEFORE_EDITIONS = {"dream-duel": {"title": "Dream Duel", "summary": "", "options": {}}}


@pytest.mark.parametrize("about", [about_games(), BEFORE_EDITIONS, {}], ids=["today", "older", "0.1"])
def test_the_second_edition_is_chosen_only_where_it_is_listed_and_the_first_is_never_sent(about):
    is_listed = about == about_games()
    assert choose_options("Dream Duel", {}, about) == (SECOND if is_listed else {})
    assert choose_options("dream_duel", {" Edition ": " 1 "}, about) == {}
    assert choose_options("splendor-duel", {"edition": "1"}, about) == {"edition": "1"}
    if not is_listed:
        with pytest.raises(DuelhallError, match="too old for the second edition"):
            choose_options("dream-duel", SECOND, about)


@pytest.mark.long
@pytest.mark.parametrize(
    ("arguments", "lines", "options"),
    [
        (["solo", "dream-duel", "--rival", "easy"], ["1"], SECOND),
        (["hotseat", "dream-duel", "--option", "EDITION = 1"], [""], {}),
        ([], ["hotseat", "dream-duel", ""], SECOND),
    ],
    ids=["solo", "hot seat", "home screen"],
)
def test_a_local_match_names_its_edition_and_keeps_it_in_its_record(
    finished, tmp_path, arguments, lines, options
):
    output = finished("ana", *arguments, lines=[*lines, "resign", "yes"])
    assert (f"{'Second' if options else 'First'} edition." in output, "Verified" in output) == (True, True)
    [record] = tmp_path.glob("ana/records/*.json")
    assert json.loads(record.read_text())["options"] == options


@pytest.mark.long
async def test_the_host_the_lobby_and_a_guest_are_told_the_edition(
    serve_here, redis, run, finished, tmp_path
):
    server = await serve_here(redis.url, key_prefix=secrets.token_hex(4))
    for edition, flags, options in (("second", [], SECOND), ("first", ["--option", "Edition=1"], {})):
        host = ("host", "Dream Duel", "--server", server.address, "--public", *flags)
        output = await asyncio.to_thread(finished, edition, *host)
        assert (f"You will play the {edition} edition." in output, "too old" in output) == (True, False)
        [seat] = tmp_path.glob(f"{edition}/seats/*.json")
        ticket = json.loads(seat.read_text())
        assert ticket["options"] == options
    lobby = await asyncio.to_thread(finished, "ben", "rooms", server.address)
    assert all(f"Dream Duel, {edition} edition, no clock" in lobby for edition in ("first", "second"))
    guest = run("ben", "join", f"{server.address}/{ticket['room']}", has_keyboard=True)
    await asyncio.to_thread(guest.expect, "(?s)First edition. The original cards.*Sit down")


@pytest.mark.parametrize("options", [None, {"edition": "1"}], ids=str)
async def test_a_program_gets_the_first_edition_and_its_ticket_does_not_name_it(server, options):
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Bot", options=options)) as bot:
        assert (bot.seated["options"], bot.ticket.options) == ({}, {})
        assert bot.seated["catalogue"] == GAMES["dream-duel"].catalogue


@pytest.mark.parametrize(("flags", "options"), [([], SECOND), (["--option", "edition=1"], {})], ids=str)
def test_the_rules_and_the_cards_are_those_of_the_edition(capsys, flags, options):
    game = GAMES["dream-duel"]
    app(["rules", "dream-duel", *flags], standalone_mode=False)
    assert capsys.readouterr().out == game.guide_for(options)
    app(["rules", "dream-duel", "--cards", *flags], standalone_mode=False)
    listed = " ".join(capsys.readouterr().out.split())
    for place in game.catalogue_for(options)["places"].values():
        ratings = ", ".join(f"{rating.title()} {value}" for rating, value in place["ratings"].items())
        assert f"{place['name']}: {place['terrain'].title()}. {ratings}." in listed
