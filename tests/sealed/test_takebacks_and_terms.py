"""Library sessions in a sealed match: takebacks, a clock of days, and a rematch on other terms."""

import pytest

from duelhall_client.library import Refusal, Session, Ticket, TimeControl
from duelhall_client.library.terms import terms_offered
from duelhall_client.presentation.rematch import RematchForm, describe_proposal
from duelhall_protocol.records import BadRecord, parse_record
from duelhall_server.records import replay, verify
from tests.support.processes import until
from tests.support.sealed import checked, sealed_pair, settled, step


def a_take(actions):
    return next(action for action in actions if action.startswith("take"))


async def slip(*sessions):
    """The mover, and then the other."""
    mover = await step(*sessions, choose=a_take)
    return sorted(sessions, key=lambda session: session is not mover)


async def ask(asker, other):
    await asker.offer("takeback")
    await until(lambda: other.state["offers"]["takeback"], "the request")


async def test_a_checked_and_a_trusting_client_take_moves_back_and_all_accounts_agree(server, dial):
    host = Ticket.to_create(server.address, "splendor-duel", name="Ana", sealed="require")
    async with checked(host) as ana:
        guest = Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben", sealed="prefer")
        async with Session(guest) as ben:
            await settled(ana, ben)
            for _ in range(2):
                views = ana.state["view"], ben.state["view"]
                asker, other = await slip(ana, ben)
                await ask(asker, other)
                await other.offer("takeback")
                await settled(ana, ben)
                assert (ana.state["view"], ben.state["view"]) == views
                assert asker.prompt["id"] == asker.state["answered"] + 1
                await step(ana, ben, choose=a_take)
            await ana.resign()
            fields = await ana.record()
            assert (await ben.record())["takebacks"] == fields["takebacks"]
    assert "had 2 takebacks" in " ".join(verify(parse_record(fields)))
    with pytest.raises(BadRecord, match="not those in its posts"):
        verify(parse_record(fields | {"takebacks": fields["takebacks"][:1]}))
    watcher, played = (
        await (await dial(server)).sit("watch", room=ana.ticket.room),
        replay(parse_record(fields)),
    )
    assert "format 4" in (await watcher.ask("record", format=3))["message"]
    steps = (await watcher.ask("replay", viewer=0))["steps"]
    assert [each["view"] for each in steps] == [
        played.state(at, 0)["view"] for at in range(len(played.steps))
    ]
    assert [event for each in steps for event in each["events"]] == ana.history


async def test_the_server_says_whether_the_opponents_client_knows_takebacks(server, monkeypatch):
    """The release before this one says nothing of takebacks when it sits down."""
    entry_request = Session._entry_request
    monkeypatch.setattr(Session, "_entry_request", lambda self: entry_request(self) | {"features": []})
    async with sealed_pair(server.address, "splendor-duel") as pair:
        asker, _ = await slip(*pair)
        with pytest.raises(Refusal, match="too old for takebacks"):
            await asker.offer("takeback")


async def test_a_declined_request_and_one_that_its_maker_moves_past_leave_the_match_playable(server):
    async with sealed_pair(server.address, "splendor-duel") as pair:
        asker, other = await slip(*pair)
        await ask(asker, other)
        await other.decline_takeback()
        await settled(*pair)
        assert asker.state["offers"]["takeback"] == []
        await step(*pair, choose=a_take)
        await ask(asker, other)
        await step(*pair, choose=a_take)
        posts = [post.text.split()[0] for post in other.sealing.match.transcript.posts]
        assert posts[-7:] == ["move", "offer", "decline", "move", "offer", "withdraw", "move"]


async def test_a_sealed_match_with_a_clock_of_days_can_be_claimed(server):
    async with sealed_pair(server.address, clock=TimeControl(days=1 / 86_400)) as pair:
        waiter = next(session for session in pair if not session.prompt)
        await until(lambda: waiter.seconds_left(1 - waiter.seat) == 0, "the deadline")
        async for update in waiter.updates():
            if update["type"] == "clock" and update["clock"]["remaining"][1 - waiter.seat] == 0:
                break
        await waiter.claim()
        assert (waiter.state["outcome"]["winner"], (await waiter.record())["is_claimed"]) == (
            waiter.seat,
            True,
        )


