"""What a viewer may know."""

from duelhall_protocol.seats import SEATS, Seat, Viewer
from duelhall_protocol.views.seven_wonders_duel import City, Decision, Draft, OwnedWonder, Slot, View
from duelhall_server.games.seven_wonders_duel import decisions, draft, layout
from duelhall_server.games.seven_wonders_duel.cities import discard_coins, science_symbols, unbuilt_wonders
from duelhall_server.games.seven_wonders_duel.components import is_guild
from duelhall_server.games.seven_wonders_duel.military import lead
from duelhall_server.games.seven_wonders_duel.prices import Market
from duelhall_server.games.seven_wonders_duel.scoring import score
from duelhall_server.games.seven_wonders_duel.state import State


def public_view(state: State) -> View:
    drafting, slots = state["draft"], _layout(state)
    face_up = [slot["card"] for slot in slots if slot and slot["card"]]
    has_no_turn = state["victory"] or (drafting and drafting["method"] == "pass")
    return {
        "phase": "over" if state["victory"] else "draft" if drafting else "play",
        "first_player": state["first_player"],
        "turn": None if has_no_turn else state["turn"],
        "draft": _draft(state, None),
        "decision": _decision(state, None),
        "extra_turn": state["extra_turn"] and any(state["layout"]),
        "age": state["age"],
        "layout": slots,
        "progress_tokens": state["progress_tokens"],
        "discard": state["discard"],
        "cities": [_city(state, seat, face_up) for seat in SEATS],
        "last_moves": state["last_moves"],
    }


def private_fields(state: State, seat: Seat) -> dict[str, object]:
    return {"draft": _draft(state, seat), "decision": _decision(state, seat)}


def _draft(state: State, viewer: Viewer) -> Draft | None:
    drafting = state["draft"]
    if drafting is None:
        return None
    return {
        "method": drafting["method"],
        "round": drafting["round"],
        "offer": draft.offer(drafting, viewer),
        "kept": [] if viewer is None else drafting["kept"][viewer],
        "picks_left": [draft.picks_left(state, drafting, seat) for seat in SEATS],
    }


def _decision(state: State, viewer: Viewer) -> Decision | None:
    decision = state["decision"]
    if decision is None:
        return None
    may_see = decision["kind"] != "library" or viewer == state["turn"]
    return {"kind": decision["kind"], "options": decisions.options(state, decision) if may_see else None}


def _layout(state: State) -> list[Slot | None]:
    face_down, covered = set(state["face_down"]), layout.covered_slots(state)
    return [
        {
            "card": None if slot in face_down else card,
            "back": "guild" if is_guild(card) else "age",
            "accessible": slot not in covered and slot not in face_down,
        }
        if card
        else None
        for slot, card in enumerate(state["layout"])
    ]


def _city(state: State, seat: Seat, face_up: list[str]) -> City:
    city, market, unbuilt = state["cities"][seat], Market(state, seat), unbuilt_wonders(state, seat)
    return {
        "coins": city["coins"],
        "cards": city["cards"],
        "wonders": [_wonder(wonder, city["built"].get(wonder), unbuilt) for wonder in city["wonders"]],
        "progress_tokens": city["progress_tokens"],
        "science_symbols": science_symbols(city),
        "lead": lead(state, seat),
        "looting_tokens": city["looting_tokens"],
        "production": market.production,
        "production_choices": market.choices,
        "unit_prices": market.unit_prices,
        "discard_coins": discard_coins(city),
        "prices": market.prices(face_up + unbuilt),
        "score": score(state, seat),
    }


def _wonder(wonder: str, card: str | None, unbuilt: list[str]) -> OwnedWonder:
    return {
        "wonder": wonder,
        "status": "built" if card else "unbuilt" if wonder in unbuilt else "lost",
        "card": card,
    }
