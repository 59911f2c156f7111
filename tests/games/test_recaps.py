"""Boards tell of a move in the server's words: its `brief`, or its `text` if release 0.1 wrote the event."""

from dataclasses import replace

import pytest

from duelhall_client.boards.dream_duel.words import own_lock
from duelhall_client.boards.moves import last_run, moves_in, recap
from duelhall_client.boards.seven_wonders_duel.phrases import last_moves
from duelhall_client.boards.splendor_duel.recap import recap_of
from duelhall_client.library.saved_seats import read_ticket
from duelhall_server.games.events import events_for
from duelhall_server.games.splendor_duel import narration
from duelhall_server.kit import Story, random_match, replay
from tests.games.stored_events import RELEASE
from tests.support.games import GAMES, part
from tests.support.samples import restore
from tests.support.scenes import scene_of
from tests.support.screens import playing

DREAM, WONDERS, SPLENDOR = (GAMES[game] for game in ("dream-duel", "seven-wonders-duel", "splendor-duel"))
ANA_FIRST = {"first-player": [0]}


def scene_after(game, moves=(), viewer=None, **options):
    *_, last = replay(game, Story(options, ANA_FIRST, moves))
    return scene_of(last, viewer)


def without_briefs(scene):
    """The scene as the server of release 0.1 would have sent it."""
    added = ("mover", "brief", "received")
    history = [{name: fact for name, fact in event.items() if name not in added} for event in scene.history]
    return replace(scene, history=history)


def told(*history, viewer=None):
    return recap(scene_after(DREAM, viewer=viewer), last_run(moves_in(history, {"bet"})))


def bet(mover, brief):
    return {"text": "In full.", "kind": "bet", "seat": mover, "mover": mover, "brief": brief}


def test_the_last_movers_briefs_are_joined_under_their_name():
    history = [bet(1, "checked"), bet(0, "bet 1"), {"text": "An effect."}, bet(0, "bet 2")]
    assert told(*history) == "Ana bet 1, then bet 2."
    assert told(*history, viewer=0) == "You bet 1, then bet 2."
    assert told() == told({"text": "The deal."}) == ""


def test_a_run_that_began_before_an_upgrade_is_told_in_full():
    assert told({"text": "Ana bets.", "kind": "bet", "seat": 0}, bet(0, "bet 2")) == "Ana bets. In full."


def test_a_kind_of_move_that_the_client_does_not_know_is_told_by_its_brief():
    assert told(bet(1, "raised") | {"kind": "raise"}) == "Ben raised."


def test_a_servers_words_cannot_control_the_terminal():
    assert told(bet(0, "bet\n\x1b[2J")) == "Ana bet\ufffd\ufffd[2J."
    assert told({"text": "\x1b[2J", "kind": "bet", "seat": 0}) == "\ufffd[2J"


def test_a_lock_is_told_to_its_owner_and_not_on_a_shared_screen():
    moves = [(0, "call age"), (0, "lock quarter spark height"), (1, "lock palace")]
    *_, locked, _ = replay(DREAM, Story({}, ANA_FIRST | {"deck-0": ["quarter"]}, moves))
    scene = scene_of(locked, 0)
    assert own_lock(scene) == "You have locked Leaning Quarter with a Spark, using Height."
    assert own_lock(without_briefs(scene)) == "Ana locks Leaning Quarter with a Spark, using Height."
    public = [event for event in scene.history if not event.get("private")]
    assert own_lock(replace(scene, history=public)) == "You have locked a card."


def test_a_lock_from_the_discard_says_so():
    moments = (moment for seed in range(40) for moment in random_match(DREAM, seed))
    moment = next(each for each in moments if (each.state["players"][0]["lock"] or {}).get("from_discard"))
    assert own_lock(scene_of(moment, 0)) == "You have locked Sunken Harbour from the discard with a Spark."


