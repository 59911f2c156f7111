"""What a first solo match of Dream Duel teaches."""

from duelhall_client.boards.dream_duel.phrases import DreamScene
from duelhall_client.boards.explanations import Tip

_CALL = Tip(
    "call",
    "Call the rating that this clash compares: pick one in which you hold a high card.",
    "Choose with ← →, then Enter. k explains the symbols.",
)
_BARRED = Tip(
    "barred",
    "The last clash's rating is barred, so your call also keeps a rating from your rival's next one.",
)
_LOCK = Tip(
    "lock",
    "You each lock a card in secret. The higher in the called rating wins, with +1 for the better terrain.",
    "Choose with ← →, then Enter.",
)
_SPARK = Tip(
    "spark",
    "A card's power works only if you spend a Spark on it, and Sparks never come back.",
    "Choose a card, then press s to add one.",
)
_BY_POWER = {
    "lost": Tip(
        "lost",
        "A Spark plays the Lost card in your discard again, at +1. Unless it wins, it is gone for good.",
        "It is the last card, with a dashed edge.",
    ),
    "distorted": Tip(
        "distorted",
        "With a Spark, a Distorted card uses another of its ratings, even the barred one.",
        "Choose it, and press s until the rating suits you.",
    ),
    "twin": Tip(
        "twin", "With a Spark, a Twin card gets +3, but its second copy is discarded from your hand."
    ),
}


def tips(scene: DreamScene) -> list[Tip]:
    if scene.view["called"] is None:
        return [_CALL, _BARRED] if scene.view["barred"] else [_CALL]
    sparked = [words[1] for words in map(str.split, scene.actions) if "spark" in words]
    powers = {scene.catalogue["places"][card]["power"] for card in sparked}
    special = [tip for power, tip in _BY_POWER.items() if power in powers]
    return [_LOCK, _SPARK, *special] if sparked else [_LOCK]
