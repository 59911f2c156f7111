"""A host who has changed the server lies about the match, or tries to have it played unsealed."""

import pytest

from duelhall_client.library import NotSealed, Refusal, Ticket
from duelhall_protocol.errors import DuelhallError
from duelhall_server.referee import referee_for
from tests.support.changed_host import assert_goes_on, assert_stopped, changed_host, updates_of

HAL, GIL = 0, 1
WONDERS = "seven-wonders-duel"
FALSE_CARDS = {"title": "Snap", "guide": "Play your best card first.", "catalogue": {"places": {}}}
WARNING = "Whoever runs this server could see your cards."
OTHER_GAME = "another game, or other options"
ORDINARY_DEAL = {
    "status": "playing",
    "view": {"hand": ["gate"]},
    "prompt": {"id": 1, "actions": ["call age"]},
    "events": [{"text": "The cards are dealt."}],
}
STATE_LIES = {
    **ORDINARY_DEAL,
    "status": "waiting",
    "answered": 7,
    "waiting_for": [],
    "unrevealed": [GIL],
    "offers": {"draw": [HAL], "rematch": [HAL]},
    "rematch": "M9X2-K7QF",
    "is_sealed": False,
    "is_practice": True,
}


@pytest.fixture
async def host(tmp_path):
    async with changed_host(tmp_path) as host:
        yield host


def own_seated(host, game="dream-duel", **options):
    return referee_for(game, options).seated(host.room, host.guest.seat)


def creation(host, game, **options):
    return Ticket.to_create(host.address, game, name="Gil", options=options, sealed="prefer")


def outcome(reason, winner=HAL):
    return {"outcome": {"winner": winner, "reason": reason, "scores": [5, 0]}, "status": "over"}


def assert_left(host, cause, error=DuelhallError):
    assert host.guest.is_closed
    assert isinstance(host.guest.failure, error)
    assert cause in str(host.guest.failure)


@pytest.mark.parametrize("field", STATE_LIES)
async def test_a_lie_in_the_state_is_not_shown(host, field):
    gil = await host.admit()
    await host.move()
    true, history, heard = gil.state.get(field), list(gil.history), host.heard
    host.state_lies = {field: STATE_LIES[field]}
    await host.tell()
    assert (gil.state.get(field), gil.history) == ([] if field == "events" else true, history)
    assert (host.heard, host.kinds) == (heard, {"post"})
    assert_goes_on(gil)


async def test_an_action_that_only_the_server_lists_is_not_sent(host):
    gil = await host.admit()
    await host.move()
    heard, host.state_lies = host.heard, ORDINARY_DEAL
    await host.tell()
    assert isinstance((await host.attempt(gil.act("call age"))).exception(), Refusal)
    assert host.heard == heard


@pytest.mark.parametrize(
    ("reason", "winner"), [("five-claims", HAL), ("agreed", None), ("spoiled-deck", HAL), ("aborted", HAL)]
)
async def test_an_outcome_that_only_posts_could_give_is_not_believed(host, reason, winner):
    gil = await host.admit()
    heard, host.state_lies, host.seal_lies = host.heard, outcome(reason, winner), {"is_over": True}
    await host.tell()
    assert_stopped(gil, "its posts do not end it")
    assert (gil.state["outcome"], host.heard) == (None, heard)


@pytest.mark.parametrize(
    ("reason", "words"), [("timeout", "has run out of time"), ("resigned", "has resigned")]
)
async def test_a_claimed_ending_is_shown_as_a_claim_and_discloses_nothing(host, reason, words):
    gil = await host.admit()
    await host.move()
    await host.move(GIL)
    heard, host.state_lies, host.seal_lies = host.heard, outcome(reason), {"is_over": True}
    host.withholds = ""
    await host.move(HAL)
    assert gil.history[-1]["text"] == f"The server says that Gil {words}."
    assert (gil.state["outcome"]["scores"], gil.state["seal"]["is_over"]) == ([0, 0], False)
    assert (gil.state["seal"]["duties"], gil.state["waiting_for"]) == ([], [])
    assert host.heard == heard


