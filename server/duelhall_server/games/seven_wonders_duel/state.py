"""The whole truth of a match. A field is public unless it says from whom it is hidden."""

from typing import Literal, TypedDict

from duelhall_protocol.views.seven_wonders_duel import DecisionKind, Move


class City(TypedDict):
    coins: int
    cards: list[str]
    wonders: list[str]
    """Every wonder drafted, built or not."""
    built: dict[str, str]
    """Each built wonder, and the card tucked under it."""
    progress_tokens: list[str]
    looting_tokens: list[int]
    """The coins that this player still stands to lose, one number for each token on their side."""


class Draft(TypedDict):
    method: Literal["rulebook", "pass"]
    round: int
    """1 or 2."""
    batches: list[list[str]]
    """What is left of the two batches, in shuffled order.

    Rulebook draft: `batches[round - 1]` is face up, and in round 1 `batches[1]` is hidden from everyone.
    Pass draft: `batches[seat]` is the hand that the seat now holds, hidden from whoever has not held it.
    """
    kept: list[list[str]]
    """Pass draft: the wonders that each seat has kept in this round. Only their number is public."""


class Decision(TypedDict):
    kind: DecisionKind
    cause: str | None
    """The card or wonder whose effect asks for this decision. None for `start`."""


class State(TypedDict):
    first_player: int
    turn: int
    """Whose turn or decision it is. After a military or science victory, the winner."""
    draft: Draft | None
    unused_wonders: list[str]
    """Hidden from everyone."""
    age: int
    """0 during the draft."""
    decks: list[list[str]]
    """The 20 cards of each age still to be dealt, in slot order, the next age first. Hidden from everyone."""
    left_out: list[str]
    """Three cards of each age and four guilds. Hidden from everyone."""
    layout: list[str | None]
    """The card in each slot, or None once it is taken. Empty during the draft."""
    face_down: list[int]
    """The slots whose card is hidden from everyone, except for whether it is a guild."""
    progress_tokens: list[str]
    """The tokens that are still on the board."""
    box: list[str]
    """The other tokens, whose order is hidden from everyone.

    During a `library` decision the decider, and nobody else, knows which are the first three.
    """
    discard: list[str]
    cities: list[City]
    pawn: int
    """The lead of seat 0."""
    decision: Decision | None
    extra_turn: bool
    """Whether the player has earned another turn, which begins when this one ends."""
    last_moves: list[Move]
    """The latest unbroken run of moves by one player. The pass draft's picks are never in it."""
    victory: Literal["military", "science", "civilian"] | None
