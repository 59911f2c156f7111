"""A sealed match between a checked client, Ana, and a page, Bea, whose messages pass through the test."""

import json
from contextlib import asynccontextmanager

from duelhall_client.library import Ticket
from tests.support.browsers import link_to
from tests.support.processes import until
from tests.support.sealed import checked


class Tap:
    """`upstream` and `downstream` are given each message, and return what to pass on, or None."""

    def __init__(self):
        self.sent = []
        self.mend()

    def mend(self):
        self.upstream = self.downstream = lambda message: message

    @property
    def posts(self):
        """The text of each post that the page has sent, lost or not."""
        return [request["text"] for request in self.sent if request["type"] == "post"]

    def lose_posts(self):
        self.upstream = lambda request: None if request["type"] == "post" else request

    async def open(self, browse, url, **options):
        tab = await browse(**options)
        await tab.page.route_web_socket("**", self._stand_between)
        await tab.page.goto(url)
        return tab

    def cut_off(self, room):
        """The page keeps its socket and hears nothing more, as a sleeping phone's might."""
        self.upstream = self.downstream = lambda message: None
        # The server would close a player's connection once another tab has the seat.
        self._server_side.send(json.dumps({"type": "watch", "room": room}))

    async def drop(self):
        await self._page_side.close()

    def _stand_between(self, page_side):
        self._page_side = page_side
        self._server_side = server_side = page_side.connect_to_server()

        def from_page(message):
            self.sent.append(json.loads(message))
            if request := self.upstream(json.loads(message)):
                server_side.send(json.dumps(request))

        def from_server(message):
            if frame := self.downstream(json.loads(message)):
                page_side.send(json.dumps(frame))

        page_side.on_message(from_page)
        server_side.on_message(from_server)


@asynccontextmanager
async def sealed_duel(browse, server, game="dream-duel", *, journal=None, tap=None, **settings):
    """Ana's session and Bea's tab, once the cards are dealt."""
    async with checked(
        Ticket.to_create(server.address, game, name="Ana", sealed="prefer", **settings), journal
    ) as ana:
        link = link_to(server, ana.ticket.room)
        tab = await (tap.open(browse, link) if tap else browse(link))
        await tab.sit_down("Bea")
        await tab.sees("A sealed match lives in this browser.")
        await tab.press("Dismiss")
        await level(ana, tab)
        yield ana, tab


async def level(ana, tab):
    """Wait until both have the same posts and nothing is owed, and return the tab's state."""
    while True:
        await until(
            lambda: ana.state["view"] and not (ana.state["seal"]["owing"] or ana.pending), "Ana's cards"
        )
        length = len(ana.sealing.match.transcript.posts)
        state = await tab.state(f"state.seal?.after + state.seal?.posts.length >= {length}")
        seal = state["seal"]
        if (
            seal["after"] + len(seal["posts"]) == len(ana.sealing.match.transcript.posts)
            and not seal["owing"]
        ):
            await tab.has_drawn(state)
            return state


async def step(ana, tab):
    """Let one of them make their first listed move: the page, if it can."""
    if prompt := (await level(ana, tab))["prompt"]:
        await tab.play(prompt["actions"][0])
        await until(lambda: choices_of(ana, 1 - ana.seat) >= prompt["id"], "the page's move")
    else:
        await ana.act(ana.prompt["actions"][0])
    return await level(ana, tab)


async def until_locking(ana, tab):
    """Play a Dream Duel on until both have a card to lock, and return the page's choices."""
    state = await level(ana, tab)
    while not (state["prompt"] and ana.prompt):
        state = await step(ana, tab)
    return state["prompt"]["actions"]


async def confirm(tab, action):
    """Unlike `Tab.play`, it does not wait for an answer."""
    await tab.choose(action)
    await tab.page.locator("[data-confirm]").click()


async def open_file(tab, path):
    async with tab.page.expect_file_chooser() as asked:
        await tab.press("Open a seat\N{RIGHT SINGLE QUOTATION MARK}s file")
    await (await asked.value).set_files(path)


def texts_of(ana, seat):
    """The last line of each of a seat's posts that Ana's own referee has accepted."""
    return [post.text.rpartition("\n")[2] for post in ana.sealing.match.transcript.posts if post.seat == seat]


def choices_of(ana, seat):
    return sum(text.startswith(("move ", "lock ")) for text in texts_of(ana, seat))
