"""Makes the `state` that a sealed seat is shown, with its own cards in it."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import NamedTuple, cast

from duelhall_client.library.sealed.rules import KnownPosition, Referee
from duelhall_client.library.sealed.transcript import Forgery, Transcript
from duelhall_protocol.frames import ABORTED, Event, Offers, Outcome, Prompt, Seal, State
from duelhall_protocol.names import MAX_NAME_LENGTH, names_in_events
from duelhall_protocol.sealed.handles import with_faces, with_own_cards
from duelhall_protocol.sealed.player import Card, Choice
from duelhall_protocol.sealed.prompts import locks_of_this_round, open_choices
from duelhall_protocol.seats import other
from duelhall_protocol.text import excerpt

# A server may put a name in quotes.
_LONGEST_NAME = MAX_NAME_LENGTH + 2
# For each ending that no post bears out: what is said of the loser, and what is said when nobody loses.
_CLAIMS = {
    "timeout": ("has run out of time.", "both players have run out of time."),
    "resigned": ("has resigned.", "the room is closed."),
    ABORTED: (None, "the match is aborted."),
}


class Shown(NamedTuple):
    state: State
    choices: Mapping[str, Choice]
    """What each of the prompt's actions would show."""
    position: KnownPosition | None = None


def checked_state(transcript: Transcript, referee: Referee, sent: State, claim: Outcome | None) -> Shown:
    """Only names, clocks and what concerns a rematch come from the server."""
    seat, player, seal = transcript.seat, transcript.player, referee.seal(transcript.seat)
    # Without its secret, a seat knows no more than a spectator does.
    viewer, cards, locks = seat if player else None, _cards(transcript, seal), _round_locks(transcript, seal)
    position = referee.as_known_to(viewer, _faces(cards), [lock.action for lock in locks])
    outcome, prompt = referee.outcome or claim, referee.prompt(seat)
    seal["opponent_knows_takebacks"] = "seal" in sent and sent["seal"].get("opponent_knows_takebacks", False)
    choices = {}
    if player and position and prompt and not outcome:
        choices = open_choices(player, seal, prompt, locks, position.actions[seat])
    events = [event for step in transcript.take_untold_steps() for event in step.events(viewer, _names(sent))]
    state: State = {
        **sent,
        "status": "over" if outcome else "playing" if position else "waiting",
        # The rules share parts of a view between positions, and a bot may change what it is given.
        "view": deepcopy(position.view(viewer)) if position else None,
        "prompt": _prompt(prompt, choices),
        "answered": referee.answered(seat),
        "waiting_for": [] if outcome else referee.waiting_for,
        "events": _filled(events, cards),
        "outcome": outcome,
        "unrevealed": [],
        "offers": _offers_after_the_end(sent["offers"]) if outcome else _offers_in_play(referee),
        "rematch": sent["rematch"] if outcome else None,
        "is_sealed": True,
        "seal": seal | {"duties": [], "owing": []} if outcome else seal,
    }
    # Practice is for a rival's match, and would take a lost match out of the opponent's score.
    state.pop("is_practice", None)
    state.pop("has_rival", None)
    state.pop("rival_seat", None)
    return Shown(state, choices, position)


def _offers_in_play(referee: Referee) -> Offers:
    draw = referee.draw_offer
    offers: Offers = {"draw": [] if draw is None else [draw], "rematch": [], "takeback": []}
    if request := referee.takeback_offer:
        offers["takeback"], offers["takeback_moves"] = [request[0]], request[1]
    return offers


def _offers_after_the_end(sent: Offers) -> Offers:
    offers: Offers = {"draw": [], "rematch": sent["rematch"], "takeback": []}
    return offers | {"terms": sent["terms"]} if "terms" in sent else offers


def trusting_state(transcript: Transcript, sent: State) -> Shown:
    seal, player, prompt = sent.get("seal"), transcript.player, sent["prompt"]
    if seal is None or player is None:
        return Shown({**sent, "view": None, "prompt": None}, {})
    cards, choices = player.cards(seal), {}
    if prompt and transcript.stored == len(transcript.posts):
        choices = open_choices(player, seal, prompt, _round_locks(transcript, seal))
    view, events = with_faces(sent["view"], _faces(cards)), _filled(sent["events"], cards)
    return Shown({**sent, "view": view, "prompt": _prompt(prompt, choices), "events": events}, choices)


def claimed_ending(referee: Referee, sent: State) -> tuple[Outcome, Event]:
    """For an outcome that the server gives and the transcript does not."""
    assert sent["outcome"]
    reason, winner = sent["outcome"]["reason"], sent["outcome"]["winner"]
    of_loser, without = _CLAIMS.get(reason, (None, None))
    claim = without if winner is None else of_loser and f"{_names(sent)[other(winner)]} {of_loser}"
    if claim is None:
        raise Forgery("The server says that the match is over, but its posts do not end it.")
    event = cast(Event, {"text": f"The server says that {claim}", "kind": "end"})
    return {"winner": winner, "reason": reason, "scores": referee.scores}, event


def _names(sent: State) -> tuple[str, str]:
    """Cut to one short line, or a server could write whole events of its own into a name."""
    names = [player["name"] if player else None for player in sent["players"]]
    return names_in_events([name and excerpt(name, _LONGEST_NAME) for name in names])


def _cards(transcript: Transcript, seal: Seal) -> Mapping[str, Card]:
    return transcript.player.cards(seal) if transcript.player else {}


def _faces(cards: Mapping[str, Card]) -> dict[str, str]:
    return {handle: card.id for handle, card in cards.items()}


def _round_locks(transcript: Transcript, seal: Seal) -> Sequence[Choice]:
    player, journal = transcript.player, transcript.journal
    return locks_of_this_round(player, seal, journal.content.locks) if player and journal else ()


def _prompt(prompt: Prompt | None, choices: Mapping[str, Choice]) -> Prompt | None:
    if not (prompt and choices):
        return None
    return {"id": prompt["id"], "actions": list(choices), "secret": prompt.get("secret", False)}


def _filled(events: Iterable[Event], cards: Mapping[str, Card]) -> list[Event]:
    faces, names = _faces(cards), {handle: card.name for handle, card in cards.items()}
    return with_own_cards(events, faces, names)
