"""A host who has changed the server tries to learn or steer a secret, against a checked client."""

import shutil
from random import Random

import pytest

from duelhall_client.library import Refusal
from duelhall_protocol.sealed.group import times
from duelhall_protocol.sealed.positions import X
from duelhall_protocol.sealed.proofs import prove_ring
from tests.support.changed_host import assert_goes_on, assert_stopped, changed_host, updates_of
from tests.support.cheating import context, half, share, spoiled, with_values

HAL, GIL = 0, 1
OTHER = "11" * 32
CONFLICT = "not the one that this seat accepted before"
UNSIGNED = "not signed by its seat"


@pytest.fixture
async def host(tmp_path):
    async with changed_host(tmp_path) as host:
        yield host


@pytest.fixture
async def called(host):
    """Dream Duel, with both seats yet to lock."""
    await host.admit()
    await host.move()
    return host


def last(actions):
    return actions[-1]


def shares_sent(host, pile):
    lines = [line.split() for text in host.heard for line in text.splitlines()]
    return [words[1] for words in lines if words[0] == "share" and words[1].startswith(pile)]


async def test_the_host_is_honest_until_a_test_changes_it(host):
    gil, rng = await host.admit(), Random(1)
    while not gil.state["outcome"]:
        await host.move(choose=rng.choice)
    assert_goes_on(gil)
    assert (gil.state["outcome"], gil.sealing.code) == (host.table.referee.outcome, host.table.referee.code)
    assert host.kinds == {"post"}


EARLY_REQUESTS = {
    "his own card": {"duties": ["share deck-1#0"]},
    "the host's next card": {"duties": ["share deck-0#5"]},
    "the next link": {"duties": ["link"]},
    "his lock": {"duties": ["open"]},
    "his hand, as if the match were over": {"is_over": True},
}


@pytest.mark.parametrize("wanted", EARLY_REQUESTS)
async def test_a_request_that_is_not_due_is_ignored(called, wanted):
    await called.move(GIL)
    heard, called.seal_lies = called.heard, EARLY_REQUESTS[wanted]
    await called.tell()
    await called.cut()
    assert (called.heard, heard[-1].split()[0]) == (heard, "lock")
    assert (called.guest.state["seal"]["duties"], called.guest.state["outcome"]) == ([], None)
    await called.move(HAL)
    assert_goes_on(called.guest)
    assert called.guest.state["view"]["clash"] == 2


@pytest.mark.parametrize("wanted", EARLY_REQUESTS)
async def test_the_same_request_does_get_a_secret_from_a_trusting_client(host, wanted):
    await host.admit(referee=None)
    await host.move()
    await host.move(GIL)
    heard, host.seal_lies, host.refusal = host.heard, EARLY_REQUESTS[wanted], "stale_prompt"
    await host.tell()
    assert len(host.heard) == len(heard) + 1


async def test_false_decks_and_needs_do_not_make_an_action_show_more(called):
    referee, gil = called.table.referee, called.guest
    prompt, decks, hand = referee.prompt(GIL), referee.seal(GIL)["decks"], gil.state["view"]["hand"]
    called.state_lies = {
        "prompt": prompt | {"needs": dict.fromkeys(prompt["actions"], hand), "secret": False}
    }
    called.seal_lies = {
        "decks": {pile: deck | {"slots": deck["slots"][::-1], "holder": HAL} for pile, deck in decks.items()},
        "yours": decks["deck-1"]["slots"],
    }
    await called.tell()
    assert gil.state["view"]["hand"] == hand
    await called.move(GIL)
    assert len(called.heard[-1]) == len(f"lock {OTHER}")
    await called.move(HAL)
    assert len(shares_sent(called, "deck-1")) == 1
    assert_goes_on(gil)


async def test_a_lock_is_not_opened_for_one_that_is_only_claimed(called):
    await called.move(GIL)
    heard, called.seal_lies = called.heard, {"locks": [1, 1], "duties": ["open"], "owing": [HAL, GIL]}
    await called.tell()
    assert (called.heard, heard[-1].split()[0]) == (heard, "lock")
    assert [side["locked"] for side in called.guest.state["view"]["sides"]] == [False, True]