async def test_a_name_cannot_carry_lines_of_the_servers_own_into_an_event(host):
    gil = await host.admit()
    host.state_lies = outcome("resigned", GIL) | {
        "players": [{"name": "Hal\nYou draw a Palace. " * 9}, {"name": "Gil"}]
    }
    await host.tell()
    text = gil.history[-1]["text"]
    assert (text.endswith("has resigned."), "\n" in text, text.count("Palace")) == (True, False, 1)


async def test_a_claimed_ending_cannot_be_taken_back_to_play_on(host):
    gil = await host.admit()
    await host.move()
    await host.move(GIL)
    host.state_lies = outcome("timeout")
    await host.tell()
    heard, view, host.state_lies = host.heard, gil.state["view"], {}
    await host.move(HAL)
    assert (gil.state["status"], gil.state["view"], host.heard) == ("over", view, heard)


async def test_a_claimed_ending_takes_the_prompt_away_and_sends_no_outstanding_post(host):
    gil = await host.admit()
    await host.move()
    host.refusal = "stale_prompt"
    await host.move(GIL)
    host.state_lies, host.seal_lies = outcome("timeout"), {"is_over": True}
    await host.tell()
    host.requests.clear()
    await host.cut()
    assert (gil.state["prompt"], host.kinds) == (None, set())


async def test_a_trusting_client_sends_nothing_after_a_claimed_ending(host):
    await host.admit(referee=None)
    heard, host.state_lies, host.seal_lies = host.heard, outcome("timeout"), {"duties": ["link"]}
    await host.tell()
    assert host.heard == heard


async def test_the_outcome_that_the_posts_give_cannot_be_changed(host):
    gil = await host.admit()
    host.state_lies = outcome("timeout")
    await host.post("resign")
    assert gil.state["outcome"] == {"winner": GIL, "reason": "resigned", "scores": [0, 0]}
    assert gil.history[-1]["text"] == "Hal resigns."


@pytest.mark.parametrize("is_full", [False, True], ids=["while waiting", "at once"])
async def test_false_cards_and_rules_are_never_shown(host, is_full):
    host.seated_lies, host.is_full = FALSE_CARDS, is_full
    gil = await host.admit()
    assert gil.seated == own_seated(host)
    host.is_full = True
    for again in (host.tell, host.cut, host.admit):
        await again()
        assert host.guest.seated == own_seated(host)
        assert_goes_on(host.guest)


@pytest.mark.parametrize("game", ["dream-duel", WONDERS])
@pytest.mark.parametrize("options", [{}, {"house": "rules"}], ids=["no options", "an unknown option"])
async def test_false_cards_that_were_shown_for_unknown_settings_never_lead_to_sealed(tmp_path, game, options):
    async with changed_host(tmp_path, game) as host:
        if options == host.table.referee.options:
            options = {"draft": "pass"}
        host.seated_lies, host.is_full = FALSE_CARDS | {"options": options}, False
        gil = await host.admit(host.invitation("require"))
        assert gil.seated["title"] == "Snap"
        host.seated_lies, host.is_full = {}, True
        await host.cut()
        assert (gil.is_closed, gil.sealing.is_sealed, host.kinds) == (True, False, set())


async def test_a_seat_that_asked_for_nothing_is_not_called_sealed_after_false_cards(host):
    host.seated_lies, host.is_full = FALSE_CARDS, False
    gil = await host.admit(host.invitation(None))
    host.seated_lies, host.is_full = {}, True
    await host.cut()
    assert (gil.sealing.mode, gil.sealing.is_sealed) == ("trusting", False)


async def test_a_seat_that_asked_for_nothing_is_checked_if_it_was_shown_the_true_cards(host):
    assert_goes_on(await host.admit(host.invitation(None)))


@pytest.mark.parametrize(
    ("game", "options"),
    [("dream-duel", {}), (WONDERS, {"draft": "pass"}), (WONDERS, {"draft": "auction"}), ("chess", {})],
)
async def test_a_room_with_other_settings_than_were_asked_for_is_left(host, game, options):
    host.set_up(WONDERS)
    await host.admit(creation(host, game, **options))
    assert_left(host, OTHER_GAME)
    assert host.kinds == set()


