"""The page reveals its entropy for one set of pledges, ever."""

import json

from duelhall_protocol.deal import pledge_of
from tests.support.browsers import link_to

OTHER_PLEDGE = "f" * 64


async def test_a_server_that_changes_a_pledge_after_a_reload_gets_no_second_reveal(browse, server, dial):
    host = await (await dial(server)).sit("create", game="dream-duel", pledge=pledge_of("0" * 64))
    reveals, lies = [], []

    def stand_between(page_side):
        server_side = page_side.connect_to_server()

        def from_page(message):
            if (request := json.loads(message))["type"] == "reveal":
                reveals.append(request["entropy"])
            server_side.send(message)

        def from_server(message):
            if (frame := json.loads(message))["type"] == "state" and lies:
                frame |= {"pledges": frame["pledges"] | lies[-1], "unrevealed": [0, 1]}
            page_side.send(json.dumps(frame))

        page_side.on_message(from_page)
        server_side.on_message(from_server)

    tab = await browse()
    await tab.page.route_web_socket("**", stand_between)
    await tab.page.goto(link_to(server, host.room))
    await tab.sit_down("Bea")
    shown = await host.expect("state", unrevealed=[0], players=[{"name": "Ana"}, {"name": "Bea"}])
    await tab.sees("Waiting for Ana to connect")

    theirs, own = shown["pledges"]["seats"]
    for lie, words in [
        ({"server": OTHER_PLEDGE}, "has changed a pledge"),
        ({"seats": [OTHER_PLEDGE, own]}, "has changed a pledge"),
        ({"seats": [theirs, OTHER_PLEDGE]}, "does not list your pledge"),
    ]:
        lies.append(lie)
        await tab.page.reload()
        await tab.sees(words)
    assert [pledge_of(entropy) for entropy in reveals] == [own]
