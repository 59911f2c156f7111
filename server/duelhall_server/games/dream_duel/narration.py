"""What each viewer is told as the match goes on. A move has a sentence, `text`, and a phrase, `brief`."""

from duelhall_protocol.frames import Outcome
from duelhall_protocol.seats import Seat
from duelhall_protocol.views.dream_duel import Clash, Lock, Showing
from duelhall_server.games import Announcement, to_all, to_others, to_seat, who
from duelhall_server.games.dream_duel.cards import name_of


def dealt(caller: Seat) -> Announcement:
    return to_all(f"The cards are dealt. {who(caller)} calls first.", kind="deal", seat=caller)


def drew(seat: Seat, cards: list[str]) -> Announcement:
    return to_seat(seat, f"{who(seat)} draws {', '.join(map(name_of, cards))}.", kind="draw", cards=cards)


def called(seat: Seat, number: int, rating: str) -> Announcement:
    text = f"Clash {number}: {who(seat)} calls {rating.title()}."
    return to_all(text, kind="call", seat=seat, rating=rating, mover=seat, brief=f"called {rating.title()}")


def locked(seat: Seat, lock: Lock | None) -> list[Announcement]:
    what, brief = _lock_in_words(lock) if lock else ("a card", "locked a card")
    return [
        to_seat(seat, f"{who(seat)} locks {what}.", kind="lock", seat=seat, mover=seat, brief=brief),
        to_others(
            seat, f"{who(seat)} locks a card.", kind="lock", seat=seat, mover=seat, brief="locked a card"
        ),
    ]


def _lock_in_words(lock: Lock) -> tuple[str, str]:
    card, source = name_of(lock["card"]), " from the discard" if lock["from_discard"] else ""
    spark = " with a Spark" if lock["spark"] else ""
    rating = f", using {lock['rating'].title()}" if lock["rating"] else ""
    return f"{card}{spark}{rating}", f"locked {card}{source}{spark}{rating}"


def resolved(clash: Clash) -> Announcement:
    if clash["winner"] is not None:
        verdict = f"{who(clash['winner'])} claims {name_of(clash['cards'][clash['winner']]['card'])}."
    else:
        verdict = "Veiled turns the loss into a draw." if clash["veiled"] else "The clash is a draw."
    sums = " ".join(_sum(seat, showing) for seat, showing in enumerate(clash["cards"]))
    return to_all(f"{sums} {verdict}", kind="clash", clash=clash)


def _sum(seat: Seat, showing: Showing) -> str:
    spark = f" with a Spark ({showing['power_note']})" if showing["spark"] else ""
    return (
        f"{who(seat)} shows {name_of(showing['card'])}{spark}: base {showing['base']}"
        f" + power {showing['power_bonus']} + terrain {showing['terrain_bonus']} = {showing['total']}."
    )


def ended(outcome: Outcome) -> Announcement:
    most, fewest = max(outcome["scores"]), min(outcome["scores"])
    if outcome["winner"] is None:
        return to_all(f"The match is drawn, {most} to {fewest}.", kind="end")
    return to_all(f"{who(outcome['winner'])} wins the match, {most} to {fewest}.", kind="end")
