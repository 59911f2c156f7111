"""Sharing out the wonders: in turns from face-up batches, or at once from hands that are passed."""

from duelhall_protocol.seats import SEATS, Seat, Viewer, other
from duelhall_server.games import Announcement, Shuffle
from duelhall_server.games.seven_wonders_duel import narration
from duelhall_server.games.seven_wonders_duel.components import BATCH_SIZE
from duelhall_server.games.seven_wonders_duel.state import Draft, State

_ROUNDS = 2


def offer(draft: Draft, viewer: Viewer) -> list[str]:
    if draft["method"] == "rulebook":
        return draft["batches"][draft["round"] - 1]
    return [] if viewer is None else draft["batches"][viewer]


def picks_left(state: State, draft: Draft, seat: Seat) -> int:
    if draft["method"] == "rulebook":
        return _pickers(state, draft)[:-1].count(seat)
    # One wonder is kept in the first round, and two in the second.
    return draft["round"] - len(draft["kept"][seat])


def may_pick(state: State, draft: Draft, seat: Seat) -> bool:
    return seat == state["turn"] if draft["method"] == "rulebook" else picks_left(state, draft, seat) > 0


def secret_picks_left(state: State, seat: Seat) -> int:
    draft = state["draft"]
    return picks_left(state, draft, seat) if draft and draft["method"] == "pass" else 0


def note_secret_pick(state: State, seat: Seat, action: str | None) -> list[Announcement]:
    assert state["draft"]
    return _keep(state["draft"], seat, action and action.removeprefix("draft "))


def pick(state: State, draft: Draft, seat: Seat, wonder: str, shuffle: Shuffle) -> list[Announcement]:
    pick_it = _pick_openly if draft["method"] == "rulebook" else _pick_secretly
    return pick_it(state, draft, seat, wonder, shuffle)


def _pickers(state: State, draft: Draft) -> list[Seat]:
    """Who gets each wonder that is left in the face-up batch."""
    opener = state["first_player"] if draft["round"] == 1 else other(state["first_player"])
    return [opener, other(opener), other(opener), opener][BATCH_SIZE - len(offer(draft, None)) :]


def _pick_openly(state: State, draft: Draft, seat: Seat, wonder: str, shuffle: Shuffle) -> list[Announcement]:
    batch = offer(draft, seat)
    batch.remove(wonder)
    told = [_give(state, seat, [wonder])]
    if len(batch) == 1:
        (last_picker,) = _pickers(state, draft)
        told.append(_give(state, last_picker, [batch.pop()], is_leftover=True))
        if draft["round"] == _ROUNDS:
            state["draft"] = None
            return told
        draft["round"] += 1
        draft["batches"][-1] = shuffle.show(draft["batches"][-1])
        told.append(narration.batch_shown(offer(draft, None)))
    state["turn"] = _pickers(state, draft)[0]
    return told


def _keep(draft: Draft, seat: Seat, wonder: str | None) -> list[Announcement]:
    if wonder:
        draft["batches"][seat].remove(wonder)
    draft["kept"][seat].append(wonder or "")
    return narration.kept(seat, wonder)


def _pick_secretly(
    state: State, draft: Draft, seat: Seat, wonder: str, shuffle: Shuffle
) -> list[Announcement]:
    told = _keep(draft, seat, wonder)
    if any(picks_left(state, draft, each) for each in SEATS):
        return told
    told += [_give(state, each, draft["kept"][each]) for each in SEATS]
    draft["kept"] = [[], []]
    # Once they are passed, both players have seen both hands.
    first, second = draft["batches"]
    passed = shuffle.show(second + first)
    draft["batches"] = hands = [passed[: len(second)], passed[len(second) :]]
    if draft["round"] == _ROUNDS:
        state["draft"] = None
        return told + [_give(state, each, hands[each], is_leftover=True) for each in SEATS]
    draft["round"] += 1
    return told + [narration.handed(each, hands[each]) for each in SEATS]


def _give(state: State, seat: Seat, wonders: list[str], *, is_leftover: bool = False) -> Announcement:
    state["cities"][seat]["wonders"] += wonders
    return narration.drafted(seat, wonders, is_leftover=is_leftover)
