"""Each way in which a server might cheat, and the client catching it."""

import asyncio
import copy
import json
from contextlib import asynccontextmanager, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.library import Refusal, Session, Ticket, UnfairDeal
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Online
from duelhall_client.screens.match.screen import MatchScreen
from duelhall_protocol.deal import pledge_of
from duelhall_protocol.records import RECORD_FORMAT
from duelhall_server.kit import Story
from tests.support.processes import until
from tests.support.screens import showing
from tests.support.staging import stage
from tests.support.stores import back_up

OTHER_ENTROPY = "ee" * 32


class Honest:
    """Stands between the client and a real server. Each method returns the messages to pass on."""

    def __init__(self):
        self.requests, self.states = [], []

    def request(self, message):
        return [message]

    def state(self, state):
        return [state]

    def record(self, frame):
        return [frame]


@asynccontextmanager
async def front(server, cheat):
    async def relay(client):
        async with connect(f"ws://{server.address}/", proxy=None) as real:

            async def upstream():
                async for raw in client:
                    cheat.requests.append(json.loads(raw))
                    for message in cheat.request(json.loads(raw)):
                        await (client if message["type"] == "error" else real).send(json.dumps(message))
                await real.close()

            async def downstream():
                async for raw in real:
                    frame = json.loads(raw)
                    if frame["type"] == "state":
                        cheat.states.append(copy.deepcopy(frame))
                    for message in getattr(cheat, frame["type"], lambda same: [same])(frame):
                        await client.send(json.dumps(message))

            await asyncio.gather(upstream(), downstream(), return_exceptions=True)

    async with serve(relay, "127.0.0.1", 0) as listening:
        yield f"127.0.0.1:{listening.sockets[0].getsockname()[1]}"


async def play_out(session):
    async for prompt in session.turns():
        for action in prompt["actions"]:
            with suppress(Refusal):
                await session.act(action)
                break


@pytest.fixture
def audit_against(server, tmp_path):
    async def play_and_audit(cheat):
        async with (
            front(server, cheat) as address,
            Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana,
            Session(Ticket.to_join(f"{address}/{ana.ticket.room}", name="Ben")) as ben,
        ):
            await asyncio.gather(play_out(ana), play_out(ben))
            return await Auditor(ben, tmp_path)()

    return play_and_audit


async def test_the_record_is_asked_for_in_the_newest_format_that_the_client_reads(audit_against):
    relay = Honest()
    await audit_against(relay)
    assert [each["format"] for each in relay.requests if each["type"] == "record"] == [RECORD_FORMAT]


class CallsItPractice(Honest):
    def record(self, frame):
        start = {"state": None, "history": [], "checksum": 0}
        frame["record"] |= {"format": 5, "is_practice": True, "rival_seat": 0, "start": start}
        return [frame]


async def test_a_real_match_is_not_excused_as_practice_from_a_position(audit_against):
    audit = await audit_against(CallsItPractice())
    assert audit.finding == "CHECK FAILED. The record is of practice from a position, and this match was not."


class SwapsItsEntropy(Honest):
    def record(self, frame):
        frame["record"]["entropy"]["server"] = OTHER_ENTROPY
        return [frame]


class SwapsItsEntropyAndItsPledge(SwapsItsEntropy):
    def record(self, frame):
        frame["record"]["pledges"]["server"] = pledge_of(OTHER_ENTROPY)
        return super().record(frame)


class ChangesALock(Honest):
    def request(self, message):
        if message["type"] == "act" and message["action"].startswith("lock"):
            message["action"] = self.states[-1]["prompt"]["actions"][-1]
        return [message]


class ShowsAFalseView(Honest):
    def state(self, state):
        if state["view"] and state["view"]["clash"] == 3:
            state["view"]["sides"][0]["sparks"] -= 1
        return [state]


class WithholdsAnAction(Honest):
    def state(self, state):
        if state["prompt"] and state["view"]["clash"] == 2:
            state["prompt"]["actions"].pop()
        return [state]


class RefusesALegalAction(Honest):
    def request(self, message):
        if message["type"] == "act" and sum(each["type"] == "act" for each in self.requests) == 1:
            return [{"type": "error", "code": "illegal_action", "message": "No.", "ref": message["ref"]}]
        return [message]


class ResignsForThePlayer(Honest):
    def request(self, message):
        return [{"type": "resign", "ref": message["ref"]} if message["type"] == "act" else message]


class Rewinds(Honest):
    """Shows an earlier position again, under a version that still rises."""

    def state(self, state):
        if not state["outcome"]:
            return [state]
        earlier = next(each for each in self.states if each["view"] and not each["prompt"])
        return [earlier | {"version": state["version"], "events": [], "ref": None}, state]


