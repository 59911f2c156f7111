"""The library's takebacks in an ordinary match, and what its notes then prove."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from duelhall_client.library import Refusal, Session, Ticket
from duelhall_protocol.records import BadRecord, Unverifiable, parse_record
from duelhall_server.records import verify
from tests.support.processes import until


@asynccontextmanager
async def after_a_slip(address):
    """The player who has just moved, and the other."""
    async with (
        Session(Ticket.to_create(address, "splendor-duel", name="Ana")) as ana,
        Session(Ticket.to_join(f"{address}/{ana.ticket.room}", name="Ben")) as ben,
    ):
        await until(lambda: ana.state["view"] and ben.state["view"], "the deal")
        mover, other = (ana, ben) if ana.prompt else (ben, ana)
        await take(mover)
        await until(lambda: other.prompt, "the move")
        yield mover, other


def take(session):
    return session.act(next(action for action in session.prompt["actions"] if action.startswith("take")))


async def take_back(asker, other):
    await asker.offer("takeback")
    await until(lambda: other.state["offers"]["takeback"], "the request")
    await other.offer("takeback", version=other.state["version"])
    await until(lambda: not asker.state["offers"]["takeback"], "the takeback")


@pytest.fixture
async def records(server):
    async with after_a_slip(server.address) as (asker, other):
        await take_back(asker, other)
        await take(asker)
        await asker.resign()
        await until(lambda: other.state["outcome"], "the end")
        return [await each.record() for each in (asker, other)]


async def test_both_players_records_verify(records):
    for record in records:
        assert "Every view and prompt that you were shown was true" in verify(parse_record(record))[-1]


async def test_a_takeback_that_a_player_never_agreed_to_is_a_forgery(records):
    for record in records:
        witness = record["witness"] | {"asked": ["resign"]}
        with pytest.raises(BadRecord, match=r"agreed to a takeback after move 1\. You did not"):
            verify(parse_record(record | {"witness": witness}))
        # Another copy of the seat may have agreed during a break.
        witness["seen"][-2]["since"] = "resumed"
        with pytest.raises(Unverifiable, match="no notes of that moment"):
            verify(parse_record(record | {"witness": witness}))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"takebacks": []}, "Move 2 .* cannot be played"),
        ({"takebacks": [{"after": 0, "seat": 0}]}, "a takeback.* no move that can be taken back"),
        ({"takebacks": [{"after": 9, "seat": 0}]}, "after more moves than it has"),
        ({"is_practice": True}, "second seat was not a rival's"),
        ({"format": 1}, "need format 4"),
        ({"takebacks": [], "is_practice": True}, "can be `is_practice`"),
    ],
)
async def test_a_record_with_false_takebacks_is_refused(records, change, fault):
    with pytest.raises(BadRecord, match=fault):
        verify(parse_record(records[0] | change))


async def test_only_a_practice_record_may_take_back_a_reveal(server):
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana", rival="easy")) as ana:
        async for prompt in ana.turns():
            await ana.act(prompt["actions"][0])
            if prompt["actions"][0].startswith("lock"):
                break
        await ana.offer("takeback")
        await ana.resign()
        record = await ana.record()
    assert (ana.state["is_practice"], "was practice" in " ".join(verify(parse_record(record)))) == (
        True,
        True,
    )
    with pytest.raises(BadRecord, match="cannot be taken back"):
        verify(parse_record(record | {"is_practice": False}))


async def test_a_request_that_crosses_the_opponents_move_is_made_afresh_unless_it_names_a_version(server):
    async with after_a_slip(server.address) as (asker, other):
        seen = asker.state
        await take(other)
        await until(lambda: asker.prompt, "the reply")
        asker.state = seen
        with pytest.raises(Refusal, match="move has been made since"):
            await asker.offer("takeback", version=seen["version"])
        asker.state = seen
        await asker.offer("takeback")
        assert asker.state["offers"]["takeback_moves"] == 2


async def test_an_agreement_that_comes_too_late_asks_for_nothing(server):
    async with after_a_slip(server.address) as (asker, other):
        await take(other)
        await until(lambda: asker.prompt, "the reply")
        await asker.offer("takeback")
        await until(lambda: other.state["offers"]["takeback"], "the request")
        seen = other.state
        await take(asker)
        await until(lambda: other.prompt, "the move")
        for state, version in ((other.state, seen["version"]), (seen, None)):
            other.state = state
            with pytest.raises(Refusal, match=r"changed since|no longer stands"):
                await other.offer("takeback", version=version)
        assert other.state["offers"]["takeback"] == []


async def test_a_request_of_ones_own_is_no_agreement_to_undo_the_opponents_reply(server):
    async with after_a_slip(server.address) as (asker, other):
        await asker.offer("takeback")
        await take(other)
        await other.offer("takeback")
        # As a changed server could, with no word from this seat's player.
        await asker._ask({"type": "offer", "what": "takeback"})
        await asker.resign()
        with pytest.raises(BadRecord, match="agreed to a takeback after move 2"):
            verify(parse_record(await asker.record()))


async def test_a_move_that_a_takeback_overtakes_is_refused(server, relay_to):
    relay = await relay_to(server)
    async with after_a_slip(server.address) as (first, other):
        await take(other)
        async with Session(first.ticket.changed(server=relay.address)) as asker:
            await asker.offer("takeback")
            await until(lambda: other.state["offers"]["takeback"], "the request")
            is_held, may_pass = relay.hold_back(b"")
            moving = asyncio.create_task(take(asker))
            await is_held.wait()
            await other.offer("takeback")
            await until(lambda: not asker.state["offers"]["takeback"], "the takeback")
            may_pass.set()
            with pytest.raises(Refusal, match="takeback came first"):
                await moving


@pytest.mark.parametrize(
    "terms", [{"game": " Seven-Wonders-Duel"}, {"game": "seven-wonders-duel", "options": {}}]
)
async def test_terms_are_filled_in_before_they_are_saved(server, terms):
    async with after_a_slip(server.address) as (session, _):
        await session.resign()
        with pytest.raises(Refusal, match="clock"):
            await session.offer("rematch", terms={"clock": "long"})
        await session.offer("rematch", terms=terms)
        saved = Ticket.model_validate_json(session.ticket.model_dump_json())
        assert saved.terms_offered == [session.state["offers"]["terms"][session.seat]]