@pytest.mark.parametrize("is_rematch", [False, True])
async def test_a_room_of_another_game_with_the_same_options_is_left(host, is_rematch):
    host.set_up("splendor-duel")
    agreed = host.invitation().changed(game="dream-duel", options={})
    await host.admit(agreed if is_rematch else creation(host, "dream-duel"))
    assert_left(host, OTHER_GAME)
    assert host.kinds == set()


@pytest.mark.parametrize("is_rematch", [False, True])
@pytest.mark.parametrize(("asked", "given"), [({}, {"edition": "2"}), ({"edition": "2"}, {})], ids=str)
async def test_a_room_of_another_edition_than_was_asked_for_is_left(host, asked, given, is_rematch):
    host.set_up("dream-duel", **given)
    agreed = host.invitation().changed(game="dream-duel", options=asked)
    await host.admit(agreed if is_rematch else creation(host, "dream-duel", **asked))
    assert_left(host, OTHER_GAME)
    assert host.kinds == set()


async def test_a_newer_servers_extra_option_is_a_fallback_and_no_lie(host):
    name_other_options(host)
    gil = await host.admit(creation(host, "dream-duel"), on_fallback="wait")
    assert (gil.is_closed, gil.sealing.awaits_consent) == (False, True)


@pytest.mark.parametrize("how", ["cut", "admit"])
@pytest.mark.parametrize("game", ["dream-duel", WONDERS])
async def test_settings_that_change_before_the_room_is_sealed_are_left(tmp_path, game, how):
    async with changed_host(tmp_path, game) as host:
        host.is_full = False
        await host.admit(creation(host, game))
        host.set_up(WONDERS, draft="pass")
        host.is_full = True
        await getattr(host, how)()
        assert_left(host, OTHER_GAME)
        assert (host.ticket.game, host.kinds) == (game, set())


@pytest.mark.parametrize("referee", [referee_for, None], ids=["checked", "trusting"])
async def test_settings_that_change_after_the_room_is_sealed_are_not_shown(host, referee):
    gil = await host.admit(referee=referee)
    host.seated_lies = {"game": WONDERS, "options": {"draft": "pass"}}
    await host.cut()
    assert (gil.seated["game"], gil.seated["options"], host.ticket.game) == ("dream-duel", {}, "dream-duel")
    await host.move()
    assert gil.state["view"]["called"]


async def test_rules_that_change_after_the_room_is_sealed_are_not_believed(host):
    await host.admit()
    host.seal_lies = {"rules": 99}
    gil = await host.admit()
    await host.move()
    assert_goes_on(gil)
    assert gil.state["view"]["called"]


async def test_options_that_are_shown_but_not_played_stop_the_match_at_the_first_post(host):
    host.set_up(WONDERS, draft="pass")
    host.seated_lies = {"options": {"draft": "rulebook"}}
    gil = await host.admit()
    assert_stopped(gil, "not signed by its seat")
    assert (gil.sealing.is_sealed, host.kinds) == (False, set())


async def test_options_that_are_left_out_are_not_taken_for_the_defaults(host):
    host.set_up(WONDERS)
    host.seated_lies = {"options": {}}
    await host.admit(host.invitation("require"))
    assert_left(host, "lacks its rules", NotSealed)


async def test_a_hello_that_is_made_in_the_guests_name_is_not_played_on(host):
    host.table.post(GIL, host.table.owed_text(GIL))
    gil = await host.admit()
    assert_stopped(gil, "begun on another device")
    assert (gil.sealing.is_sealed, host.kinds, host.journal.exists()) == (False, set(), False)


def drop_the_feature(host):
    host.features, host.is_sealed, host.is_full = [], False, False


def make_it_ordinary(host):
    host.is_sealed = False


def deal_with_no_reveal(host):
    host.is_full, host.state_lies = False, ORDINARY_DEAL | {"unrevealed": [], "is_sealed": True}


def name_other_rules(host):
    host.seal_lies = {"rules": 99}
    host.withholds, host.refusal = "", "stale_prompt"


