"""The page reveals its entropy for one set of pledges, ever."""

import json

import pytest

from duelhall_protocol.deal import pledge_of
from tests.support.browsers import link_to
from tests.support.processes import until

pytestmark = pytest.mark.long

OTHER_PLEDGE = "f" * 64
PLAYERS = [{"name": "Ana"}, {"name": "Bea"}]
FILL_THE_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }; 0"


class Liar:
    """Stands between a tab and the server. It notes each reveal, and changes each state by `lie`."""

    def __init__(self, lie=dict):
        self.lie, self.reveals = lie, []
        self._has_left_the_server = False

    async def open(self, browse, url, **options):
        tab = await browse(**options)
        await tab.page.route_web_socket("**", self._stand_between)
        await tab.page.goto(url)
        return tab

    def send(self, frame):
        self._page_side.send(json.dumps(frame))

    def leave_the_server(self, room):
        """The tab keeps its socket, and hears only what `send` is given."""
        self._has_left_the_server = True
        # The server would close a player's connection once another tab has the seat.
        self._server_side.send(json.dumps({"type": "watch", "room": room}))

    def _stand_between(self, page_side):
        self._page_side = page_side
        self._server_side = server_side = page_side.connect_to_server()

        def from_page(message):
            if (request := json.loads(message))["type"] == "reveal":
                self.reveals.append(request["entropy"])
            if self._has_left_the_server:
                self.send({"type": "pong", "ref": request["ref"]})
            else:
                server_side.send(message)

        def from_server(message):
            frame = json.loads(message)
            if not self._has_left_the_server:
                page_side.send(json.dumps(self.lie(frame) if frame["type"] == "state" else frame))

        page_side.on_message(from_page)
        server_side.on_message(from_server)


def with_pledges(**changes):
    return lambda state: state | {"pledges": state["pledges"] | changes, "unrevealed": [0, 1]}


@pytest.fixture
async def ana(server, dial):
    """She has opened a room, and will not reveal."""
    return await (await dial(server)).sit("create", game="dream-duel", pledge=pledge_of("0" * 64))


async def kept_waiting(browse, server, ana):
    """A tab that has sat down, and is told that the other seat is empty."""
    liar = Liar(lambda state: state | {"players": [None, PLAYERS[1]]})
    tab = await liar.open(browse, link_to(server, ana.room), size="laptop")
    await tab.sit_down("Bea")
    await tab.page.locator(".waiting-room").wait_for()
    return liar, tab


async def test_a_server_that_changes_a_pledge_after_a_reload_gets_no_second_reveal(browse, server, ana):
    liar = Liar()
    tab = await liar.open(browse, link_to(server, ana.room))
    await tab.sit_down("Bea")
    shown = await ana.expect("state", unrevealed=[0], players=PLAYERS)
    await tab.sees("Waiting for Ana to connect")

    theirs, own = shown["pledges"]["seats"]
    for lie, words in [
        ({"server": OTHER_PLEDGE}, "has changed a pledge"),
        ({"seats": [OTHER_PLEDGE, own]}, "has changed a pledge"),
        ({"seats": [theirs, OTHER_PLEDGE]}, "does not list your pledge"),
    ]:
        liar.lie = with_pledges(**lie)
        await tab.page.reload()
        await tab.sees(words)
    assert [pledge_of(entropy) for entropy in liar.reveals] == [own]


@pytest.mark.parametrize("is_full", [False, True], ids=["saved", "full"])
async def test_a_tab_that_is_kept_waiting_does_not_reveal_what_another_has(browse, server, ana, is_full):
    """The server never tells the first tab that it was replaced. A line of chat makes that one save."""
    slow, first = await kept_waiting(browse, server, ana)
    shown = await ana.expect("state", players=PLAYERS)
    slow.leave_the_server(ana.room)
    await ana.expect("presence", spectators=1)

    async def say(number):
        slow.send({"type": "chat", "seat": 0, "text": f"Line {number}", "number": number})
        await first.sees(f"Line {number}")

    if is_full:
        await first.page.evaluate(FILL_THE_STORAGE)
        await say(1)
    await browse(link_to(server, ana.room), beside=first)
    await ana.expect("state", unrevealed=[0])
    await first.page.wait_for_function("""() => Object.values(localStorage).join().includes('Final":true')""")
    await say(2)
    slow.send(with_pledges(seats=[OTHER_PLEDGE, shown["pledges"]["seats"][1]])(shown))
    await first.sees("has changed a pledge")
    assert slow.reveals == []


async def test_the_deal_waits_for_storage_that_has_filled_up(browse, server, ana):
    liar, tab = await kept_waiting(browse, server, ana)
    await tab.page.evaluate(FILL_THE_STORAGE)
    liar.lie = dict
    liar.send(await ana.expect("state", players=PLAYERS))
    await tab.sees("The deal waits until your seat is saved")
    assert liar.reveals == []

    await tab.page.reload()
    await until(lambda: liar.reveals, "the reveal")


async def test_entropy_that_was_revealed_in_another_room_is_not_revealed_again(browse, server, ana):
    """Two tabs that ask for the same new room share a ticket, and a server could give each its own room."""
    liar, tab = await kept_waiting(browse, server, ana)
    await tab.page.evaluate(
        """(server) => {
            const [key, text] = Object.entries(localStorage).find(([key]) => key.includes(":seat:"));
            const seat = JSON.parse(text), { room, pledges } = seat.ticket;
            Object.assign(seat.ticket, { room: "ZZZZ-0001", pledges: { ...pledges, server } });
            seat.ticket.pledgesAreFinal = true;
            localStorage[key.replace(room, "ZZZZ-0001")] = JSON.stringify(seat);
        }""",
        OTHER_PLEDGE,
    )
    liar.send(await ana.expect("state", players=PLAYERS))
    await tab.sees("has asked for your share of the shuffle twice")
    assert liar.reveals == []