@pytest.mark.parametrize("stays_sealed", [True, False])
async def test_the_next_game_is_sealed_unless_both_leave_sealed_play(server, stays_sealed):
    async with sealed_pair(server.address) as (ana, ben):
        await ana.resign()
        await ana.offer("rematch", terms=ana.terms | {"game": "seven-wonders-duel", "sealed": stays_sealed})
        await until(lambda: ben.state["offers"]["rematch"], "the offer")
        await ben.offer("rematch", terms=terms_offered(ben.state, 0) | {"sealed": not stays_sealed})
        assert ben.state["rematch"] is None
        await ben.offer("rematch", terms=terms_offered(ben.state, 0))
        await until(lambda: ana.state["rematch"], "the rematch")
        first, second = (each.ticket.to_rematch(each.state["rematch"]) for each in (ana, ben))
    async with checked(first) as ana, checked(second) as ben:
        await until(lambda: ana.state["view"] and ben.state["view"], "the deal")
        assert (ana.seated["game"], ben.state["series"]["wins"]) == ("seven-wonders-duel", [0, 1])
        assert (ana.sealing.is_sealed, ben.sealing.is_sealed, ben.sealing.fallback) == (stays_sealed,) * 2 + (
            None,
        )


@pytest.mark.parametrize(
    ("game", "played", "asked", "agreed"),
    [
        ("dream-duel", {}, {"options": {"Edition": " 2"}}, {"edition": "2"}),
        ("dream-duel", {"edition": "2"}, {"options": {"edition": "1"}}, {}),
        ("splendor-duel", {}, {"game": "dream-duel"}, {}),
    ],
    ids=["to the second", "to the first", "from another game"],
)
async def test_a_sealed_series_changes_its_edition(server, game, played, asked, agreed):
    async with sealed_pair(server.address, game, options=played) as (ana, ben):
        await ana.resign()
        await ana.offer("rematch", terms=asked)
        await until(lambda: ben.state["offers"]["rematch"], "the offer")
        await ben.offer("rematch", terms=RematchForm(ben, is_local=False).terms)
        await until(lambda: ana.state["rematch"], "the rematch")
        assert [terms["options"] for each in (ana, ben) for terms in each.ticket.terms_offered] == [
            agreed
        ] * 2
        first, second = (each.ticket.to_rematch(each.state["rematch"]) for each in (ana, ben))
    async with checked(first) as ana, checked(second) as ben:
        await until(lambda: ana.state["view"] and ben.state["view"], "the deal")
        for each in (ana, ben):
            assert (each.seated["game"], each.seated["options"]) == ("dream-duel", agreed)
            assert each.sealing.is_sealed


@pytest.mark.parametrize(
    "lie", [{"sealed": False}, {"game": "splendor-duel"}, {"options": {"draft": "preset"}}]
)
def test_a_sealed_seat_believes_no_terms_that_it_did_not_offer(lie):
    offered = {"game": "seven-wonders-duel", "options": {"draft": "pass"}, "clock": None, "sealed": True}
    ticket = Ticket.to_create("localhost", "dream-duel", name="Ana", sealed="prefer")
    ticket = ticket.changed(seat=0, mode="sealed", terms_offered=[offered])

    def rematch_after(terms):
        state = {"rematch": "K7QF-2M9X", "offers": {"terms": [terms, terms]}}
        rematch = ticket.with_rematch_of(state).to_rematch("K7QF-2M9X")
        return rematch.game, rematch.sealed

    assert rematch_after(offered) == ("seven-wonders-duel", "require")
    assert rematch_after(offered | lie) == ("dream-duel", "require")


def test_a_seat_that_offered_to_begin_sealing_is_warned_if_the_server_drops_its_terms():
    offered = {"game": "dream-duel", "options": {}, "clock": None, "sealed": True}
    ticket = Ticket.to_create("localhost", "dream-duel", name="Ana").changed(seat=0)
    assert ticket.to_rematch("K7QF-2M9X").sealed is None
    assert ticket.changed(terms_offered=[offered]).to_rematch("K7QF-2M9X").sealed == "prefer"


async def test_the_form_does_not_take_over_the_opponents_wish_to_leave_sealed_play(server):
    async with sealed_pair(server.address) as (ana, ben):
        await ana.resign()
        await ana.offer("rematch", terms={"game": "splendor-duel", "sealed": False})
        await until(lambda: ben.state["offers"]["rematch"], "the offer")
        terms = RematchForm(ben, is_local=False).terms
        assert (terms["game"], terms["sealed"]) == ("splendor-duel", True)
        for clock in ({"moves": 3}, {"days": 1e308}):
            assert "needs a newer Duelhall" in describe_proposal(ben, ben.state, terms | {"clock": clock})
