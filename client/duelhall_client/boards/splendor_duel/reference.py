"""Splendor Duel's key to its symbols, and its reference of cards, royals, abilities and tokens."""

from duelhall_client.boards import inks
from duelhall_client.boards.explanations import UNSEEN, Entry, Section
from duelhall_client.boards.splendor_duel import phrases
from duelhall_client.boards.splendor_duel.phrases import GOLD, JOKER, LETTERS, PEARL, SplendorScene
from duelhall_client.boards.splendor_duel.sheet import CURSOR, INKS, NEWS, SYMBOLS
from duelhall_protocol.events.wording import counted, jewel_name, spelled
from duelhall_protocol.views.splendor_duel import Catalogue

_TOKEN_USES = {
    PEARL: "No bonus takes one off a cost.",
    GOLD: "It stands in for any gem or pearl, and comes only with reserving a card.",
}


def key(catalogue: Catalogue) -> list[Section]:
    goal, gems = catalogue["victory"], catalogue["colours"]
    tokens = [
        *(Entry(LETTERS[gem], f"A {gem} gem.", ink=INKS[gem]) for gem in gems),
        Entry(LETTERS[PEARL], "A pearl.", ink=INKS[PEARL]),
        Entry(LETTERS[GOLD], "Gold, which stands in for any gem or pearl.", ink=INKS[GOLD]),
        Entry("2R 1P", "So many of each: here 2 red and 1 pearl."),
    ]
    top = [
        Entry("R RR", "One red bonus, or two. Each takes a red off every later cost."),
        Entry(LETTERS[JOKER], "A joker: it copies the colour of a bonus that you have.", ink=INKS[JOKER]),
        Entry("★", f"Points. {goal['points']} win, and so do {goal['colour']} in one colour."),
        Entry(
            "♛",
            f"Crowns. {goal['crowns']} win, and {phrases.royal_crowns(catalogue)} each earn a royal.",
            ink=inks.FOCUS,
        ),
        *(Entry(SYMBOLS[name], ability["text"]) for name, ability in catalogue["abilities"].items()),
    ]
    price = [
        Entry("now", "The cost once your bonuses are taken off.", ink=inks.FAINT),
        Entry("✓ buy", "You can buy it.", ink=inks.GOOD),
        Entry("pay =", "What you would pay.", ink=inks.GOOD),
        Entry("need −", "The tokens that you lack. It is blank if you hold none of them.", ink=inks.FAINT),
        Entry("2 short", "How many tokens you still lack once your gold is counted.", ink=inks.FAINT),
        Entry("no bonus", "A joker that you cannot buy until you have a bonus.", ink=inks.FAINT),
    ]
    table = [
        Entry("L1 L2 L3", "The decks of levels 1 to 3, and how many cards each has left."),
        Entry("░", "A card's back. On a card's edge: only its owner can see it.", ink=inks.FAINT),
        Entry("╭╌╮", "An empty place for a card.", ink=inks.FAINT),
        Entry("·", "An empty cell, or none.", ink=inks.FAINT),
        Entry("×r", "The last move took a token from here: this one was red.", ink=NEWS),
        Entry("*", "New since the last move.", ink=NEWS),
        Entry("?", "Replenishing would fill this cell.", ink=CURSOR),
        Entry("Supply", "The privileges that nobody holds.", ink=inks.FAINT),
        Entry("Bag", "The spent tokens, which replenishing puts back on the board.", ink=inks.FAINT),
    ]
    players = [
        Entry("▶", "The player who is to move.", ink=inks.FOCUS),
        Entry("9/20 ■■··", "So far, and the goal. For tokens it is the limit."),
        Entry("Colour", "The most points in any one colour, and which that is.", ink=inks.FAINT),
        Entry("§§", "Privileges held. Each buys a gem or a pearl from the board.", ink=inks.FOCUS),
    ]
    choosing = [
        Entry("▶ ◀ [ ] ┏━┓", "What you are pointing at.", ink=CURSOR),
        Entry("« » ╔═╗", "What you have picked.", ink=CURSOR),
        Entry("( )", "What you may pick next."),
    ]
    return [
        Section("Tokens", tokens),
        Section("A card's top edge", top),
        Section("Under a card's printed cost", price),
        Section("The table", table),
        Section("Each player", players),
        Section("Choosing", choosing),
    ]


def reference(catalogue: Catalogue, scene: SplendorScene | None) -> list[Section]:
    seen = _whereabouts(scene) if scene else {}
    jewels = [
        Entry(
            jewel_name(jewel).capitalize(),
            f"{phrases.gains(catalogue, jewel)}. Costs {spelled(jewel['cost'])}.",
            seen.get(card, UNSEEN) if scene else "",
            INKS.get(jewel["bonus"] or "", inks.PLAIN),
        )
        for card, jewel in catalogue["jewels"].items()
    ]
    royals = [
        Entry("Royal", f"{phrases.royal_gains(catalogue, royal)}.", seen.get(card, ""), INKS[JOKER])
        for card, royal in catalogue["royals"].items()
    ]
    abilities = [Entry(each["brief"].capitalize(), each["text"]) for each in catalogue["abilities"].values()]
    tokens = [
        Entry(
            kind.capitalize(),
            f"{counted(count, 'token')}. {_TOKEN_USES.get(kind, '')}".rstrip(),
            _holders(scene, kind) if scene else "",
            INKS[kind],
        )
        for kind, count in catalogue["tokens"].items()
    ]
    return [
        Section("Cards", jewels, "There is one of each."),
        Section("Royals", royals, f"A player chooses one at {phrases.royal_crowns(catalogue)} crowns."),
        Section("Abilities", abilities, "Each works once, when you get its card."),
        Section("Tokens", tokens),
    ]


def _whereabouts(scene: SplendorScene) -> dict[str, str]:
    """Every card that has been face up is still in sight, so the view alone says what has been seen."""
    view = scene.view
    seen = {card: "in the pyramid" for tier in view["pyramid"] for card in tier["cards"] if card}
    seen |= dict.fromkeys(view["royals"], "on offer")
    for seat, side in enumerate(view["sides"]):
        who = scene.mention(seat)
        seen |= dict.fromkeys(side["cards"], f"bought by {who}")
        seen |= {joker: f"bought by {who}, as {colour}" for joker, colour in side["joker_colours"].items()}
        seen |= dict.fromkeys(side["royals"], f"taken by {who}")
        for reserved in side["reserve"]:
            if card := reserved["card"]:
                seen[card] = f"reserved by {who}{' in secret' if reserved['blind'] else ''}"
    return seen


def _holders(scene: SplendorScene, kind: str) -> str:
    view = scene.view
    counts = [(view["board"].count(kind), "on the board"), (view["bag"].get(kind, 0), "in the bag")]
    counts += [
        (view["sides"][seat]["tokens"].get(kind, 0), f"with {scene.mention(seat)}")
        for seat in (scene.near, scene.far)
    ]
    return ", ".join(f"{count} {where}" for count, where in counts if count)
