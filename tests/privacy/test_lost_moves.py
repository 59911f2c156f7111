"""A server that has lost moves, as in a failover, is not accused of them, nor excused for earlier ones."""

import json

import pytest

from duelhall_client.library import Session, Witness
from duelhall_protocol.records import BadRecord, parse_record
from duelhall_server.records import verify
from tests.privacy.test_honest_server import Match, assert_not_verified
from tests.support.processes import until
from tests.support.staging import stage
from tests.support.stores import back_up


@pytest.mark.parametrize(
    ("has_checksums", "reason"), [(True, "took the match back"), (False, "may have lost moves")]
)
async def test_moves_that_the_server_lost_and_passed_while_the_player_was_away(
    server, redis, tmp_path, has_checksums, reason
):
    tickets = await stage(redis, server, "splendor-duel")
    async with Session(tickets[0]) as first:
        mover = first.state["waiting_for"][0]
    match = Match(tickets[1 - mover], tmp_path)
    async with match.session() as session, Session(tickets[mover]) as opponent:
        await opponent.act("take c3" if "take c3" in opponent.prompt["actions"] else "take c2")
        await until(lambda: session.prompt)
    await stage(redis, server, "splendor-duel")
    async with Session(tickets[mover]) as opponent:
        await opponent.act(next(each for each in opponent.prompt["actions"] if each.startswith("reserve")))
        await opponent.resign()
    witness = Witness(match.journal)
    if not has_checksums:
        for seen in witness.notes["seen"]:
            del seen["history"]
    assert_not_verified(await match.finish(witness), reason)


async def play_both_seats(session, opponent, moves, choice=0):
    """Until `session` has made this many in all, and has seen everything that followed."""
    while True:
        await until(lambda: session.state["version"] == opponent.state["version"])
        mover = opponent if opponent.prompt else session
        if mover is session and session.state["answered"] == moves:
            return
        await mover.act(mover.prompt["actions"][choice if mover is session else 0])


async def lose_moves(redis, match, ben, *, kept):
    """Ana makes four moves, and then the server goes back to when she had made `kept`."""
    async with match.session() as session, Session(ben) as opponent:
        await play_both_seats(session, opponent, kept)
        restore = back_up(redis, ben.room)
        await play_both_seats(session, opponent, 4)
    restore()


@pytest.mark.parametrize("made_elsewhere", [2, 4, 5])
@pytest.mark.parametrize("brings_notes", [False, True])
async def test_lost_moves_that_were_made_otherwise_elsewhere_accuse_nobody(
    server, redis, tmp_path, made_elsewhere, brings_notes
):
    ana, ben = await stage(redis, server, "dream-duel")
    match, elsewhere = Match(ana, tmp_path), Witness()
    await lose_moves(redis, match, ben, kept=1)
    async with Session(ben) as opponent:
        async with Session(ana, witness=elsewhere) as other_copy:
            await play_both_seats(other_copy, opponent, made_elsewhere, choice=-1)
        if brings_notes:
            Witness(match.journal).adopt(elsewhere.notes)
        for is_told in (True, False):
            async with match.session() as session:
                assert (await anext(session.updates()) == {"type": "rewound"}) == is_told
        await opponent.resign()
    assert_not_verified(await match.finish(), "took the match back")


async def test_a_rewind_excuses_no_move_that_came_before_it(server, redis, tmp_path):
    ana, ben = await stage(redis, server, "dream-duel")
    match = Match(ana, tmp_path)
    await lose_moves(redis, match, ben, kept=2)
    async with Session(ben) as opponent:
        await opponent.resign()
    record = json.loads((await match.finish()).record.read_text())
    del record["witness"]["sent"][1]
    with pytest.raises(BadRecord, match="which you did not send"):
        verify(parse_record(record))
