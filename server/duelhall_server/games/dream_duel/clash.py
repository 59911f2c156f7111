"""Who wins a clash."""

from collections.abc import Mapping, Sequence

from duelhall_protocol.seats import SEATS, other
from duelhall_protocol.views.dream_duel import Clash, Lock, Place, Showing
from duelhall_server.games.dream_duel.cards import BEATS, POWER_BONUS, TERRAIN_BONUS, VEILED_MARGIN
from duelhall_server.games.dream_duel.state import activated_power


def resolve_clash(places: Mapping[str, Place], number: int, called: str, locks: Sequence[Lock]) -> Clash:
    powers = _cancel_marred(locks)
    cards = [_show(places, called, locks[seat], powers[seat], against=locks[other(seat)]) for seat in SEATS]
    margin = cards[0]["total"] - cards[1]["total"]
    leader = 0 if margin > 0 else 1
    veiled = powers[other(leader)] == "veiled" and 0 < abs(margin) <= VEILED_MARGIN
    winner = None if margin == 0 or veiled else leader
    return {"number": number, "called": called, "cards": cards, "winner": winner, "veiled": veiled}


def _cancel_marred(locks: Sequence[Lock]) -> list[str | None]:
    activated = [activated_power(lock) for lock in locks]
    return [None if activated[other(seat)] == "marred" else activated[seat] for seat in SEATS]


def _show(places: Mapping[str, Place], called: str, lock: Lock, power: str | None, against: Lock) -> Showing:
    place, opposing = places[lock["card"]], places[against["card"]]
    if power == "impostor":
        base = opposing["ratings"][called]
    elif power == "distorted" and lock["rating"]:
        base = place["ratings"][lock["rating"]]
    else:
        base = place["ratings"][called]
    power_bonus = POWER_BONUS.get(power or "", 0)
    terrain_bonus = TERRAIN_BONUS if BEATS[place["terrain"]] == opposing["terrain"] else 0
    return {
        "card": lock["card"],
        "spark": lock["spark"],
        "base": base,
        "power_bonus": power_bonus,
        "terrain_bonus": terrain_bonus,
        "total": base + power_bonus + terrain_bonus,
        "power_note": _power_note(lock, power, base),
    }


def _power_note(lock: Lock, power: str | None, base: int) -> str | None:
    activated = activated_power(lock)
    if activated is None:
        return None
    if power is None:
        return f"{activated.title()} cancelled"
    if power == "impostor":
        return f"Impostor copies {base}"
    if power == "distorted" and lock["rating"]:
        return f"Distorted: {lock['rating'].title()}"
    return f"{power.title()} +{POWER_BONUS[power]}" if power in POWER_BONUS else power.title()
