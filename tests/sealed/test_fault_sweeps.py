"""Each kind of post meets each fault. The rig fails if an outstanding text changes, or is sent unsynced."""

import pytest

from duelhall_client.library.sealed.journal import SealedJournal
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.rooms.frames import state_frame
from duelhall_server.store.backend import open_backend
from tests.support.sealed_rig import CODE, Rig, remains
from tests.support.sealed_styles import STYLES, kind_of
from tests.support.wire import new_token

pytestmark = pytest.mark.long

every_style = pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)


def check_coverage(style, seen):
    assert style.is_covered_by(seen), seen
    assert {"offer", "withdraw"} <= {kind for _, kind in seen}


def times_stored(rig, client, request):
    return sum(post[:2] == (client.seat, request["text"]) for post in rig.host.posts[request["after"] :])


@every_style
def test_a_client_is_stopped_at_every_step_of_every_kind_of_post(style, disk):
    rig, seen = Rig(style, disk, seed=1), set()
    for client, request in rig.first_of_each_kind(seen):
        whole, history, dice = client.path.read_bytes(), client.history, rig.rng.getstate()

        # Before the sync nothing has been sent, so the text may be lost, and another may be chosen.
        for left in remains(whole, disk.synced_before[client.path]):
            client.crash(left)
            assert (client.history, client.match.outstanding in (None, request["text"])) == (history, True)
            client.choose()
            client.match.next_request()
            assert SealedJournal.open(client.path).content == client.match.transcript.journal.content
        rig.rng.setstate(dice)

        # After the sync the seat is bound, whether or not the post was sent.
        client.crash(whole)
        assert not client.match.may_sign
        assert client.send() == request

        # The post is stored, and the client stops before it hears of that, or while it notes it.
        rig.host.store(client.seat, request)
        client.hear()
        for left in rig.rng.sample(client.remains, len(client.remains)):
            client.crash(left)
            assert (client.match.transcript.posts, client.match.outstanding) == (rig.host.posts, None)
    rig.check_finished()
    check_coverage(style, seen)


def overtake(rig, opponent, how):
    """Returns whether the opponent could."""
    if opponent.is_behind:
        opponent.hear()
    match, state = opponent.match, opponent.state
    if how == "whatever is next":
        opponent.choose()
    elif not match.may_sign or state["outcome"]:
        return False
    elif how == "resign" or not (state["seal"]["owing"] or opponent.seat in state["offers"]["draw"]):
        match.say(how)
    else:
        return False
    if request := opponent.send():
        rig.host.store(opponent.seat, request)
    return request is not None


@every_style
def test_every_kind_of_post_is_overtaken_in_every_way(style, disk):
    rig, seen, overtaken = Rig(style, disk, seed=1), set(), set()
    for client, request in rig.first_of_each_kind(seen):
        restore, kind = rig.save(), kind_of(request["text"])
        for how in ("whatever is next", "offer draw", "resign"):
            if overtake(rig, rig.clients[1 - client.seat], how):
                overtaken.add((kind, how))
                rig.host.store(client.seat, request)
                assert times_stored(rig, client, request) == 0
                client.hear()
                if rig.host.room.outcome:
                    rig.finish()
                elif kind in ("offer", "withdraw"):
                    assert client.match.outstanding is None
                else:
                    again = client.send()
                    assert (again["text"], again["signature"] == request["signature"]) == (
                        request["text"],
                        False,
                    )
                    rig.host.store(client.seat, again)
                    assert times_stored(rig, client, request) == 1
                    rig.play(2)
            restore()
    rig.check_finished()
    check_coverage(style, seen)
    # Only a `hello` and the shares after the end leave no room for a resignation.
    kinds = {kind for _, kind in seen if " " not in kind}
    assert {kind for kind, how in overtaken if how == "resign"} >= kinds - {"hello"}
    assert {("hello", "whatever is next"), ("link", "whatever is next"), ("move", "offer draw")} <= overtaken


@every_style
def test_posts_cross_and_clients_crash_at_random(style, disk):
    rig = Rig(style, disk, seed=2, trusting=[1], offer_rate=0.3)
    on_its_way, crashes = [[], []], 0
    while not rig.host.room.outcome:
        client, roll = rig.rng.choice(rig.clients), rig.rng.random()
        if roll < 0.3 and on_its_way[client.seat]:
            rig.host.store(client.seat, on_its_way[client.seat].pop(0))
        elif roll < 0.6 and client.is_behind:
            client.hear()
        elif roll < 0.996:
            client.choose()
            if client.sent != (request := client.send()) and request:
                on_its_way[client.seat].append(request)
        else:
            client.crash(rig.rng.choice(client.remains))
            crashes += 1
        assert not rig.is_stuck
    rig.finish()
    assert crashes


@every_style
async def test_a_server_that_starts_afresh_after_any_post_has_the_same_room(style, disk, redis):
    rig, snapshot, saved = Rig(style, disk, seed=3), None, 0
    async with open_backend(redis.url, prefix=new_token()[:8], lifetimes=None) as backend:
        for _ in rig.requests():
            for change in rig.host.changes[saved:]:
                assert await RoomRepository(backend.rooms).save(snapshot, change, seats_to_charge=[])
                snapshot, _ = await RoomRepository(backend.rooms).load(CODE)
                assert snapshot.room == change.room
            saved = len(rig.host.changes)
            # The match goes on from what Redis gave back.
            rig.host.changes[-1] = rig.host.changes[-1]._replace(room=snapshot.room)
        assert state_frame(snapshot.room, 0, snapshot.entries()) == state_frame(
            snapshot.room, 0, [entry for change in rig.host.changes[:saved] for entry in change.entries]
        )
    rig.check_finished()


@every_style
def test_a_failover_loses_every_kind_of_post(style, disk):
    rig, seen = Rig(style, disk, seed=1, trusting=[1]), set()
    for client, request in rig.first_of_each_kind(seen):
        rig.host.store(client.seat, request)
        for each in rig.clients:
            each.hear()
        posts, shown = rig.host.posts, [(each.history, each.state["view"]) for each in rig.clients]
        rig.host.go_back(max(len(posts) - rig.rng.randint(1, 6), 0))
        for each in rig.clients:
            each.connect()
        assert [(each.history, each.state["view"]) for each in rig.clients] == shown
        # One of them is restarted too, and either may be the one to send each post.
        rig.rng.choice(rig.clients).start()
        rig.play(len(posts) - len(rig.host.posts))
        assert rig.host.posts == posts
    rig.check_finished()
    assert style.is_covered_by(seen)
