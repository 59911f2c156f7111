"""The board's colours, and the symbols in which a card is written."""

from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.inks import shade
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, cost_of, face_of
from duelhall_protocol.views.seven_wonders_duel import City, Effect

_DARK, _LIGHT = "#101010", "#ffffff"
# The banner of a card that can be taken, its lettering, and the banner of a covered card.
# Then the first and the last in basic colours. None is dull, so a covered card has coloured letters.
_PAINTS = {
    "brown": ("#96592b", _LIGHT, "#54341b", "yellow", "yellow"),
    "grey": ("#b4b9c0", _DARK, "#575b61", "white", "white"),
    "blue": ("#2672d9", _LIGHT, "#1b4275", "blue", "bright_blue"),
    "green": ("#22883c", _LIGHT, "#194d27", "green", "green"),
    "yellow": ("#f0c330", _DARK, "#7d7418", "bright_yellow", "bright_yellow"),
    "red": ("#cf3434", _LIGHT, "#722222", "red", "bright_red"),
    "purple": ("#8b4fd0", _LIGHT, "#4d2f73", "magenta", "bright_magenta"),
}
BANNERS = {
    colour: Style(bgcolor=shade(paint, basic), color=ink, bold=True)
    for colour, (paint, ink, _, basic, _) in _PAINTS.items()
}
DULL_BANNERS = {
    colour: Style(bgcolor=shade(dull, "black"), color=shade("#d8d8d8", basic))
    for colour, (_, _, dull, _, basic) in _PAINTS.items()
}
EDGES = {colour: Style(color=shade(paint, basic)) for colour, (paint, _, _, _, basic) in _PAINTS.items()}
ASIDE = Style(color=shade("#9aa1b0", "white"))
BODY = Style(bgcolor=shade("#363a45", "black"), color="#f0f0f0")
DULL_BODY = Style(bgcolor="#22242b", color="#a8adb8")
AGE_BACKS = (
    Style(color=shade("#b98a5e", "yellow"), bgcolor="#2e2218"),
    Style(color="#6faad6", bgcolor="#182633"),
    Style(color="#a9a1c4", bgcolor="#252233"),
)
GUILD_BACK = Style(color=shade("#d7b0ff", "bright_magenta"), bgcolor=shade("#3a2159", "black"), bold=True)
COIN = Style(color="#f0c330", bold=True)
WONDER = Style(color=shade("#e8d5a3", "bright_white"))
UNBUILT_WONDER = WONDER + Style(bgcolor=shade("#3d3a33", "black"), bold=True)
BUILT_WONDER = Style(color="#fff3d1", bgcolor="#5f5233", bold=True)
SELECTED = inks.FOCUS + inks.MARKED
RECENT = Style(color="#5fd7ff", bold=True)

COLOUR_TAGS = {
    "brown": "Br",
    "grey": "Gy",
    "blue": "Bl",
    "green": "Gn",
    "yellow": "Ye",
    "red": "Re",
    "purple": "Pu",
}
SCIENCE = {
    "plumb_line": "Δ",
    "wheel": "⊛",
    "quill": "✎",
    "mortar": "∪",
    "sundial": "☼",
    "globe": "◐",
    "scales": "§",
}
# For the names that a tile is too narrow for.
NICKNAMES = {
    "Archery Range": "Archery",
    "Chamber of Commerce": "Commerce",
    "Circus Maximus": "Circus Max.",
    "Clay Reserve": "Clay Res.",
    "Customs House": "Customs",
    "Fortifications": "Fortific.",
    "Hanging Gardens": "Hang. Gdns",
    "Horse Breeders": "Breeders",
    "Logging Camp": "Logging",
    "Moneylenders": "Lenders",
    "Parade Ground": "Parade",
    "Shelf Quarry": "Shelf Qry",
    "Siege Workshop": "Siege Works",
    "Stone Reserve": "Stone Res.",
    "Wood Reserve": "Wood Res.",
}


def letter(resource: str) -> str:
    return resource[0].upper()


def short_name(scene: DuelScene, item: str) -> str:
    name = face_of(scene, item)["name"].removeprefix("The ").removesuffix(" Guild")
    return name.split(" of ")[-1].replace("Great ", "Gt ") if item in scene.catalogue["wonders"] else name


def name_within(scene: DuelScene, item: str, cells: int) -> str:
    name = short_name(scene, item)
    return name if len(name) <= cells else fit(NICKNAMES.get(name, name), cells)


def cost(scene: DuelScene, item: str) -> str:
    coin_cost, resources = cost_of(scene.catalogue, item)
    coins = f"${coin_cost}" if coin_cost else ""
    return coins + "".join(letter(resource) * units for resource, units in resources.items())


def price_tag(city: City, item: str) -> tuple[str, Style]:
    price = city["prices"].get(item)
    if price is None:
        return "", inks.PLAIN
    if price["total"] > city["coins"]:
        return f"✗${price['total']}", inks.BAD
    return "chain" if price["chain"] else f"${price['total']}" if price["total"] else "free", inks.GOOD


def brief(scene: DuelScene, item: str) -> str:
    card = scene.catalogue["cards"].get(item)
    if card and card["colour"] == "purple":
        return "guild"
    return " ".join(map(_symbol, face_of(scene, item)["effects"]))


def _symbol(effect: Effect) -> str:
    amount, letters = effect.get("amount", 0), [letter(each) for each in effect.get("resources", [])]
    match effect["kind"]:
        case "produce":
            return "+" + letter(effect["resource"]) * amount
        case "produce_one_of":
            return "+" + "/".join(letters)
        case "fixed_price":
            return f"{''.join(letters)}=${effect['price']}"
        case "science":
            return SCIENCE[effect["symbol"]]
        case "destroy":
            return f"destroy {effect['colour']}"
    return {
        "points": f"★{amount}",
        "coins": f"+${amount}",
        "coins_per": f"${amount}×",
        "shields": "✠" * amount,
        "opponent_loses_coins": f"opponent -${amount}",
        "extra_turn": "↻",
        "build_from_discard": "build a discard",
        "boxed_progress": "boxed token",
    }.get(effect["kind"], "")
