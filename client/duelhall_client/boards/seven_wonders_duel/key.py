"""The key to the board's symbols and abbreviations. What is on every screen comes first."""

from duelhall_client.boards import inks
from duelhall_client.boards.explanations import Entry, Section
from duelhall_client.boards.seven_wonders_duel import glyphs
from duelhall_client.boards.seven_wonders_duel.phrases import symbol_name
from duelhall_protocol.views.seven_wonders_duel import Catalogue

_CARDS = [
    Entry("$3 free", "Lower right: what you would pay now, in coins.", ink=inks.GOOD),
    Entry("✗$8", "More than you have. A wonder shows its owner's price.", ink=inks.BAD),
    Entry("chain", "Free, because you have the card that leads to it.", ink=inks.GOOD),
    Entry("$1 WWG", "The printed cost, at lower left: 1 coin, 2 wood, 1 glass."),
    Entry("+W +WW", "Makes 1 wood, or 2, for every build."),
    Entry("+W/C/S", "Makes one of these, chosen anew for each build."),
    Entry("S=$1", "You buy stone at 1 coin a unit."),
    Entry("+$4 -$3", "You take 4 coins, or your opponent loses 3."),
    Entry("$2×", "2 coins for each of something. Select it to see what."),
    Entry("guild", "Scores by counting something. Select it to see what."),
    Entry("✠", "A shield, which pushes the military pawn one space."),
    Entry("↻", "Play again."),
    Entry("→Statue", "This card makes Statue free later."),
    Entry("░I░ ░II░ ░III░", "A card of that age, face down until nothing covers it."),
    Entry("▸ ◂", "Your selection. Only a bright card can be taken.", ink=inks.FOCUS),
]
_IN_WORDS = [
    Entry("Pay 3", "Your price now, in coins, with the resources that you must buy.", ink=inks.GOOD),
    Entry("Needs", "The printed cost. What your city makes counts towards it."),
    Entry("buy at 2", "What the city pays for each unit that it lacks."),
    Entry("Leads to", "This card makes that one free later: a chain."),
    Entry("loot 2", "When the pawn passes it, that side loses 2 coins, once.", ink=glyphs.COIN),
]
_LAST_MOVE = [
    Entry("╌↑Baths╌", "Baths was taken from here and built.", ink=glyphs.RECENT),
    Entry("╌×Baths╌", "It was discarded.", ink=glyphs.RECENT),
    Entry("╌▲Baths╌", "It was used to build a wonder.", ink=glyphs.RECENT),
    Entry("•Baths", "Among the cities or in the pile: it has just come here.", ink=glyphs.RECENT),
]


def key(catalogue: Catalogue) -> list[Section]:
    return [
        Section("Everywhere", _basics(catalogue)),
        Section("A city", _city(catalogue), "Yours is at the bottom."),
        Section("Cards and wonders", _CARDS, "A spectator sees the lower city's prices."),
        Section("The military track", _track(catalogue)),
        Section(
            "Science symbols",
            [Entry(glyph, symbol_name(name), ink=inks.GOOD) for name, glyph in glyphs.SCIENCE.items()],
            "Two of one earn a progress token.",
        ),
        Section("The opponent's last move", _LAST_MOVE),
        Section("On a wide board", _IN_WORDS),
        Section("Shortened names", _short_names(catalogue), "Select a card to see its whole name."),
    ]


def _basics(catalogue: Catalogue) -> list[Entry]:
    resources = catalogue["resources"]
    return [
        Entry("$", "Coins.", ink=glyphs.COIN),
        Entry("★", "Points. Those beside a name are the score so far."),
        Entry(" ".join(map(glyphs.letter, resources)), f"{', '.join(resources).capitalize()}."),
    ]


def _city(catalogue: Catalogue) -> list[Entry]:
    tags, to_win = glyphs.COLOUR_TAGS, catalogue["symbols_to_win"]
    return [
        Entry("W2$3", "It makes 2 wood, and buys more at 3 coins a unit."),
        Entry(" ".join(tags.values()), f"How many cards it has: {', '.join(tags)}."),
        Entry(f"3/{to_win}", f"It has 3 different science symbols. {to_win} win the match.", ink=inks.GOOD),
        Entry("Law Econ", "Its progress tokens, cut short if it has many.", ink=inks.GOOD),
        Entry("1 ✓ ✗", "Before a wonder: its key, built, or lost for good."),
        Entry("▸", "Before a name: this player is to move.", ink=inks.FOCUS),
    ]


def _track(catalogue: Catalogue) -> list[Entry]:
    zones = [zone for zone in catalogue["military_zones"] if zone["points"]]
    worth = ", ".join(f"{zone['min_lead']} to {zone['max_lead']} scores {zone['points']}" for zone in zones)
    return [
        Entry("●", "The pawn. Shields push it towards the other player's capital.", ink=inks.BAD),
        Entry("♜", f"A capital, {catalogue['capital_lead']} spaces out. Reaching it wins at once."),
        Entry("│ ·", f"The centre, and a space. A lead of {worth}."),
        Entry("$2 $5", "Loot. When the pawn passes it, that side loses the coins, once.", ink=glyphs.COIN),
    ]


def _short_names(catalogue: Catalogue) -> list[Entry]:
    names = [face["name"] for face in (*catalogue["cards"].values(), *catalogue["wonders"].values())]
    entries = [
        Entry(nickname, next(name for name in names if short in name))
        for short, nickname in glyphs.NICKNAMES.items()
    ]
    return sorted([*entries, Entry("Gt", "Great")], key=lambda entry: entry.term)
