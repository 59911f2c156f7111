"""Measures how often an opponent on the path guesses a Dream Duel card from the lengths of messages.

For a position, the victim's unseen cards are dealt again many times. The opponent knows the lengths of all
these deals but one, and guesses the card that was commonest with that one's lengths.
"""

from collections import Counter, defaultdict
from contextlib import nullcontext
from random import Random
from statistics import mean
from unittest.mock import patch

from msgspec.structs import replace

from duelhall_protocol.codecs import CODECS
from duelhall_protocol.seats import other
from duelhall_server.kit import random_match, replay
from duelhall_server.live.sending import deflate_blocks
from duelhall_server.live.sending.deflate import NO_CONTEXT
from duelhall_server.live.sending.masking import fillers_for, mask_state
from duelhall_server.rooms.frames import Roster, StateFrames, events_in
from tests.support.games import GAMES, part

GAME = GAMES["dream-duel"]
MATCHES, DEALS = 30, 400


def last_states(moments, seat, codec):
    """The last state depends on the three before it."""
    for before, moment in zip(moments[-5:], moments[-4:], strict=False):
        room, entries = replace(moment.room, clock=None), moment.log[len(before.log) :]
        state = StateFrames(room, Roster.of(room)).for_viewer(seat, entries)
        yield mask_state(state, events_in(entries, seat, fillers_for(room.names, codec)), codec)


def lengths_of_last(moments, seat, codec):
    for form in ("compressed", "unpadded"):
        *earlier, last = last_states(moments, seat, codec)
        context = NO_CONTEXT
        for each in earlier:
            _, context = each.deflate(context, 15)
        with (
            patch.object(deflate_blocks, "_padding", lambda _: "000") if form == "unpadded" else nullcontext()
        ):
            yield form, len(last.deflate(context, 15)[0])
    yield "plain", len(last.message)


def observations(moments, seat, is_lock):
    """Each way of looking, with the secret and what is seen."""
    if is_lock:
        action = moments[-1].story.moves[-1][1]
        what, secret = "lock", action.split()[1]
        yield (what, "request"), secret, len(action)
    else:
        events = events_in(moments[-1].log[-1:], seat, "ab")
        what, secret = "draw", str([event["cards"] for event in events if event["kind"] == "draw"])
    yield (what, "nothing"), secret, None
    for codec in CODECS.values():
        for form, length in lengths_of_last(moments, seat, codec):
            yield (what, f"state, {codec.name}, {form}"), secret, length
            if is_lock:
                yield (what, f"request and state, {codec.name}, {form}"), secret, (len(action), length)


def share_guessed(deals):
    overall, by_sight = Counter(secret for secret, _ in deals), defaultdict(Counter)
    for secret, seen in deals:
        by_sight[seen][secret] += 1
    return mean(
        (by_sight[seen] - Counter([secret]) or overall).most_common(1)[0][0] == secret
        for secret, seen in deals
    )


def main():
    shares = defaultdict(list)
    for seed in range(MATCHES):
        moments, rng = list(random_match(GAME, seed)), Random(seed)
        # A clash is a call and two locks. The victim locks first, and draws after the second.
        first_lock = 3 * (1 + seed % 4) + 2
        seat = moments[first_lock].story.moves[-1][0]
        for moment, is_lock in ((moments[first_lock], True), (moments[first_lock + 1], False)):
            deals = defaultdict(list)
            for _ in range(DEALS):
                story = part(GAME, "hidden").retell(moment.story, moment.state, other(seat), rng)
                for way, secret, seen in observations(list(replay(GAME, story)), seat, is_lock):
                    deals[way].append((secret, seen))
            for way, each in deals.items():
                shares[way].append(share_guessed(each))
    for (what, way), each in sorted(shares.items()):
        print(f"{what}  {mean(each):4.0%}  {way}")


if __name__ == "__main__":
    main()
