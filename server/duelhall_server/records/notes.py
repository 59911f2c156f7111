"""What a player's notes can prove.

A client knows what its seat did only while it holds the seat. At other times another copy of the seat may
have played, or the notes of that time may be lost, and the server may have lost what it last showed.
"""

from duelhall_protocol.records import Testimony


class Coverage:
    def __init__(self, witness: Testimony, *, moves: int) -> None:
        self._witness = witness
        self._moves_since = _how_each_move_came(witness, moves)
        self.is_lasting = _which_sightings_last(witness)
        """For each sighting, False if the server may since have lost that position."""
        self._unsettled = {
            seen["answered"] + 1
            for seen, is_lasting in zip(witness.seen, self.is_lasting, strict=True)
            if not is_lasting
        }

    def knows_move(self, prompt: int, *, sent_a_legal_one: bool) -> bool:
        """Whether the notes have all that the seat sent for this prompt."""
        since = self._moves_since[prompt - 1] if prompt <= len(self._moves_since) else "resumed"
        if since is None:
            # Release 0.1 did not note its breaks, so a move that is simply missing proves nothing.
            return sent_a_legal_one and "moved" not in self._witness.doubts
        return _is_held(since)

    def knows_position(self, prompt: int) -> bool:
        """Whether the position in which this prompt was open is certain to be the record's."""
        doubts = self._witness.doubts
        return prompt not in self._unsettled and not ("rewound" in doubts and "damaged" in doubts)

    @property
    def knows_resignation(self) -> bool:
        """Whether the client held the seat when the match ended."""
        return self._held_at_the_end() > 0

    @property
    def knows_draw_offers(self) -> bool:
        """Whether the client held the seat from a moment when no offer of its own stood until the end."""
        playing = [seen for seen in self._witness.seen if not seen["outcome"]]
        count = self._held_at_the_end()
        return count > 0 and any(seen.get("offers_draw") is False for seen in playing[-count:])

    @property
    def knows_whole_match(self) -> bool:
        """Whether the client held the seat without a break, from before its first move until the end."""
        seen = self._witness.seen
        playing = sum(not each["outcome"] for each in seen)
        is_unbroken = 0 < playing == self._held_at_the_end() and seen[0]["answered"] == 0
        return is_unbroken and not self._witness.doubts

    def _held_at_the_end(self) -> int:
        """How many sightings came before the outcome with no break between them and it."""
        count = held_at_the_end = 0
        is_over = False
        for seen in self._witness.seen:
            count = count if _is_held(seen.get("since")) else 0
            if seen["outcome"] and not is_over:
                held_at_the_end = count
            is_over = seen["outcome"] is not None
            count += not is_over
        return held_at_the_end


def _is_held(since: str | None) -> bool:
    return since in ("held", "rewound")


def _how_each_move_came(witness: Testimony, moves: int) -> list[str | None]:
    """For each of the seat's moves, the `since` of the sighting that last showed it as newly made."""
    came: list[str | None] = []
    for index, seen in enumerate(witness.seen):
        answered = min(max(seen["answered"], 0), moves)
        del came[answered:]
        came += [seen.get("since") if index else "resumed"] * (answered - len(came))
    return came


def _which_sightings_last(witness: Testimony) -> list[bool]:
    """Only this seat makes its moves. So if one of them outlived a break, all that came before it did too."""
    is_rewound = "rewound" in witness.doubts
    if is_rewound and ("damaged" in witness.doubts or any("since" not in seen for seen in witness.seen)):
        return [False] * len(witness.seen)
    lasting: list[bool] = []
    # A server that has lost moves once is not held to what it showed after the seat's last move.
    surviving = witness.seen[-1]["answered"] if is_rewound and witness.seen else float("inf")
    for seen in reversed(witness.seen):
        lasting.append(seen["answered"] < surviving)
        if seen.get("since", "held") != "held":
            surviving = min(surviving, seen["answered"])
    return lasting[::-1]