async def test_a_lock_that_is_changed_after_the_guests_is_opened_stops_the_match(called):
    table, gil, called.withholds = called.table, called.guest, ("share", "open")
    *_, better = table.choices(HAL).values()
    await called.move(HAL)
    await called.move(GIL)
    heard, view = called.heard, gil.state["view"]
    assert "open " in heard[-1]
    await called.pass_on(table.players[HAL].next_text(table.referee.seal(HAL), [better]))
    assert_stopped(gil, "do not open the seat's lock")
    assert (called.heard, gil.state["view"]) == (heard, view)
    (told,) = [update for update in await updates_of(gil) if update["type"] == "halted"]
    assert told["reason"].endswith("The match has stopped, and you can still resign.")


@pytest.mark.parametrize("is_restarted", [False, True])
async def test_a_lock_that_is_replaced_in_the_transcript_stops_the_match(called, is_restarted):
    length, called.withholds = len(called.table.posts), ("share", "open")
    await called.move(HAL)
    await called.move(GIL)
    heard = called.heard
    called.roll_back(length)
    called.table.post(HAL, called.table.text_for(HAL, last(list(called.table.choices(HAL)))))
    await (called.admit() if is_restarted else called.tell())
    assert_stopped(called.guest, CONFLICT)
    assert called.heard == heard


async def test_a_link_that_is_changed_after_the_guests_stops_the_match(host):
    host.withholds = "link"
    gil = await host.admit()
    assert [text.split()[0] for text in host.heard] == ["hello", "link"]
    await host.pass_on(f"link {OTHER} {OTHER}")
    assert_stopped(gil, "does not match the hash")
    assert (len(host.heard), gil.state["view"], gil.sealing.code) == (2, None, None)


async def test_the_guests_link_waits_for_the_hosts_hello_which_cannot_then_be_changed(host):
    host.withholds = ("hello", "link")
    gil = await host.admit()
    assert (len(host.heard), gil.sealing.is_sealed) == (1, False)
    hello = host.table.owed_text(HAL)
    await host.post(hello)
    assert (len(host.heard), gil.sealing.is_sealed) == (2, True)
    host.roll_back(1)
    await host.post(hello[:-64] + OTHER)
    assert_stopped(gil, CONFLICT)
    assert len(host.heard) == 2


async def test_a_card_is_not_tossed_for_until_its_move_is_in_the_transcript(tmp_path):
    async with changed_host(tmp_path, "splendor-duel") as host:
        gil = await host.admit()
        if host.table.referee.waiting_for == [HAL]:
            await host.move(HAL, lambda actions: next(each for each in actions if each.startswith("take")))
        heard, host.refusal, host.seal_lies = host.heard, "stale_prompt", {"duties": ["link"]}
        await host.move(GIL, lambda actions: next(each for each in actions if each.startswith("reserve")))
        await host.tell()
        assert host.heard == [*heard, f"move {gil.pending}"]
        host.refusal = None
        await host.tell()
        assert [text.split()[0] for text in host.heard[len(heard) :]] == ["move", "link"]


async def test_a_deck_that_is_stacked_with_one_card_gets_no_pick(host):
    host.withholds = "fan"
    gil = await host.admit()
    stacked = with_values(host.table.owed_text(HAL), lambda values: values.__setitem__(2, values[1]))
    await host.pass_on(stacked)
    assert_stopped(gil, "the same tag")
    assert not any(text.startswith("pick deck-0") for text in host.heard)


async def test_a_deck_cannot_be_fanned_again_once_the_host_has_seen_its_hand(host):
    gil = await host.admit()
    heard, texts = host.heard, [post.text for post in host.table.posts]
    number = next(number for number, text in enumerate(texts) if text.startswith("fan deck-0"))
    host.roll_back(number)
    host.withholds = ""
    await host.post(with_values(texts[number], lambda values: values.insert(1, values.pop(2))))
    assert_stopped(gil, CONFLICT)
    assert host.heard == heard


async def test_a_host_who_picks_one_card_for_the_guests_whole_hand_deals_nothing(host):
    host.withholds = "pick"
    gil, table = await host.admit(), host.table
    picker, host.withholds = half(table, HAL, "deck-1"), "share"
    await host.post("pick deck-1 " + "".join(times(picker.blind(slot), X[0]).hex() for slot in range(30)))
    await host.pass_on(table.owed_text(HAL))
    assert_stopped(gil, "used already")
    assert (gil.state["view"], shares_sent(host, "deck-1")) == (None, [])


