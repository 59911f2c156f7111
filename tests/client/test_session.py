"""The client library on links that fail."""

import asyncio
import json
import random
import ssl

import pytest
import trustme

from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.library import DuelhallError, Refusal, Session, Spectator, Ticket, Unreachable, Witness
from duelhall_protocol.records import Unverifiable, parse_record
from duelhall_server.kit import Story
from duelhall_server.records import verify
from tests.support.processes import free_port, until
from tests.support.relay import through
from tests.support.staging import CALLED, CODE, stage
from tests.support.stores import back_up


async def play_out(session, rng):
    async for prompt in session.turns():
        await session.act(rng.choice(prompt["actions"]))


@pytest.mark.long
async def test_a_match_survives_links_that_keep_breaking(server, relay_to):
    relay, rng, cuts = await relay_to(server), random.Random(3), []

    async def sometimes_cut(chunk):
        if is_cut := rng.random() < 0.08:
            cuts.append(chunk)
            relay.cut()
        return not is_cut

    async with (
        Session(Ticket.to_create(relay.address, "dream-duel", name="Ana")) as ana,
        Session(Ticket.to_join(f"{relay.address}/{ana.ticket.room}", name="Ben")) as ben,
    ):
        relay.upstream = relay.downstream = sometimes_cut
        await asyncio.gather(play_out(ana, rng), play_out(ben, rng))
        record = await ana.record()
    assert cuts
    assert len(record["moves"]) == 3 * ana.state["view"]["clash"]
    async with Session(ben.ticket.changed(server=f"ws://{server.address}/")) as fresh:
        assert fresh.history == ben.history


@pytest.mark.long
async def test_a_silent_link_is_noticed_and_the_unanswered_move_is_sent_again(server, redis, relay_to):
    relay = await relay_to(server)
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with Session(through(relay, ana)) as session:
        relay.silence()
        locking = asyncio.create_task(session.act("lock palace spark"))
        await until(lambda: session.trouble, "the client to notice", timeout=15)
        assert (session.pending, session.prompt, session.presence) == ("lock palace spark", None, None)
        relay.mend()
        await locking
        assert (session.trouble, session.state["view"]["lock"]["card"]) == (None, "palace")


async def test_a_move_waits_for_redis_to_come_back(own_redis, serve):
    ana, _ = await stage(own_redis, serve("--redis-url", own_redis.url), "dream-duel", CALLED)
    async with Session(ana) as session:
        own_redis.kill()
        locking = asyncio.create_task(session.act("lock palace"))
        assert "storage" in await until(lambda: session.trouble)
        own_redis.start()
        await locking
        assert (session.state["answered"], session.trouble) == (2, None)


@pytest.mark.parametrize(
    "call",
    [("act", "lock palace"), ("resign",), ("abort",), ("offer", "draw"), ("offer", "takeback")],
    ids=" ".join,
)
async def test_a_closed_session_leaves_the_journal_to_the_next_one(server, redis, tmp_path, call):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    journal = tmp_path / "ana.journal"
    async with Session(ana, witness=Witness(journal)) as closed:
        pass
    async with Session(closed.ticket, witness=Witness(journal)):
        notes = Witness(journal).notes
        with pytest.raises(DuelhallError, match="This session is closed"):
            await getattr(closed, call[0])(*call[1:])
    assert Witness(journal).notes == notes


async def test_a_client_that_wakes_up_does_not_evict_the_newer_one(server, redis, relay_to):
    relay = await relay_to(server)
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with Session(through(relay, ana)) as laptop:
        relay.silence()
        async with Session(ana) as desktop:
            relay.mend()
            relay.cut()
            with pytest.raises(Refusal, match="resumed somewhere else"):
                await laptop.act("lock lighthouse")
            await desktop.act("lock palace")
            assert desktop.state["view"]["lock"]["card"] == "palace"


async def test_a_late_copy_of_its_own_join_does_not_end_a_session(server, redis, dial):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ana) as session:
        late = await (await dial(server)).sit("join", room=ana.room, token=ana.token, client=session._client)
        await late.expect("error", code="replaced")
        await session.act("lock palace")
        assert session.state["answered"] == 2


