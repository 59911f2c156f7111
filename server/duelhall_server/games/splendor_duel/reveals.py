"""What makes a move final, so that it cannot be taken back."""

from collections.abc import Sequence

from duelhall_protocol.events.wording import jewel_name
from duelhall_server.games import Announcement
from duelhall_server.games.splendor_duel.components import JEWELS


def reveals(announcements: Sequence[Announcement]) -> str | None:
    for _, event in announcements:
        match event.get("kind"):
            case "turn-up":
                return f"turned up a {jewel_name(JEWELS[event['card']])} card"
            case "replenish":
                return "drew the tokens from the bag"
            case "reserve" if event["blind"]:
                return f"drew the top card of the level {event['level']} deck"
            case "buy" if event["was_blind"]:
                return f"showed a {jewel_name(JEWELS[event['card']])} card that was reserved in secret"
    return None
