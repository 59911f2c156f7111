"""Whole sealed matches, signed beforehand. A transcript names no room, so it can be posted into many."""

from functools import cache
from random import Random
from typing import TypedDict

from duelhall_protocol.sealed.transcript import Post
from duelhall_server.games.registry import find_game
from duelhall_server.kit.sealed_matches import play_on, random_table

_MATCHES = 8


class Transcript(TypedDict):
    deal: list[Post]
    moves: list[list[Post]]
    """For each choice, its post and all that follow until the next choice."""


@cache
def transcripts(game: str) -> list[Transcript]:
    return [transcript(game, Random(seed)) for seed in range(_MATCHES)]


def transcript(game: str, rng: Random) -> Transcript:
    table = random_table(find_game(game), rng, {})
    groups: list[list[Post]] = [[]]
    for _, action, _ in play_on(table, rng):
        if action:
            groups.append([])
        groups[-1].append(table.posts[-1])
    return {"deal": groups[0], "moves": groups[1:]}