async def test_a_match_that_went_back_drops_the_pending_move_and_cannot_be_verified(
    server, redis, relay_to, tmp_path
):
    relay = await relay_to(server)
    ana, _ = await stage(redis, server, "dream-duel", Story({}, CALLED.shuffles))
    async with Session(through(relay, ana)) as session:
        restore = back_up(redis, ana.room)
        await session.act("call age")
        relay.silence()
        locking = asyncio.create_task(session.act("lock palace"))
        restore()
        relay.mend()
        relay.cut()
        with pytest.raises(Exception, match="went back"):
            await locking
        assert [event["kind"] for event in session.history] == ["deal", "draw"]
        await session.resign()
        audit = await Auditor(session, tmp_path)()
    assert (audit.is_sound, audit.finding.startswith("Not verified. The server took")) == (False, True)
    with pytest.raises(Unverifiable):
        verify(parse_record(json.loads(audit.record.read_text())))


async def test_a_match_that_went_back_while_the_client_was_closed_is_noticed(server, redis, tmp_path):
    journal, (ana, _) = tmp_path / "journal", await stage(redis, server, "dream-duel", CALLED)
    async with Session(ana, witness=Witness(journal)):
        pass
    await stage(redis, server, "dream-duel", Story({}, CALLED.shuffles))
    async with Session(ana, witness=Witness(journal)) as session:
        assert await anext(session.updates()) == {"type": "rewound"}
    assert Witness(journal).notes["doubts"] == ["rewound"]


async def test_chat_comes_once_across_reconnects_and_a_new_run_can_still_speak(server, redis, relay_to):
    relay = await relay_to(server)
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(through(relay, ben)) as listener, Spectator(f"{relay.address}/{ana.room}") as watcher:
        for text in ("one", "two"):
            async with Session(ana) as speaker:
                await speaker.say(text)
            relay.cut()
        await listener.say("three")
        await until(lambda: len(watcher.chat) > 2)
        for each in (listener, watcher):
            assert [line["text"] for line in each.chat] == ["one", "two", "three"]


async def test_chat_goes_on_after_the_server_has_lost_a_line(server, redis):
    tickets, room = await stage(redis, server, "dream-duel", CALLED), f"duelhall:{{{CODE}}}:room"
    async with Session(tickets[0]) as ana, Session(tickets[1]) as ben:
        backup = redis.client.dump(room)
        await ana.say("lost")
        redis.client.restore(room, 0, backup, replace=True)
        await ana.say("kept")
        await until(lambda: [line["text"] for line in ben.chat] == ["lost", "kept"])


async def test_a_private_authority_is_trusted_only_when_named(server, relay_to, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    ticket = Ticket.to_create(f"wss://{(await relay_to(server, context)).address}", "dream-duel", name="Ana")
    ca_file = tmp_path / "ca.pem"
    for content, fault in [(None, "Cannot read"), (b"hello", "no certificate")]:
        if content:
            ca_file.write_bytes(content)
        with pytest.raises(DuelhallError, match=fault):
            await Session(ticket.changed(ca_file=ca_file)).__aenter__()
    with pytest.raises(Unreachable, match="not trusted"):
        await Session(ticket).__aenter__()
    ca_file.write_text(authority.cert_pem.bytes().decode(), encoding="utf-16", newline="\r\n")
    async with Session(ticket.changed(ca_file=ca_file)) as session:
        assert session.seat == 0


async def test_a_refusal_is_raised_and_play_goes_on(server, redis):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ana) as session:
        with pytest.raises(Refusal, match="no power"):
            await session.act("lock gate spark")
        await session.act("lock palace")
        assert session.prompt is None


async def test_a_move_that_a_resignation_overtakes_is_no_error(server, redis):
    tickets = await stage(redis, server, "dream-duel", CALLED)
    async with Session(tickets[0]) as ana, Session(tickets[1]) as ben:
        await ben.resign()
        await ana.act("lock palace")
        assert (ana.state["answered"], ana.state["outcome"]["winner"]) == (1, 0)


async def test_a_first_connection_is_not_retried():
    with pytest.raises(Unreachable, match="connection refused"):
        async with Session(Ticket.to_join(f"127.0.0.1:{free_port()}/K7QF-2M9X", name="Ben")):
            pass


async def test_a_proxy_in_the_environment_is_not_used_for_a_nearby_server(server, monkeypatch):
    for name in ("http_proxy", "https_proxy", "ws_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as session:
        assert session.seat == 0
