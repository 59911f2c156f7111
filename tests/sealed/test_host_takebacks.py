"""A checked client signs nothing about a takeback that could leave it stuck, or stop its opponent."""

import pytest

from tests.support.changed_host import assert_goes_on, changed_host

GIL = 1


def a_take(actions):
    return next(action for action in actions if action.startswith("take"))


@pytest.fixture
async def host(tmp_path):
    """Splendor Duel, with Gil to move after a take of each player's."""
    async with changed_host(tmp_path, "splendor-duel") as host:
        host.features.append("takeback")
        host.seal_lies = {"opponent_knows_takebacks": True}
        await host.admit()
        for _ in range(2 if host.guest.prompt else 3):
            await host.move(choose=a_take)
        yield host


async def test_a_takeback_that_the_referee_would_refuse_is_never_signed(host):
    await host.move(GIL, lambda actions: next(action for action in actions if "deck" in action))
    refusal = (await host.attempt(host.guest.offer("takeback"))).exception()
    assert str(refusal).startswith("That cannot be taken back: your last move drew the top card")
    assert "offer takeback" not in host.heard


async def test_a_client_that_would_stop_at_a_takeback_is_sent_none(host):
    host.seal_lies = {}
    await host.tell()
    assert "too old for takebacks" in str((await host.attempt(host.guest.offer("takeback"))).exception())
    # Another program may ask all the same, and need not know `decline`.
    await host.post("offer takeback")
    await host.attempt(host.guest.decline_takeback())
    assert {"offer takeback", "decline"}.isdisjoint(host.heard)


@pytest.mark.parametrize("agrees", [False, True])
async def test_an_answer_to_a_takeback_that_is_overtaken_is_dropped(host, agrees):
    gil = host.guest
    await host.post("offer takeback")
    host.refusal = "stale_prompt"
    await host.attempt(gil.offer("takeback") if agrees else gil.decline_takeback())
    assert host.heard[-1] == ("offer takeback" if agrees else "decline")
    host.refusal = None
    await host.post("withdraw")
    assert (host.table.posts[-1].text, gil.sealing.match.outstanding) == ("withdraw", None)
    assert_goes_on(gil)