def test_a_wonder_that_is_handed_over_is_not_a_move():
    assert last_moves(scene_after(WONDERS, draft="preset")) == ""
    scenes = [scene_of(moment, None) for moment in list(random_match(WONDERS, 0))[:8]]
    # The second player picks twice from the first batch, and then first from the second.
    assert [last_moves(scene).count("drafted") for scene in scenes] == [0, 1, 1, 2, 3, 1, 0, 0]


def test_the_choice_of_who_starts_is_told_of_the_player_who_chose():
    choices = {}
    for moment in (moment for seed in range(4) for moment in random_match(WONDERS, seed)):
        seat, action = moment.story.moves[-1] if moment.story.moves else (None, "")
        if action.startswith("start"):
            choices[action] = scene_of(moment, seat)
    for action, ending in (("start me", "chose to start."), ("start opponent", "chose to go second.")):
        scene = choices[action]
        assert last_moves(scene).startswith("You ")
        assert last_moves(scene).endswith(ending)
        assert last_moves(without_briefs(scene)).endswith(scene.history[-1]["text"])


def splendor_line(*announcements):
    history = events_for(None, announcements, ("Ana", "Ben"))
    return recap_of(replace(scene_after(SPLENDOR), history=history)).text


def test_tokens_are_drawn_as_letters_in_a_long_recap_and_repeated_moves_share_a_phrase():
    line = splendor_line(
        narration.spent_privilege(1, "a1", "red"),
        narration.spent_privilege(1, "a2", "red"),
        narration.took(1, ["b1", "b2", "b3"], ["pearl", "white", "pearl"]),
        narration.discarded(1, "blue"),
        narration.discarded(1, "pearl"),
    )
    assert line == "Ben spent § on 2R; took 2P 1W; discarded 1U 1P."


def test_a_recap_is_in_words_while_it_fits():
    line = splendor_line(narration.took(1, ["b1", "b2"], ["blue", "black"]), narration.discarded(1, "blue"))
    assert line == "Ben took 1 blue, 1 black; discarded 1 blue."


def test_a_brief_that_does_not_end_with_its_tokens_is_shown_as_it_is():
    assert splendor_line(narration.reserved(0, "c3", "1-white-b")) == "Ana reserved a level 1 white."


def test_the_same_cells_and_cards_are_marked_without_briefs():
    for moment in random_match(SPLENDOR, 9, style=part(SPLENDOR, "census").style):
        scene = scene_of(moment, 0)
        now, then = recap_of(scene), recap_of(without_briefs(scene))
        assert replace(then, text=now.text) == now
        assert bool(then.text) == bool(now.text)


@pytest.fixture
def resumed(redis, server):
    """The screen of seat 0 in the room that release 0.1 stored for a game."""

    def resume(game):
        restore(redis, RELEASE / game.id / "room.json")
        return playing(read_ticket(RELEASE / game.id / "seat-0.json").changed(server=server.address))

    return resume


@pytest.mark.long
async def test_a_stored_lock_is_shown_in_its_own_words(resumed):
    async with resumed(DREAM) as screen:
        assert "You lock Wayfarer's Gate." in screen.text


async def test_stored_wonders_are_shown_in_their_own_words(resumed):
    async with resumed(WONDERS) as screen:
        assert (
            "Ana builds The Temple of Artemis for 2 coins, using Horse Breeders. "
            "Ana builds The Great Library for 6 coins, using Aqueduct."
        ) in " ".join(screen.text.split())


async def test_a_stored_reserve_is_shown_in_its_own_words_and_the_next_move_in_brief(resumed):
    async with resumed(SPLENDOR) as screen:
        assert "Bèn 李 reserves 2-white-c (2 points, privilege) and takes the gold at d5." in screen.text
        marks = recap_of(screen.board.scene)
        assert (marks.emptied, marks.cards) == ({"d5": "gold"}, {"2-white-d"})
        await screen.session.act("take a2")
        await screen.sees("You took 1")