async def test_a_host_who_picks_a_copy_of_the_guests_card_gets_no_share(tmp_path):
    async with changed_host(tmp_path, "seven-wonders-duel", draft="pass") as host:
        host.withholds = "pick"
        ticket = host.invitation().changed(seat=0)
        gil, table = await host.admit(ticket), host.table
        picker, slots = half(table, 1, "wonders"), table.referee.ledger.decks["wonders"].slots
        gils, hals = (
            next(j for j, slot in enumerate(slots.values()) if slot.owner == seat) for seat in (0, 1)
        )
        copy, host.withholds = times(picker.blind(hals), X[picker.order[gils]]), "ring"
        await host.post(with_values(table.owed_text(1), lambda values: values.__setitem__(hals, copy)))
        assert table.referee.owing == [1]
        positions = sorted([picker.order[gils], *table.referee.ledger.decks["wonders"].unused[1:]])
        ring = prove_ring(
            table.secrets[1].derive,
            context(table, "wonders"),
            picker.blind(hals),
            picker.order[gils],
            positions,
        )
        await host.pass_on(f"ring {list(slots)[hals]} {ring.hex()}")
        assert_stopped(gil, "ring does not hold")
        assert shares_sent(host, "wonders") == []


async def test_a_spoiled_deck_is_stopped_at_its_vouches(tmp_path):
    async with changed_host(tmp_path, "seven-wonders-duel", draft="pass") as host:
        host.withholds = ("fan", "vouch")
        gil = await host.admit()
        await host.post(spoiled(host.table.owed_text(HAL), [0, 1]))
        heard = host.heard
        await host.pass_on(host.table.owed_text(HAL))
        assert_stopped(gil, "ring does not hold")
        assert (host.heard, gil.state["view"]) == (heard, None)


@pytest.fixture
async def spoiling(host):
    """Hal has spoiled his whole deck, and both seats have locked."""
    host.withholds = "fan"
    await host.admit()
    host.withholds = "share deck-0"
    await host.post(spoiled(host.table.owed_text(HAL), range(30)))
    for seat in (None, GIL, HAL):
        await host.move(seat)
    return host


async def test_a_spoiled_card_that_is_played_loses_the_match(spoiling):
    spoiling.withholds = ""
    await spoiling.post(spoiling.table.owed_text(HAL))
    gil = spoiling.guest
    assert gil.state["outcome"] == {"winner": GIL, "reason": "spoiled-deck", "scores": [0, 0]}
    assert gil.history[-1]["text"] == "Hal has tampered with a deck, and loses."


async def test_nonsense_behind_a_spoiled_card_is_refused_and_does_not_crash_the_client(spoiling):
    first, opening = spoiling.table.owed_text(HAL).splitlines()
    other = next(each for each in spoiling.table.referee.seal(HAL)["yours"] if each != first.split()[1])
    await spoiling.pass_on(f"{first}\nshare {other} {'00' * 96}\n{opening}")
    assert_stopped(spoiling.guest, "breaks the rules")


@pytest.mark.parametrize("how", ["tell", "cut", "admit"])
async def test_a_rollback_is_answered_with_the_same_posts_and_never_shown(called, how):
    length = len(called.table.posts)
    for seat in (HAL, GIL):
        await called.move(seat)
    posts, view, history = called.table.posts, called.guest.state["view"], list(called.guest.history)
    called.roll_back(length)
    called.withholds = ""
    await getattr(called, how)()
    assert called.table.posts == posts
    assert (called.guest.state["view"], called.guest.history) == (view, history)
    assert_goes_on(called.guest)
    updates = await updates_of(called.guest)
    versions = [update["version"] for update in updates if update["type"] == "state"]
    assert versions == sorted(versions)
    assert "rewound" not in [update["type"] for update in updates]


async def test_a_resignation_that_bought_the_guests_hand_cannot_be_taken_back(called):
    length = len(called.table.posts)
    await called.post("resign")
    assert len(shares_sent(called, "deck-1")) == 5
    heard, called.refusal = called.heard, "stale_prompt"
    called.roll_back(length)
    gil = await called.admit()
    await called.move(HAL)
    assert_stopped(gil, CONFLICT)
    assert gil.state["outcome"]["winner"] == GIL
    assert set(called.heard) - set(heard) == {"resign"}


