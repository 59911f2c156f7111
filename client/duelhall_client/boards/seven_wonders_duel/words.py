"""7 Wonders Duel in words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, cast

from duelhall_client.boards.explanations import OptionWords, Section, Tip
from duelhall_client.boards.seven_wonders_duel import phrases
from duelhall_client.boards.seven_wonders_duel.key import key
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, face_of, name_of
from duelhall_client.boards.seven_wonders_duel.reference import reference
from duelhall_client.boards.seven_wonders_duel.tips import tips
from duelhall_client.boards.words import ScoreRow, Words
from duelhall_protocol.events.wording import counted
from duelhall_protocol.seats import Seat
from duelhall_protocol.views.seven_wonders_duel import Catalogue, City, View

_CATEGORIES = {
    "blue": "Blue cards",
    "green": "Green cards",
    "yellow": "Yellow cards",
    "purple": "Guilds",
    "wonders": "Wonders",
    "progress": "Progress tokens",
    "coins": "Coins",
    "military": "Military",
}
_MOVES = {
    "draft": "Draft {}",
    "build": "Build {}",
    "discard": "Discard {}",
    "wonder": "Build {} with {}",
    "progress": "Take {}",
    "destroy": "Destroy {}",
    "revive": "Build {} from the discard pile",
}


def _names(scene: DuelScene, items: Iterable[str]) -> str:
    return ", ".join(name_of(scene, item) for item in items) or "none"


def _described(scene: DuelScene, item: str) -> str:
    """Its effect, its printed cost, and what it costs each player who could build it."""
    face, card = face_of(scene, item), scene.catalogue["cards"].get(item)
    colour = f", {card['colour']}" if card else ""
    words = f"{face['name']}{colour}: {face['text']}"
    if item in scene.catalogue["progress_tokens"]:
        return words
    facts = [
        phrases.printed_cost(scene.catalogue, item),
        *(phrases.chains(scene.catalogue, item) if card else ()),
    ]
    words += f" Cost: {'; '.join(facts)}."
    for seat in (scene.near, scene.far):
        if price := scene.view["cities"][seat]["prices"].get(item):
            words += f" Price for {scene.label(seat)}: {phrases.price_in_words(scene, item, price)}."
    return words


def _list(scene: DuelScene, heading: str, items: Iterable[str]) -> list[str]:
    lines = [f"  {_described(scene, item)}" for item in items]
    return [f"{heading}:", *lines] if lines else [f"{heading}: none."]


def _military(scene: DuelScene) -> str:
    cities, capital = scene.view["cities"], scene.catalogue["capital_lead"]
    standing = "level"
    for seat, city in enumerate(cities):
        if city["lead"] > 0:
            standing = f"{scene.does(seat, 'lead')} by {city['lead']}"
    loot = [
        f"{scene.does(seat, 'lose')} {zone['loot_coins']} coins at {zone['min_lead']} behind"
        for seat in (scene.near, scene.far)
        for zone in scene.catalogue["military_zones"]
        if zone["loot_coins"] in cities[seat]["looting_tokens"]
    ]
    return f"Military: {standing}; a lead of {capital} wins. Looting to come: {'; '.join(loot) or 'none'}."


def _means(city: City) -> str:
    made = [f"{units} {resource}" for resource, units in city["production"].items() if units]
    made += [f"1 {' or '.join(choice)}" for choice in city["production_choices"]]
    prices = ", ".join(f"{resource} at {price}" for resource, price in city["unit_prices"].items())
    return f"  Production: {', '.join(made) or 'none'}. Buys {prices}."


def _city(scene: DuelScene, seat: Seat) -> Iterator[str]:
    city, catalogue = scene.view["cities"][seat], scene.catalogue
    points = counted(city["score"]["total"], "point")
    yield f"{scene.heading(seat)}: {phrases.coins(city['coins'])}, {points}."
    if scene.view["age"]:
        yield _means(city)
    for colour in catalogue["colours"]:
        if cards := [card for card in city["cards"] if catalogue["cards"][card]["colour"] == colour]:
            yield f"  {colour.title()}: {_names(scene, cards)}."
    if symbols := city["science_symbols"]:
        named = ", ".join(map(phrases.symbol_name, sorted(symbols)))
        yield f"  Science, {len(set(symbols))} different of {catalogue['symbols_to_win']}: {named}."
    for token in city["progress_tokens"]:
        yield f"  Progress token {_described(scene, token)}"
    for status, heading in (("built", "Wonders built"), ("lost", "Wonder lost")):
        if wonders := [owned["wonder"] for owned in city["wonders"] if owned["status"] == status]:
            yield f"  {heading}: {_names(scene, wonders)}."
    for owned in city["wonders"]:
        if owned["status"] == "unbuilt":
            yield f"  To build: {_described(scene, owned['wonder'])}"


def _layout(scene: DuelScene) -> Iterator[str]:
    slots, places = scene.view["layout"], scene.catalogue["layouts"][scene.view["age"] - 1]
    covered: list[str] = []
    face_down: list[str] = []
    accessible: list[str] = []
    for number, slot in enumerate(slots):
        if slot is None:
            continue
        covers = " and ".join(str(each + 1) for each in places[number]["covered_by"] if slots[each])
        label = f"Slot {number + 1}{f', under {covers}' if covers else ''}"
        if slot["card"] is None:
            face_down.append(f"{label}{', a guild' if slot['back'] == 'guild' else ''}.")
        else:
            (accessible if slot["accessible"] else covered).append(
                f"  {label}: {_described(scene, slot['card'])}"
            )
    if covered:
        yield from ("Covered cards:", *covered)
    if face_down:
        yield f"Face down: {' '.join(face_down)}"
    if accessible:
        yield from ("Cards that can be taken:", *accessible)


class SevenWondersDuelWords(Words[View, Catalogue]):
    options: ClassVar[Mapping[tuple[str, str], OptionWords]] = {
        ("draft", "rulebook"): OptionWords(
            "wonders picked in turns", "Take turns to pick wonders from two face-up sets of four."
        ),
        ("draft", "preset"): OptionWords(
            "preset wonders", "Each player gets a fixed set of wonders. Good for a first match."
        ),
        ("draft", "pass"): OptionWords(
            "wonders picked in secret", "Each player is dealt four wonders, keeps some and passes the rest."
        ),
    }
    endings: ClassVar[Mapping[str, str]] = {
        "military": "by reaching the capital",
        "science": "with six different science symbols",
        "civilian": "on points",
    }
    score_label = "Total"

    def position(self, scene: DuelScene) -> list[str]:
        view = scene.view
        lines = [
            f"{phrases.AGES[view['age']]}.",
            *_list(scene, "Progress tokens on the board", view["progress_tokens"]),
        ]
        lines += [*_city(scene, scene.far), *_city(scene, scene.near)]
        if draft := view["draft"]:
            if draft["kept"]:
                lines.append(f"Kept in secret: {_names(scene, draft['kept'])}.")
            if draft["offer"]:
                lines += _list(
                    scene, "In your hand" if draft["method"] == "pass" else "On offer", draft["offer"]
                )
        else:
            lines += [_military(scene), f"Discard pile: {_names(scene, view['discard'])}.", *_layout(scene)]
        return [*lines, phrases.task(scene)]

    def action_in_words(self, scene: DuelScene, action: str) -> str:
        verb, item, *tucked = action.split()
        city = scene.view["cities"][scene.near]
        if verb == "start":
            return "Go first" if item == "me" else "Go second"
        move = _MOVES[verb].format(*(name_of(scene, each) for each in (item, *tucked)))
        if verb in ("build", "wonder"):
            total = city["prices"][item]["total"]
            return f"{move}  ({f'pay {phrases.coins(total)}' if total else 'free'})"
        if verb == "discard":
            return f"{move}  (take {city['discard_coins']} coins)"
        return move if verb == "draft" else f"{move}  ({face_of(scene, item)['text']})"

    def key(self, catalogue: Catalogue) -> list[Section]:
        return key(catalogue)

    def reference(self, catalogue: Catalogue, scene: DuelScene | None) -> list[Section]:
        return reference(catalogue, scene)

    def tips(self, scene: DuelScene) -> list[Tip]:
        return tips(scene)

    def has_secrets(self, scene: DuelScene) -> bool:
        draft, decision = scene.view["draft"], scene.view["decision"]
        is_drawing = (
            decision is not None and decision["kind"] == "library" and decision["options"] is not None
        )
        return is_drawing or (draft is not None and draft["method"] == "pass")

    def score_rows(self, scene: DuelScene) -> list[ScoreRow]:
        first, second = (cast(Mapping[str, int], city["score"]) for city in scene.view["cities"])
        return [ScoreRow(label, (str(first[key]), str(second[key]))) for key, label in _CATEGORIES.items()]

    def verdict(self, scene: DuelScene) -> str:
        outcome = scene.outcome
        if not outcome or outcome["reason"] != "civilian" or len(set(outcome["scores"])) > 1:
            return super().verdict(scene)
        if outcome["winner"] is None:
            return "A shared victory: the totals are equal, and so are the blue points."
        return f"{scene.does(outcome['winner'], 'win')} the tie on points from blue cards."


WORDS = SevenWondersDuelWords()