def name_other_options(host):
    host.seated_lies = {"options": {"house": "rules"}}
    host.withholds, host.refusal = "", "stale_prompt"


DOWNGRADES = [drop_the_feature, make_it_ordinary, deal_with_no_reveal, name_other_rules, name_other_options]


@pytest.mark.parametrize("downgrade", DOWNGRADES)
async def test_a_guest_who_requires_sealing_leaves_a_downgrade(host, downgrade):
    downgrade(host)
    await host.admit(host.invitation("require"))
    assert_left(host, "You require a sealed match", NotSealed)
    assert (host.kinds, host.ticket.mode) == (set(), None)


async def test_a_guest_who_requires_sealing_takes_no_seat_without_the_feature(host):
    drop_the_feature(host)
    await host.admit(host.invitation("require"))
    assert host.requests == []


@pytest.mark.parametrize("downgrade", DOWNGRADES)
async def test_a_guest_who_prefers_sealing_is_warned_before_anything_is_sent_or_shown(host, downgrade):
    downgrade(host)
    gil = await host.admit(on_fallback="wait")
    assert isinstance((await host.attempt(gil.act("call age"))).exception(), Refusal)
    assert (gil.sealing.awaits_consent, host.kinds, host.ticket.mode) == (True, set(), None)
    assert (gil.state["view"], gil.prompt, gil.history) == (None, None, [])
    await gil.accept_fallback()
    await host.settle()
    assert host.ticket.mode == ("trusting" if "seal" in gil.state else "ordinary")
    assert not gil.sealing.is_sealed
    first, *_ = await updates_of(gil)
    assert (first["type"], first["reason"][-len(WARNING) :]) == ("fallback", WARNING)


async def test_an_ordinary_deal_that_the_server_calls_sealed_is_not_shown_as_sealed(host):
    host.is_sealed, host.state_lies = False, ORDINARY_DEAL | {"is_sealed": True}
    gil = await host.admit()
    assert (host.ticket.mode, gil.state["view"]) == ("ordinary", ORDINARY_DEAL["view"])
    assert not gil.state.get("is_sealed")


async def test_an_ordinary_seat_is_shown_no_sealed_deal(host):
    host.is_sealed = False
    gil = await host.admit()
    host.is_sealed, host.state_lies = True, ORDINARY_DEAL
    await host.tell()
    assert (gil.state["view"], gil.prompt, "post" in host.kinds) == (None, None, False)


async def test_nothing_is_revealed_while_the_mode_is_unknown(host):
    host.is_sealed, host.state_lies = False, {"players": [None, {"name": "Gil"}]}
    ticket = host.invitation()
    await host.admit(ticket)
    host.state_lies = {}
    await host.admit(host.ticket, is_deferred=True)
    assert (host.ticket.pledges_are_final, host.kinds) == (True, set())


@pytest.mark.parametrize("downgrade", [make_it_ordinary, name_other_rules])
async def test_a_fallback_is_never_called_sealed_later(host, downgrade):
    downgrade(host)
    await host.admit()
    mode, host.is_sealed, host.seal_lies = host.ticket.mode, True, {}
    host.withholds, host.refusal = (), None
    gil = await host.admit()
    assert (host.ticket.mode, gil.sealing.is_sealed) == (mode, False)
    assert gil.sealing.fallback


async def test_a_seat_that_has_trusted_a_server_is_checked_but_not_called_sealed(host):
    await host.admit(referee=None)
    heard, host.seal_lies = host.heard, {"duties": ["share deck-1#0"]}
    gil = await host.admit()
    assert (gil.sealing.is_sealed, gil.sealing.halted, host.heard) == (False, None, heard)


async def test_a_journal_for_unknown_rules_is_not_called_sealed_if_its_mode_was_never_saved(host):
    name_other_rules(host)
    await host.admit()
    heard, host.seal_lies = host.heard, {}
    gil = await host.admit(host.ticket.changed(mode=None))
    assert_stopped(gil, "rules that this client")
    assert (gil.sealing.is_sealed, host.heard) == (False, heard)