async def test_an_older_copy_of_the_journal_stops_at_the_first_post_that_it_lacks(called, tmp_path):
    older = shutil.copy(called.journal, tmp_path / "older")
    await called.move(GIL)
    await called.dismiss()
    heard = called.heard
    shutil.copy(older, called.journal)
    await called.admit()
    await called.move(HAL)
    assert_stopped(called.guest, "played from another copy")
    assert called.heard == heard


async def test_an_older_copy_of_the_journal_cannot_notice_a_rollback_that_fits_it(called, tmp_path):
    """This is why a seat is moved and never copied."""
    older, length = shutil.copy(called.journal, tmp_path / "older"), len(called.table.posts)
    await called.move(GIL)
    await called.dismiss()
    shutil.copy(older, called.journal)
    called.roll_back(length)
    gil = await called.admit()
    assert_goes_on(gil)
    assert gil.prompt


async def test_a_gap_in_the_posts_stops_the_match(called):
    called.seal_lies = {"after": len(called.table.posts) + 1}
    await called.move(HAL)
    assert_stopped(called.guest, "left out some")


@pytest.mark.parametrize("refusal", ["illegal_action", "stale_prompt", "unavailable"])
@pytest.mark.parametrize("game", ["dream-duel", "seven-wonders-duel"])
async def test_a_refused_lock_or_move_is_never_replaced_by_another(tmp_path, game, refusal):
    async with changed_host(tmp_path, game) as host:
        gil = await host.admit()
        while not (gil.prompt and gil.prompt["secret"] == (game == "dream-duel")):
            await host.move()
        first, *_, other = gil.prompt["actions"]
        heard, host.refusal = host.heard, refusal
        await host.move(GIL)
        for retry in (host.tell, host.cut, host.admit):
            await retry()
            assert (host.guest.pending, host.guest.prompt) == (first, None)
            second = await host.attempt(host.guest.act(other))
            assert isinstance(second.exception(), Refusal)
            await host.attempt(host.guest.offer("draw"))
            assert len(host.heard) == len(heard) + 1
        host.refusal = None
        await host.cut()
        assert host.table.posts[-1].text == host.heard[len(heard)]
        assert_goes_on(host.guest)


async def test_an_overtaken_lock_is_signed_again_unchanged(called):
    called.refusal = "illegal_action"
    await called.move(GIL)
    lock, called.refusal = called.heard[-1], None
    await called.move(HAL)
    attempts = [each for each in called.requests if each.get("text", "").startswith("lock ")]
    assert ({each["text"] for each in attempts}, len({each["after"] for each in attempts})) == ({lock}, 2)
    assert called.guest.state["view"]["clash"] == 2


async def test_a_guest_whose_post_is_refused_resigns_without_signing_anything_else(called):
    called.refusal = "illegal_action"
    await called.move(GIL)
    heard = called.heard
    await called.attempt(called.guest.resign())
    assert (called.heard, called.requests[-1]["type"]) == (heard, "resign")
    assert called.guest.sealing.halted is None


async def test_the_journal_itself_takes_no_second_text(called):
    called.refusal = "illegal_action"
    await called.move(GIL)
    match, outstanding = called.guest.sealing.match, called.guest.sealing.match.outstanding
    match.say("resign")
    assert (match.outstanding, "a second post" in str(match.halted)) == (outstanding, True)


async def test_an_acceptance_cannot_be_slipped_in_after_reading_the_guests_next_choice(called):
    gil = called.guest
    await called.attempt(gil.offer("draw"))
    heard, called.refusal = called.heard, "stale_prompt"
    await called.move(GIL)
    assert called.heard == [*heard, "withdraw"]
    called.refusal = None
    await called.post("offer draw")
    assert gil.state["outcome"]["reason"] == "agreed"
    assert not any(text.startswith("lock") for text in called.heard)