class ReturnsAScriptedRecord(Honest):
    def record(self, frame):
        frame["record"] = {"format": 1, "game": "dream-duel", "shuffles": {}, "moves": []}
        return [frame]


class ReturnsNoRecord(Honest):
    def record(self, frame):
        return [{"type": "error", "code": "not_over", "message": "No.", "ref": frame["ref"]}]


class NeverAnswers(Honest):
    def record(self, frame):
        return []


class BringsItsOwnWitness(ShowsAFalseView):
    def record(self, frame):
        frame["record"]["witness"] = {"seat": 1, "pledges": frame["record"]["pledges"]}
        return [frame]


class ChangesTheOutcome(Honest):
    def record(self, frame):
        frame["record"]["outcome"]["scores"][0] += 1
        return [frame]


async def test_an_honest_server_is_verified(audit_against):
    audit = await audit_against(Honest())
    assert audit.is_sound, audit


@pytest.mark.parametrize(
    ("cheat", "finding"),
    [
        (SwapsItsEntropy, "The server's entropy is not the one that was pledged"),
        (SwapsItsEntropyAndItsPledge, "pledges are not those that you were shown"),
        (ChangesALock, "which you did not send"),
        (ShowsAFalseView, "After move 6, you were shown a false view.sides.0.sparks"),
        (BringsItsOwnWitness, "a false view"),
        (WithholdsAnAction, "was withheld from you"),
        (RefusesALegalAction, "which was legal"),
        (ResignsForThePlayer, "says that you resigned"),
        (Rewinds, "a position that the record lacks"),
        (ReturnsAScriptedRecord, "not pledged"),
        (ChangesTheOutcome, "does not follow from the moves"),
        (ReturnsNoRecord, "did not hand over the record"),
        (NeverAnswers, "did not hand over the record"),
    ],
)
async def test_a_cheat_is_caught(audit_against, monkeypatch, cheat, finding):
    if cheat is NeverAnswers:
        monkeypatch.setattr("duelhall_client.cli.saves.audit._FETCH_SECONDS", 0.1)
    audit = await audit_against(cheat())
    assert not audit.is_sound
    assert finding in audit.finding


async def test_a_stacked_deck_is_caught_and_shown_on_the_scoresheet(server, redis, tmp_path, picture):
    ana, _ = await stage(redis, server, "dream-duel", Story({}, {"deck-0": ["gate", "gate"]}))
    async with Session(ana) as session:
        context = MatchContext(audit=Auditor(session, tmp_path))
        async with showing(lambda: MatchScreen(Online(session), context), session=session) as screen:
            await screen.press("ctrl+r", "y")
            await screen.sees("At the deal, you were shown a false view")
            assert screen.text == picture


async def test_a_match_that_is_really_taken_back_and_replayed_is_caught(server, redis, tmp_path):
    ana, ben = await stage(redis, server, "dream-duel")
    async with Session(ana) as first, Session(ben) as second:
        restore, caller = back_up(redis, ana.room), first if first.prompt else second
        await caller.act("call age")
        await until(lambda: first.prompt and second.prompt)
        restore()
        redis.client.publish(f"duelhall:{{{ana.room}}}:changes", "elsewhere")
        await until(lambda: not first.state["view"]["called"] and not second.state["view"]["called"])
        await asyncio.gather(play_out(first), play_out(second))
        assert "took the match back" in (await Auditor(first, tmp_path)()).finding


class AsksForASecondReveal(Honest):
    """Having seen the player's entropy, it starts again with a part of its own choosing."""

    def state(self, state):
        if any(each["type"] == "reveal" for each in self.requests):
            state |= {"status": "waiting", "view": None, "prompt": None, "unrevealed": [1]}
            state["pledges"]["server"] = pledge_of(OTHER_ENTROPY)
        return [state]


class DropsThePlayersPledge(Honest):
    def state(self, state):
        state["pledges"]["seats"][1] = None
        return [state]


@pytest.mark.parametrize(
    ("kind", "objection", "reveals"),
    [(AsksForASecondReveal, "changed a pledge", 1), (DropsThePlayersPledge, "does not list your pledge", 0)],
)
async def test_the_client_objects_and_reveals_no_more_even_after_a_restart(
    server, dial, kind, objection, reveals
):
    ana, cheat = await (await dial(server)).sit("create", game="dream-duel"), kind()

    async def sit():
        async with Session(saved[-1], save=saved.append) as ben:
            await play_out(ben)

    async with front(server, cheat) as address:
        saved = [Ticket.to_join(f"{address}/{ana.room}", name="Ben")]
        for _ in range(2):
            with pytest.raises(UnfairDeal, match=objection):
                await sit()
    assert sum(request["type"] == "reveal" for request in cheat.requests) == reveals
