"""What makes a move final, so that it cannot be taken back."""

from collections.abc import Sequence

from duelhall_server.games import Announcement
from duelhall_server.games.seven_wonders_duel.components import AGE_NAMES, name_of, names_of


def reveals(announcements: Sequence[Announcement]) -> str | None:
    for _, event in announcements:
        match event.get("kind"):
            case "flip":
                return f"turned up {names_of(event['cards'])}"
            case "age":
                return f"revealed the cards of {AGE_NAMES[event['age']]}"
            case "keep":
                return "kept a wonder in secret, and a secret choice is final"
            case "offer":
                return "passed the hands" if event.get("private") else "revealed the next four wonders"
            case "decision" if event["decision"] == "library":
                return "drew three progress tokens from the box"
            case "progress" if event["from_box"]:
                return f"showed that {name_of(event['token'])} was in the Great Library's draw"
    return None