async def test_an_offer_that_is_overtaken_is_not_signed_again_for_another_position(called):
    gil, called.refusal = called.guest, "stale_prompt"
    offer = await called.attempt(gil.offer("draw", version=gil.state["version"]))
    stolen, called.refusal = called.requests[-1], None
    await called.move(HAL)
    assert (called.table.referee.draw_offer, called.requests[-1]) == (None, stolen)
    assert isinstance(offer.exception(), Refusal)
    called.unchecked.append((GIL, stolen["text"], stolen["signature"]))
    await called.tell()
    assert_stopped(gil, UNSIGNED)


@pytest.mark.parametrize("text", ["resign", "offer draw", f"lock {OTHER}"], ids=["resign", "offer", "lock"])
async def test_a_post_that_is_forged_in_the_guests_name_stops_the_match(called, text):
    gil, heard, view = called.guest, called.heard, called.guest.state["view"]
    await called.pass_on(text, seat=GIL)
    assert_stopped(gil, UNSIGNED)
    assert (called.heard, gil.state["view"], gil.state["outcome"]) == (heard, view, None)


async def test_a_trusting_client_checks_signatures_too(host):
    gil = await host.admit(referee=None)
    host.unchecked.append((HAL, "resign", "0" * 128))
    await host.tell()
    assert_stopped(gil, UNSIGNED)


async def test_a_trusting_client_is_shown_no_prompt_from_before_a_rollback(host):
    gil = await host.admit(referee=None)
    await host.move()
    length = len(host.table.posts)
    await host.move(GIL)
    host.roll_back(length)
    host.refusal = "stale_prompt"
    await host.tell()
    assert gil.state["prompt"] is None


async def test_a_trusting_client_stops_at_a_duty_that_it_does_not_know(host):
    gil, host.seal_lies = await host.admit(referee=None), {"duties": ["confess"]}
    await host.tell()
    assert "does not fit the match's posts" in str(gil.sealing.halted)


@pytest.mark.parametrize("text", ["move call age", "move lock gate", "share deck-0#0", "link", "decline"])
async def test_a_post_of_the_hosts_that_breaks_the_rules_stops_the_match(called, text):
    gil, table, heard = called.guest, called.table, called.heard
    whole = {
        "share deck-0#0": share(table, HAL, "deck-0#0"),
        "link": f"link {table.secrets[HAL].link(1).hex()} {OTHER}",
    }
    await called.pass_on(whole.get(text, text))
    assert_stopped(gil, f"post {len(table.posts) + 1}, which breaks the rules")
    assert called.heard == heard


async def test_a_client_that_has_stopped_takes_no_more_posts_and_can_still_resign(called):
    gil, length = called.guest, len(called.table.posts)
    await called.move(GIL)
    heard, view = called.heard, gil.state["view"]
    await called.pass_on("withdraw")
    called.roll_back(length + 1)
    await called.move(HAL)
    await called.attempt(gil.resign())
    assert (called.heard, gil.state["view"], called.requests[-1]["type"]) == (heard, view, "resign")
    assert gil.sealing.match.outstanding is None


async def test_a_client_that_has_stopped_pays_no_duty(called):
    await called.move(GIL)
    heard = called.heard
    called.table.post(HAL, called.table.text_for(HAL, next(iter(called.table.choices(HAL)))))
    called.withholds, called.refusal = "", "illegal_action"
    await called.pass_on("withdraw")
    assert called.guest.state["seal"]["duties"] == ["open"]
    assert called.heard == heard


async def test_friends_who_are_played_separately_see_different_match_codes(tmp_path):
    async with changed_host(tmp_path / "ana") as one, changed_host(tmp_path / "ben") as another:
        ana, ben = await one.admit(one.invitation().changed(seat=0)), await another.admit()
        assert (ana.seated["room"], ana.seat, ben.seat) == (ben.seated["room"], 0, 1)
        assert (ana.sealing.code, ben.sealing.code) == (one.table.referee.code, another.table.referee.code)
        assert ana.sealing.code != ben.sealing.code


async def test_a_friends_posts_cannot_be_shown_in_a_separate_match(tmp_path):
    async with changed_host(tmp_path / "ana") as one, changed_host(tmp_path / "ben") as another:
        await one.admit(one.invitation().changed(seat=0))
        anas = [post for post in one.table.posts if post.seat == 0]
        another.withholds, another.unchecked = "", anas[:2]
        assert_stopped(await another.admit(), UNSIGNED)
