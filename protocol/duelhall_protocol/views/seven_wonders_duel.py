"""7 Wonders Duel as a viewer sees it. Cards, wonders and progress tokens share one set of ids."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

DecisionKind: TypeAlias = Literal["progress", "library", "destroy", "revive", "start"]


class Effect(TypedDict):
    """One thing that a card, wonder or token does. Its `kind` decides which other fields it has."""

    kind: str
    amount: NotRequired[int]
    resource: NotRequired[str]
    resources: NotRequired[list[str]]
    price: NotRequired[int]
    symbol: NotRequired[str]
    colour: NotRequired[str]
    count: NotRequired[list[str]]
    city: NotRequired[Literal["own", "best"]]
    draw: NotRequired[int]
    applies_to: NotRequired[str]


class Face(TypedDict):
    name: str
    effects: list[Effect]
    text: str
    """The effects in words."""


class Wonder(Face):
    resource_cost: dict[str, int]


class Card(Face):
    age: int
    colour: str
    coin_cost: int
    resource_cost: dict[str, int]
    chain_from: str | None
    chain_to: str | None


class Place(TypedDict):
    """Where a slot lies. Row 0 is at the back, and `x` is in half card widths."""

    row: int
    x: int
    dealt_face_up: bool
    covered_by: list[int]


class Zone(TypedDict):
    min_lead: int
    max_lead: int
    points: int
    loot_coins: int


class Catalogue(TypedDict):
    resources: list[str]
    colours: list[str]
    science_symbols: list[str]
    cards: dict[str, Card]
    wonders: dict[str, Wonder]
    progress_tokens: dict[str, Face]
    layouts: list[list[Place]]
    """The slots of Ages I, II and III."""
    military_zones: list[Zone]
    capital_lead: int
    symbols_to_win: int


class Purchase(TypedDict):
    resource: str
    units: int
    unit_price: int


class Price(TypedDict):
    """`total` is 0 with a chain, and otherwise the printed coin cost plus the `trade`."""

    total: int
    chain: bool
    trade: list[Purchase]


class Score(TypedDict):
    blue: int
    green: int
    yellow: int
    purple: int
    wonders: int
    progress: int
    coins: int
    military: int
    total: int


class OwnedWonder(TypedDict):
    wonder: str
    status: Literal["unbuilt", "built", "lost"]
    """A wonder is lost when seven others have been built."""
    card: str | None
    """The card tucked under it."""


class City(TypedDict):
    coins: int
    cards: list[str]
    wonders: list[OwnedWonder]
    progress_tokens: list[str]
    science_symbols: list[str]
    lead: int
    looting_tokens: list[int]
    """The coins that this player still stands to lose, one number for each token on their side."""
    production: dict[str, int]
    production_choices: list[list[str]]
    """Each list is a choice: the city produces one unit of any one resource in it."""
    unit_prices: dict[str, int]
    discard_coins: int
    prices: dict[str, Price]
    """What each face-up card, and each of this player's unbuilt wonders, costs them now."""
    score: Score


class Slot(TypedDict):
    card: str | None
    """Null while it is face down."""
    back: Literal["age", "guild"]
    accessible: bool


class Draft(TypedDict):
    method: Literal["rulebook", "pass"]
    round: int
    offer: list[str]
    """The face-up batch. In the pass draft it is the viewer's hand, and empty for a spectator."""
    kept: list[str]
    """The viewer's picks that are still secret."""
    picks_left: list[int]
    """How many more wonders each seat chooses in this round."""


class Decision(TypedDict):
    kind: DecisionKind
    options: list[str] | None
    """Null if only the player who decides may see them, and the viewer is someone else."""


class Move(TypedDict):
    seat: int
    action: str
    slot: int | None
    """The slot that the move emptied. Null if it took no card, or if a new age has been dealt since."""


class View(TypedDict):
    phase: Literal["draft", "play", "over"]
    first_player: int
    turn: int | None
    """Whose turn or decision it is. Null during the pass draft and at the end."""
    draft: Draft | None
    decision: Decision | None
    extra_turn: bool
    """Whether the player will play again once the pending decision is made."""
    age: int
    """0 during the draft."""
    layout: list[Slot | None]
    """One entry for each slot, which is null once its card has been taken."""
    progress_tokens: list[str]
    discard: list[str]
    cities: list[City]
    last_moves: list[Move]
    """The latest unbroken run of public moves by one player."""
