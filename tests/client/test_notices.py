"""What is new in an update, for both front ends."""

import pytest

from duelhall_client.presentation.notices import (
    AttentionNeeded,
    ChatReceived,
    ConnectionChanged,
    DeadlinePassed,
    MatchAdvanced,
    MatchEnded,
    MovesLost,
    NewEvents,
    NewPosition,
    OfferMade,
    PresenceChanged,
    RematchAgreed,
    RematchStarted,
    Seen,
    TakebackAsked,
    TakebackLapsed,
    TakenBack,
    notices_for,
)
from duelhall_client.presentation.wording import REWOUND_NOTICE

ANA, BEN, SPECTATOR = 0, 1, None
CALL, LOCK = {"id": 1, "actions": ["call age"]}, {"id": 2, "actions": ["lock gate"]}
EVENT = {"text": "Ben calls Age."}
OVER = {"status": "over", "outcome": {"winner": ANA, "reason": "resigned", "scores": [0, 0]}}
UNDEALT = {"status": "waiting", "view": None}
SERIES = {"wins": [1, 0], "draws": 0}


def state(version, *, draw=(), rematch_offers=(), **changes):
    return {
        "type": "state",
        "version": version,
        "status": "playing",
        "players": [{"name": "Ana"}, {"name": "Ben"}],
        "view": {"clash": 1},
        "prompt": None,
        "events": [],
        "unrevealed": [],
        "outcome": None,
        "offers": {"draw": list(draw), "rematch": list(rematch_offers)},
        "rematch": None,
        "series": None,
        "clock": None,
    } | changes


def presence(*connected, spectators=0):
    return {"type": "presence", "connected": list(connected), "spectators": spectators}


def chat(seat, text):
    return {"type": "chat", "seat": seat, "text": text, "number": 1}


def last_notices(viewer, *updates, is_shared=False):
    *earlier, last = updates
    seen = Seen(viewer, is_shared=is_shared)
    for update in earlier:
        seen = seen.after(update)
    return notices_for(seen, last)


def test_the_first_state_tells_the_history_and_the_position_without_ringing():
    assert last_notices(ANA, state(3, prompt=CALL, events=[EVENT])) == [NewEvents([EVENT]), NewPosition()]


def test_a_state_that_comes_again_after_a_reconnection_says_nothing():
    same = state(3, prompt=CALL, draw=[BEN], series=SERIES)
    assert last_notices(ANA, same, same) == []


def test_a_turn_needs_attention_when_it_comes_and_not_while_it_goes_on():
    assert last_notices(ANA, state(3), state(4, prompt=CALL)) == [NewPosition(), AttentionNeeded()]
    assert last_notices(ANA, state(4, prompt=CALL), state(5, prompt=LOCK)) == [NewPosition()]


def test_the_opponents_simultaneous_move_does_not_repeat_an_open_prompt():
    locked = state(4, prompt=LOCK, view={"locked": True}, events=[EVENT])
    assert last_notices(ANA, state(3, prompt=LOCK), locked) == [NewEvents([EVENT])]


@pytest.mark.parametrize(("viewer", "notice"), [(ANA, MatchAdvanced()), (SPECTATOR, NewPosition())])
def test_only_a_spectator_gets_the_position_after_every_move(viewer, notice):
    assert last_notices(viewer, state(3), state(4, view={"clash": 2})) == [notice]


def test_the_deal_needs_the_attention_of_a_player_who_does_not_move_first():
    assert last_notices(ANA, state(2, **UNDEALT), state(3)) == [MatchAdvanced(), AttentionNeeded()]


@pytest.mark.parametrize(
    ("viewer", "notices"),
    [
        (ANA, [OfferMade("Ben offers a draw.", "draw", can_accept=True), AttentionNeeded()]),
        (BEN, [OfferMade("Ben offers a draw.", "draw", can_accept=False)]),
        (SPECTATOR, [OfferMade("Ben offers a draw.", "draw", can_accept=False)]),
    ],
)
def test_an_offer_is_told_once_and_only_the_opponent_can_accept_it(viewer, notices):
    assert last_notices(viewer, state(3), state(4, draw=[BEN])) == notices
    assert last_notices(viewer, state(4, draw=[BEN]), state(5, draw=[BEN])) == []


def test_a_shared_terminal_hears_of_the_end_but_of_no_offer_and_never_rings():
    assert last_notices(ANA, state(3), state(4, draw=[BEN]), is_shared=True) == []
    assert last_notices(ANA, state(4), state(5, **OVER), is_shared=True) == [MatchAdvanced(), MatchEnded()]


def test_a_match_ends_once():
    assert last_notices(ANA, state(3), state(4, **OVER)) == [MatchAdvanced(), AttentionNeeded(), MatchEnded()]
    assert last_notices(ANA, state(4, **OVER)) == [NewPosition(), MatchEnded()]
    assert MatchEnded() not in last_notices(ANA, state(4, **OVER), state(5, rematch_offers=[BEN], **OVER))


