"""Room format 6 and record format 5. The samples are never made again."""

import secrets
from dataclasses import replace

import msgpack
import pytest

from duelhall_client.library.files import read_json
from duelhall_protocol.events.takebacks import standing_events
from duelhall_protocol.records import BadRecord, Unverifiable, checksum_of, parse_record
from duelhall_server.games.registry import find_game, installed_games
from duelhall_server.records import replay, verify
from duelhall_server.review.of_record import start_from
from tests.protocol.test_other_clients import schema
from tests.store.test_migrations import wrapped
from tests.support.practice import own_turn, record_of, replayed_events
from tests.support.samples import STORED, cut_to, restore
from tests.support.stores import field_of, key_of

RECORDS = STORED / "record-format-5"


@pytest.fixture
def resumed(redis, serve_here, dial):
    async def resume(name):
        prefix = secrets.token_hex(4)
        sample = restore(redis, STORED / "room-format-6" / f"{name}.json", prefix)
        (seat,), server = sample["seats"], await serve_here(redis.url, key_prefix=prefix)
        wire = await (await dial(server)).sit("join", room=sample["code"], token=seat["token"])
        assert cut_to(seat["state"], wire.state) == seat["state"]
        return wire

    return resume


async def test_a_hinted_room_can_be_undone_across_its_hint(resumed):
    ana = await resumed("hinted")
    await ana.ask("offer", what="takeback")
    assert "practice" not in [event["kind"] for event in standing_events(ana.events)]
    assert "a hint was taken, and it had 1 takeback" in " ".join(verify(await record_of(ana)))


@pytest.mark.parametrize("game", ["dream-duel", "seven-wonders-duel", "splendor-duel"])
async def test_a_room_with_a_start_plays_on(resumed, game):
    ana = await resumed(f"start-{game}")
    await ana.act()
    await own_turn(ana)
    played = replay(await record_of(ana))
    assert played.state(len(played.steps) - 1, 1)["events"] == ana.events


async def test_a_start_is_migrated_with_its_games_rules(resumed, monkeypatch):
    game = wrapped(find_game("dream-duel"), 2, migrations={1: lambda state: {"inner": state}})
    monkeypatch.setitem(installed_games(), "dream-duel", replace(game, id="dream-duel"))
    ana = await resumed("start-dream-duel")
    played = replay(await record_of(ana))
    assert list(played.steps[0].room.position.state) == ["inner"]
    assert played.state(len(played.steps) - 1, 1)["events"] == ana.events == await replayed_events(ana, 1)


async def test_any_other_room_is_still_written_as_format_5_has_it(redis, server, dial):
    old = restore(redis, STORED / "room-format-5" / "practice.json", prefix := secrets.token_hex(4))
    ana = await (await dial(server)).sit("create", game="dream-duel", rival="easy")
    now, then = field_of(redis, ana.room, "room"), field_of(redis, old["code"], "room", prefix)
    assert (now["format"], now.keys()) == (5, then.keys())
    assert {msgpack.unpackb(item)[0] for item in redis.client.lrange(key_of(ana.room, "log"), 0, -1)} == {5}


def test_a_hinted_record_verifies():
    assert "The match was practice: a hint was taken." in verify(
        parse_record(read_json(RECORDS / "hinted.json"))
    )


@pytest.mark.parametrize("game", ["dream-duel", "seven-wonders-duel", "splendor-duel"])
def test_a_record_with_a_start_replays_and_is_played_from_but_never_verifies(game):
    record = parse_record(read_json(RECORDS / f"start-{game}.json"))
    played = replay(record)
    schema("record").validate(read_json(RECORDS / f"start-{game}.json"))
    assert len(start_from(played, 0, 1).announcements) == len(record.start.history)
    with pytest.raises(Unverifiable, match="practice from a position"):
        verify(record)


def with_state(change, *, is_summed=True):
    def damage(fields):
        start = fields["start"]
        start["state"] = change(start["state"])
        if is_summed:
            start["checksum"] = checksum_of(start["state"], start["history"])

    return damage


DAMAGE = {
    "a changed state": (with_state(lambda state: state | {"caller": 7}, is_summed=False), "its checksum"),
    "a lost event": (lambda fields: fields["start"]["history"].pop(0), "its checksum"),
    "no state": (with_state(lambda state: None), "start position is damaged"),
    "another game's state": (with_state(lambda state: {"cities": []}), "start position is damaged"),
    "a number too large": (with_state(lambda state: 2**70), "start position is damaged"),
    "an event with no text": (lambda fields: fields["start"]["history"][0][1].clear(), "record is damaged"),
    "an earlier format": (lambda fields: fields.update(format=4), "need `is_practice` and format 5"),
    "no mark of practice": (lambda fields: fields.update(is_practice=False), "need `is_practice`"),
    "the player as the rival": (lambda fields: fields.update(rival_seat=1), "was not a rival's"),
    "an illegal move": (lambda fields: fields["moves"].insert(0, [1, "fold"]), "Move 1 .* cannot be played"),
}


@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_start_is_named(damage, cause):
    fields = read_json(RECORDS / "start-dream-duel.json")
    damage(fields)
    with pytest.raises(BadRecord, match=cause) as caught:
        verify(parse_record(fields))
    assert not isinstance(caught.value, Unverifiable)
