"""The sealed matches that the load generator replays."""

from random import Random

from bench.transcripts import transcript


def test_a_move_is_one_choice_with_the_posts_that_follow_it():
    match = transcript("dream-duel", Random(0))
    is_choice = [[post.text.startswith(("move ", "lock ")) for post in move] for move in match["moves"]]
    assert all(first and not any(rest) for first, *rest in is_choice)
    assert max(map(len, match["moves"])) > 1
    assert [post.text.split()[0] for post in match["deal"][:2]] == ["hello", "hello"]
