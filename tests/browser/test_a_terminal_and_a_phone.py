"""Two friends from one invite to the last result: a host at a terminal, and a guest on a small phone."""

import asyncio
import json

from playwright.async_api import expect

from tests.support.terminals import take_one_token

HOST = ("--name", "Ana", "--host", "127.0.0.1", "--port", "0")
HER_TURN, HIS_TURN = "Type a number", r"Waiting for Ben\."


async def reads(terminal, pattern):
    return await asyncio.to_thread(terminal.expect, pattern)


async def his_first_action(tab):
    await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][0])


async def until_her_turn(ana, tab):
    state = await tab.state("state.view && !state.outcome && !state.seal?.owing.length")
    if state["prompt"]:
        await his_first_action(tab)
    await reads(ana, HER_TURN)


async def test_an_evening_of_three_sealed_games(run, finished, browse):
    ana = run("ana", "host", "splendor-duel", *HOST, has_keyboard=True)
    tab = await (await browse((await reads(ana, r"http://\S+"))[0])).sit_down("Ben")
    await until_her_turn(ana, tab)
    before = await tab.state("!state.prompt")
    ana.type(take_one_token(before["view"]))
    await reads(ana, "Ana takes 1")
    ana.type("undo")
    await tab.press("Answer", "Agree")
    await reads(ana, f"(?s)Ana takes back a move.*{HER_TURN}")
    assert (await tab.state("!state.prompt"))["view"] == before["view"]
    ana.type("say Best of three?", "resign", "yes")
    await reads(ana, "Verified")

    await tab.press("Another game")
    await tab.page.get_by_label("7 Wonders Duel").check()
    await tab.press("Propose it")
    await reads(ana, r"Ben proposes 7 Wonders Duel .*sealed\)")
    ana.type("accept")
    await reads(ana, "Matches won: Ana 0, Ben 1")
    await tab.state("received.seated.game === 'seven-wonders-duel'")
    await until_her_turn(ana, tab)
    await tab.press("Chat")
    await tab.sees("Best of three?")
    await tab.press("Close", "Menu", "Resign", "Resign")
    await reads(ana, "Verified")

    ana.type("rematch dream")
    await tab.press("See the proposal", "Accept")
    await reads(ana, "Matches won: Ana 1, Ben 1")
    await tab.state("received.seated.game === 'dream-duel' && !state.outcome")

    async def her_moves():
        while (await reads(ana, f"{HER_TURN}|Verified"))[0] == HER_TURN:
            ana.type("1")

    await asyncio.gather(her_moves(), tab.play_to_the_end())
    winner = (await tab.state("state.outcome"))["outcome"]["winner"]
    await tab.page.goto(tab.page.url.rpartition("/")[0])
    await expect(tab.page.get_by_text("against Ana")).to_have_count(3)
    assert await asyncio.to_thread(ana.end) == 0
    history = json.loads(await asyncio.to_thread(finished, "ana", "history", "--json"))
    assert [(row["game"], row["opponent"], row["result"]) for row in history] == [
        ("dream-duel", "Ben", {0: "won", 1: "lost", None: "drawn"}[winner]),
        ("seven-wonders-duel", "Ben", "won"),
        ("splendor-duel", "Ben", "lost"),
    ]
