"""What each viewer is told as the match goes on. A move has a sentence, `text`, and a phrase, `brief`."""

from collections.abc import Sequence

from duelhall_protocol.events.wording import counted
from duelhall_protocol.frames import Outcome
from duelhall_protocol.seats import Seat, other
from duelhall_protocol.views.seven_wonders_duel import Price
from duelhall_server.games import Announcement, to_all, to_others, to_seat, who
from duelhall_server.games.seven_wonders_duel.components import AGE_NAMES, name_of, names_of
from duelhall_server.games.seven_wonders_duel.state import Decision

TASKS = {
    "progress": "take a progress token",
    "library": "keep one of three boxed progress tokens",
    "destroy": "destroy a card",
    "revive": "build a card from the discard pile",
    "start": "choose who starts the age",
}


def _paying(price: Price) -> str:
    if price["chain"]:
        return "for nothing by a chain"
    return f"for {counted(price['total'], 'coin')}" if price["total"] else "for nothing"


def opened(first: Seat, tokens: Sequence[str]) -> Announcement:
    text = f"{who(first)} is the first player. The progress tokens are {names_of(tokens)}."
    return to_all(text, kind="deal", seat=first)


def batch_shown(wonders: Sequence[str]) -> Announcement:
    return to_all(f"The wonders on offer are {names_of(wonders)}.", kind="offer", wonders=list(wonders))


def handed(seat: Seat, wonders: Sequence[str]) -> Announcement:
    return to_seat(seat, f"{who(seat)} is handed {names_of(wonders)}.", kind="offer", wonders=list(wonders))


def kept(seat: Seat, wonder: str | None) -> list[Announcement]:
    name, facts = name_of(wonder) if wonder else "a wonder", {"kind": "keep", "seat": seat, "mover": seat}
    return [
        to_seat(seat, f"{who(seat)} keeps {name}.", **facts, brief=f"kept {name}"),
        to_others(seat, f"{who(seat)} keeps a wonder.", **facts, brief="kept a wonder"),
    ]


def drafted(seat: Seat, wonders: Sequence[str], *, is_leftover: bool) -> Announcement:
    names, facts = names_of(wonders), {"kind": "draft", "seat": seat, "wonders": list(wonders)}
    if is_leftover:
        return to_all(f"{who(seat)} receives {names}.", **facts, received=True)
    return to_all(f"{who(seat)} drafts {names}.", **facts, mover=seat, brief=f"drafted {names}")


def age_dealt(age: int) -> Announcement:
    return to_all(f"{AGE_NAMES[age]} is dealt.", kind="age", age=age)


def starter_chosen(seat: Seat, starter: Seat, age: int) -> Announcement:
    choice = "chooses to" if starter == seat else f"lets {who(starter)}"
    text = f"{who(seat)} {choice} start {AGE_NAMES[age]}."
    brief = "chose to start" if starter == seat else "chose to go second"
    return to_all(text, kind="start", seat=starter, mover=seat, brief=brief)


def built(seat: Seat, card: str, price: Price) -> Announcement:
    name = name_of(card)
    text, brief = f"{who(seat)} builds {name} {_paying(price)}.", f"built {name}"
    return to_all(text, kind="build", seat=seat, card=card, paid=price["total"], mover=seat, brief=brief)


def discarded(seat: Seat, card: str, coins: int) -> Announcement:
    name = name_of(card)
    text, brief = f"{who(seat)} discards {name} and takes {coins} coins.", f"discarded {name}"
    return to_all(text, kind="discard", seat=seat, card=card, coins=coins, mover=seat, brief=brief)


def wonder_built(seat: Seat, wonder: str, card: str, price: Price) -> Announcement:
    name, tucked, paid = name_of(wonder), name_of(card), price["total"]
    text, brief = (
        f"{who(seat)} builds {name} {_paying(price)}, using {tucked}.",
        f"built {name} with {tucked}",
    )
    return to_all(
        text, kind="wonder", seat=seat, wonder=wonder, card=card, paid=paid, mover=seat, brief=brief
    )


def wonder_lost(seat: Seat, wonder: str) -> Announcement:
    text = f"That is the seventh wonder, so {who(seat)} loses {name_of(wonder)}."
    return to_all(text, kind="wonder_lost", seat=seat, wonder=wonder)


def gained(seat: Seat, coins: int, source: str) -> Announcement:
    text = f"{who(seat)} takes {counted(coins, 'coin')} for {name_of(source)}."
    return to_all(text, kind="coins", seat=seat, coins=coins, source=source)


def lost(seat: Seat, coins: int) -> Announcement:
    return to_all(f"{who(seat)} loses {counted(coins, 'coin')}.", kind="coins_lost", seat=seat, coins=coins)


def looted(seat: Seat, coins: int) -> Announcement:
    return to_all(f"{who(seat)} is looted of {counted(coins, 'coin')}.", kind="loot", seat=seat, coins=coins)


def advanced(seat: Seat, shields: int, lead: int) -> Announcement:
    standing = f"{'leads' if lead > 0 else 'trails'} by {abs(lead)}" if lead else "draws level"
    text = f"{who(seat)} gains {counted(shields, 'shield')} and {standing}."
    return to_all(text, kind="shields", seat=seat, shields=shields, lead=lead)


def asked(seat: Seat, decision: Decision) -> Announcement:
    text = f"{who(seat)} must {TASKS[decision['kind']]}."
    return to_all(text, kind="decision", seat=seat, decision=decision["kind"])


def progressed(seat: Seat, token: str, *, from_box: bool) -> Announcement:
    name = name_of(token)
    text, brief = f"{who(seat)} takes the progress token {name}.", f"took {name}"
    return to_all(text, kind="progress", seat=seat, token=token, from_box=from_box, mover=seat, brief=brief)


def destroyed(seat: Seat, card: str) -> Announcement:
    name = name_of(card)
    text, brief = f"{who(seat)} destroys {who(other(seat))}'s {name}.", f"destroyed {name}"
    return to_all(text, kind="destroy", seat=seat, card=card, mover=seat, brief=brief)


def revived(seat: Seat, card: str) -> Announcement:
    what = f"{name_of(card)} from the discard pile"
    text, brief = f"{who(seat)} builds {what}.", f"built {what}"
    return to_all(text, kind="revive", seat=seat, card=card, mover=seat, brief=brief)


def flipped(cards: list[str]) -> Announcement:
    return to_all(f"Turned face up: {names_of(cards)}.", kind="flip", cards=cards)


def plays_again(seat: Seat) -> Announcement:
    return to_all(f"{who(seat)} plays again.", kind="extra_turn", seat=seat)


def ended(outcome: Outcome) -> Announcement:
    most, fewest = max(outcome["scores"]), min(outcome["scores"])
    if outcome["winner"] is None:
        return to_all(f"The victory is shared, at {most} points each.", kind="end")
    how = {
        "military": "reaches the capital and wins",
        "science": "has six different science symbols and wins",
        "civilian": f"wins, {most} to {fewest}{', on points from blue cards' if most == fewest else ''}",
    }
    return to_all(f"{who(outcome['winner'])} {how[outcome['reason']]}.", kind="end")
