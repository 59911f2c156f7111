"""What a game from another package gets in a browser: the generic board, and its own guide."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session
from duelhall_server.games.registry import installed_games
from duelhall_server.kit import Story, random_match
from tests.support.browser_duels import level, sealed_duel
from tests.support.browser_reviews import opened_review, resigned_match
from tests.support.example_game import install_example
from tests.support.games import GAMES
from tests.support.staging import stage

pytestmark = pytest.mark.long

GUIDE = """# Gems

Take *gems* &amp; `cards`. <img src=x onerror=alert(1)> ![A map](https://maps.test/a.png)
[More](javascript:alert(1))

## On the board

| Gem | Worth |
|---|---|
| Pearl | 2 |

<script>alert(1)</script>

## In a terminal

Press q.
"""
LARGE_GAME = f"""
from dataclasses import replace
from duelhall_server.games.splendor_duel import GAME as SPLENDOR_DUEL

GAME = replace(SPLENDOR_DUEL, id="gems", title="Gems", guide={GUIDE!r})
"""
NARROWING_GAME = """
from dataclasses import replace
from duelhall_server.games.dream_duel import GAME as DREAM_DUEL

def actions(state, seat):
    both_choose = all(DREAM_DUEL.actions(state, each) for each in (0, 1))
    return [*DREAM_DUEL.actions(state, seat), *(f"wave {n}" for n in range(20) if both_choose)]

GAME = replace(DREAM_DUEL, id="waves", actions=actions)
"""
"""A seat's list of actions gets short when the other seat moves, though its prompt stays the same."""
SIZES = ("small-phone", "small-phone-on-its-side", "laptop")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Kuhn poker, and two of our own games under names that the page does not know."""
    site = Path(install_example(tmp_path_factory.mktemp("site")))
    (site / "gems.py").write_text(LARGE_GAME)
    (site / "waves.py").write_text(NARROWING_GAME)
    (about := site / "gems-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: gems\nVersion: 1\n")
    (about / "entry_points.txt").write_text(
        "[duelhall.games]\ngems = gems:GAME\nwaves = waves:GAME\n"
        "[duelhall.evaluations]\ngems = duelhall_server.rivals.splendor_duel:EVALUATION\n"
    )
    return str(site)


@pytest.fixture
def host(installed, redis, serve, monkeypatch):
    monkeypatch.syspath_prepend(installed)
    installed_games.cache_clear()
    yield serve("--redis-url", redis.url, PYTHONPATH=installed)
    installed_games.cache_clear()


async def test_kuhn_poker_is_played_and_its_rules_need_no_library(redis, host, browse):
    ana, ben = await stage(redis, host, "kuhn-poker", Story(shuffles={"deck": ["king"], "first-player": [0]}))
    tab = await (await browse()).take_seat(host, ana)
    await expect(tab.page.get_by_role("definition").first).to_have_text("king")
    assert await tab.layout_faults() + await tab.axe_faults() == []

    await tab.page.route("**/assets/*.js", lambda route: route.abort())
    await tab.press("Rules")
    await expect(tab.page.locator(".rules[data-state=failed]")).to_contain_text("In turn, `check`, or `bet`")
    await tab.press("Close")
    await tab.page.unroute_all()

    async with Session(ben) as opponent:
        await tab.play("bet")
        await opponent.act("call")
        await tab.sees("You win")
    await tab.press("Review")
    await tab.sees("Kuhn poker has no evaluation")


async def test_a_review_marks_its_moves_on_the_generic_board(redis, host, browse, dial):
    ana, _ = await resigned_match(redis, host, dial, "gems", moves=1)
    tab = await (await browse()).take_seat(host, ana)
    await tab.press("Review")
    [move] = (await opened_review(tab))["moves"]
    await tab.press("Close")
    for button, action in (("last", "best"), ("first", "action")):
        await getattr(tab.page.locator(".judgement-moves button"), button).click()
        await expect(tab.page.locator('.board [aria-pressed="true"]')).to_have_text(move[action])
    await tab.check_looks(SIZES)


async def test_kuhn_poker_is_played_sealed(host, browse):
    async with sealed_duel(browse, host, "kuhn-poker") as (ana, tab):
        state = await level(ana, tab)
        await expect(tab.page.get_by_role("definition").first).to_have_text(
            card := state["view"]["your_card"]
        )
        for _ in range(2):
            await (ana.act("check") if ana.prompt else tab.play("check"))
            await tab.state(f"state.version > {state['version']}")
            state = await level(ana, tab)
        await tab.sees("Fair play: 3 checks passed")
        assert f"Bea shows the {card}." in [event["text"] for event in ana.history]


async def test_a_large_view_many_actions_and_a_guide_with_html(redis, host, browse):
    game = GAMES["splendor-duel"]
    moments = (moment for seed in range(4) for moment in random_match(game, seed))
    moment = max(moments, key=lambda moment: len(game.actions(moment.state, 0)))
    actions = game.actions(moment.state, 0)
    assert len(actions) > 140
    ana, _ = await stage(redis, host, "gems", moment.story)
    tab = await (await browse()).take_seat(host, ana)
    await expect(tab.page.locator("[data-choice]")).to_have_count(len(actions))
    await tab.check_looks(SIZES)

    await tab.press("Rules")
    rules = tab.page.locator(".rules[data-state=drawn]")
    await expect(rules.locator("p")).to_have_text(
        "Take gems & cards. <img src=x onerror=alert(1)> A map More (javascript:alert(1))"
    )
    await expect(rules.get_by_role("cell")).to_have_text(["Pearl", "2"])
    await expect(rules.get_by_role("heading")).to_have_text(["On the board"])
    await expect(rules).to_contain_text("<script>alert(1)</script>")
    assert await rules.locator("a, img, script").count() == 0
    assert await tab.layout_faults() + await tab.axe_faults() == []
    await tab.press("Close")

    await tab.page.get_by_role("searchbox").fill(f"  {actions[-1].upper()} ")
    for key in ("Enter", "Enter"):
        await tab.page.keyboard.press(key)
    await tab.page.locator(f'[data-confirm="{actions[-1]}"]').wait_for()


async def test_a_search_ends_when_the_list_gets_too_short_for_its_box(redis, host, browse):
    ana, ben = await stage(redis, host, "waves", Story(shuffles={"first-player": [0]}))
    tab = await (await browse()).take_seat(host, ana)
    await tab.play("call age")
    await tab.page.get_by_role("searchbox").fill("wave")
    await expect(tab.page.locator("[data-choice]")).to_have_count(20)
    async with Session(ben) as opponent:
        await opponent.act(opponent.prompt["actions"][0])
    await expect(tab.page.get_by_role("searchbox")).to_have_count(0)
    await expect(tab.page.locator("[data-choice^=lock]").first).to_be_visible()