def test_an_accepted_rematch_is_no_offer_and_needs_the_attention_of_whoever_waited():
    offered = state(5, rematch_offers=[ANA], **OVER)
    agreed = state(6, rematch_offers=[ANA, BEN], rematch="K7QF-2M9X", **OVER)
    assert last_notices(ANA, offered, agreed) == [AttentionNeeded(), RematchAgreed()]
    assert last_notices(BEN, offered, agreed) == [RematchAgreed()]


def test_a_rematch_starts_with_the_running_score():
    waiting, dealt = state(2, series=SERIES, **UNDEALT), state(3, series=SERIES)
    score = RematchStarted("Matches won: Ana 1, Ben 0.")
    assert score not in last_notices(ANA, waiting)
    assert last_notices(ANA, waiting, dealt)[0] == last_notices(ANA, dealt)[0] == score
    assert score not in last_notices(ANA, dealt, state(4, series=SERIES))


def test_after_a_rewind_the_position_is_told_again_and_a_turn_that_returns_needs_attention():
    rewound = {"type": "rewound"}
    assert last_notices(ANA, state(4), rewound) == [MovesLost(REWOUND_NOTICE)]
    assert last_notices(ANA, state(4), rewound, state(4)) == [NewPosition()]
    assert last_notices(ANA, state(4), rewound, state(3, prompt=CALL)) == [NewPosition(), AttentionNeeded()]
    assert last_notices(ANA, state(4), rewound, state(3), state(3)) == []


def test_a_lost_connection_and_its_return_are_told():
    (lost,) = last_notices(ANA, state(3), {"type": "link", "trouble": "The host is unreachable."})
    assert lost.text.startswith("The host is unreachable. The match is saved.")
    assert last_notices(ANA, {"type": "link", "trouble": None}) == [ConnectionChanged("Reconnected.")]


def test_presence_tells_only_of_changes_to_other_seated_players():
    alone = state(1, players=[{"name": "Ana"}, None], **UNDEALT)
    both, away = presence(True, True), presence(True, False)
    assert last_notices(ANA, alone, away) == []
    assert last_notices(ANA, alone, away, state(2), away) == [PresenceChanged("Ben is not connected.")]
    assert last_notices(ANA, state(2), away, both) == [PresenceChanged("Ben is connected.")]
    assert last_notices(ANA, state(2), both, both) == []


def test_only_players_are_told_how_many_are_watching():
    nobody, two = presence(True, True), presence(True, True, spectators=2)
    assert last_notices(ANA, state(3), nobody, two) == [PresenceChanged("2 watching.")]
    assert last_notices(ANA, state(3), two, nobody) == [PresenceChanged("Nobody is watching.")]
    assert last_notices(SPECTATOR, state(3), nobody, two) == []


def test_chat_before_the_first_presence_is_backlog():
    assert last_notices(ANA, state(3), chat(BEN, "hi")) == [
        ChatReceived("Ben: hi", is_own=False, is_backlog=True)
    ]
    assert last_notices(ANA, state(3), presence(True, True), chat(ANA, "hello")) == [
        ChatReceived("Ana: hello", is_own=True, is_backlog=False)
    ]


ASKED = {"offers": {"draw": [], "rematch": [], "takeback": [ANA], "takeback_moves": 2}}
TAKEBACK = {"text": "Ana takes back a move.", "kind": "takeback", "seat": ANA, "moves": 1, "events": 1}


def test_a_request_for_a_takeback_rings_for_the_opponent_and_its_answer_for_the_asker():
    asked, question = (
        state(4, prompt=LOCK, **ASKED),
        "Ana asks for a takeback. It would undo the last 2 moves.",
    )
    assert last_notices(BEN, state(3, prompt=LOCK), asked) == [
        TakebackAsked(question, True),
        AttentionNeeded(),
    ]
    assert last_notices(BEN, asked, asked) == []
    declined, refusal = state(5, prompt=LOCK), "Ben declines the takeback."
    assert last_notices(ANA, asked, declined) == [TakebackLapsed(refusal, False), AttentionNeeded()]
    assert last_notices(BEN, asked, declined) == [TakebackLapsed(refusal, True)]
    agreed = state(5, prompt=CALL, view={"clash": 0}, events=[TAKEBACK])
    assert last_notices(ANA, asked, agreed)[1:] == [
        NewPosition(),
        TakenBack(TAKEBACK["text"]),
        AttentionNeeded(),
    ]


def test_an_undo_against_a_rival_does_not_ring_and_an_old_one_is_not_told_again():
    undone = state(4, prompt=CALL, events=[TAKEBACK], is_practice=True)
    assert last_notices(ANA, state(3), undone)[1:] == [NewPosition(), TakenBack(TAKEBACK["text"])]
    assert last_notices(ANA, undone) == [NewEvents([TAKEBACK]), NewPosition()]


def test_a_deadline_is_told_once_and_without_the_bell():
    late = {"type": "clock", "clock": {"days": 3, "remaining": [9, 0], "running": [BEN]}}
    assert last_notices(ANA, state(3), late) == [DeadlinePassed("Ben is past the deadline.", can_claim=True)]
    assert last_notices(ANA, state(3), late, late) == []


def test_a_clock_stamp_says_nothing():
    assert last_notices(ANA, state(3), {"type": "clock", "clock": {}}) == []