async def test_a_sealed_seat_does_not_become_trusting_when_its_rules_are_gone(host):
    await host.admit()
    await host.move()
    heard, host.seal_lies = host.heard, {"duties": ["share deck-1#0"]}
    gil = await host.admit(referee=None)
    assert_stopped(gil, "rules that this client")
    assert (gil.sealing.is_sealed, host.heard) == (False, heard)


@pytest.mark.parametrize("how", ["tell", "cut", "admit"])
async def test_a_sealed_match_that_is_made_ordinary_stops(host, how):
    view = (await host.admit()).state["view"]
    host.features, host.is_sealed, host.state_lies = [], False, ORDINARY_DEAL
    await getattr(host, how)()
    assert_stopped(host.guest, "as an ordinary one")
    await host.attempt(host.guest.act("call age"))
    assert (host.guest.state["view"], host.ticket.mode, host.kinds) == (view, "sealed", {"post"})


@pytest.mark.parametrize("kind", ["deferred", "without its wish", "without its journal"])
async def test_no_copy_of_a_sealed_seat_plays_an_ordinary_deal(host, kind):
    await host.admit()
    host.is_sealed, host.state_lies = False, ORDINARY_DEAL
    if kind == "without its journal":
        host.journal.unlink()
    ticket = host.ticket.changed(sealed=None) if kind == "without its wish" else host.ticket
    gil = await host.admit(ticket, is_deferred=kind == "deferred")
    await host.attempt(gil.act("call age"))
    assert (gil.prompt, host.kinds) == (None, {"post"})


async def rematch(host):
    await host.admit()
    await host.post("resign")
    host.room, heard = "M9X2-K7QF", host.heard
    host.set_up("dream-duel")
    host.requests.clear()
    return host.ticket.to_rematch(host.room), heard


@pytest.mark.parametrize("downgrade", DOWNGRADES)
async def test_the_rematch_of_a_sealed_match_leaves_a_downgrade(host, downgrade):
    ticket, _ = await rematch(host)
    downgrade(host)
    await host.admit(ticket)
    assert_left(host, "You require a sealed match")
    assert host.kinds == set()


async def test_a_rematch_has_a_new_secret_although_the_host_keeps_his(host):
    ticket, heard = await rematch(host)
    assert_goes_on(await host.admit(ticket))
    assert not set(host.heard) & set(heard)


async def test_a_rematch_in_the_same_room_does_not_deal_the_known_cards_again(host):
    await host.admit()
    await host.post("resign")
    heard, host.refusal = host.heard, "stale_prompt"
    host.set_up("dream-duel")
    gil = await host.admit(host.ticket.to_rematch(host.room))
    assert (gil.state["outcome"]["winner"], gil.prompt, host.heard) == (GIL, None, heard)


async def test_a_journal_is_not_used_for_another_room(host):
    await host.admit()
    await host.dismiss()
    journal, host.room = host.journal, "M9X2-K7QF"
    journal.rename(journal.with_stem(host.room))
    host.set_up("dream-duel")
    host.requests.clear()
    assert_stopped(await host.admit(host.invitation()), "is of another match")
    assert host.kinds == set()


async def test_the_rematch_of_a_trusting_match_warns_before_it_trusts_again(host):
    name_other_rules(host)
    gil = await host.admit(host.invitation("require").changed(may_trust=True), on_fallback="wait")
    assert (gil.sealing.awaits_consent, host.kinds) == (True, set())


async def test_the_rematch_of_a_trusting_match_still_leaves_an_ordinary_room(host):
    make_it_ordinary(host)
    await host.admit(host.invitation("require").changed(may_trust=True))
    assert_left(host, "You require a sealed match", NotSealed)


async def test_a_server_that_takes_no_post_does_not_keep_the_player_from_the_screen(host, monkeypatch):
    monkeypatch.setattr("duelhall_client.library.seat_client._OPENING_SECONDS", 0.1)
    host.refusal = "stale_prompt"
    gil = await host.admit()
    assert await host._entering is gil
    assert gil.sealing.match.outstanding.startswith("hello ")
