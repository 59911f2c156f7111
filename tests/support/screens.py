"""Drives the real screens, headless, against a real server."""

import io
from contextlib import asynccontextmanager

from rich.console import Console
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from duelhall_client.library import Session, Spectator
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Online, Watching
from duelhall_client.screens.app.keyboard import KeyboardApp
from duelhall_client.screens.match.screen import MatchScreen
from tests.support.processes import until

SMALL, LARGE = (80, 24), (160, 45)


class TextSnapshot(SingleFileSnapshotExtension):
    """Text and not SVG, so that a diff can be read, and a screen that needs colour to make sense shows it."""

    file_extension = "txt"
    _write_mode = WriteMode.TEXT


class Driver:
    def __init__(self, pilot, session=None):
        self.pilot, self.app, self.session = pilot, pilot.app, session

    @property
    def board(self):
        return self.app.screen_stack[0].table.board

    def render(self, **colours):
        width, height = self.app.size
        console = Console(width=width, height=height, file=io.StringIO(), record=True, **colours)
        with self.app._context():
            console.print(
                self.app.screen._compositor.render_update(
                    full=True, screen_stack=self.app._background_screens
                )
            )
        return console

    @property
    def text(self):
        return "".join(line.rstrip() + "\n" for line in self.render().export_text().splitlines())

    async def settle(self):
        """Wait until the screen shows what the session knows."""
        session, screen = self.session, self.app.screen_stack[0]
        if session:
            await until(
                lambda: (
                    self.app.failure
                    or (screen.table.scene and screen.table.scene.view is session.state["view"])
                )
            )
        await self.pilot.pause()
        await self.pilot.pause()
        if self.app.failure:
            raise self.app.failure

    async def sees(self, words):
        await until(lambda: self.app.failure or words in self.text, f'"{words}" on the screen')
        await self.settle()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    def spot_of(self, words, *, nth=0):
        return [(line.index(words), y) for y, line in enumerate(self.text.splitlines()) if words in line][nth]

    async def click(self, words, *, nth=0):
        """Click where these words are on the screen."""
        await self.pilot.click(offset=self.spot_of(words, nth=nth))
        await self.settle()

    async def click_target(self, target):
        """Click a spot that the board drew with this target."""
        canvas = self.board.canvas
        spots = ((x, y) for y in range(canvas.height) for x in range(canvas.width))
        await self.pilot.click(
            self.board, offset=next(spot for spot in spots if canvas.target_at(*spot) == target)
        )
        await self.settle()

    async def send(self):
        """Press Enter on a preview, and wait until the move is stored."""
        answered = self.session.state["answered"]
        assert self.board.proposal(), self.text
        await self.pilot.press("enter")
        await until(lambda: self.session.state["answered"] > answered, "the move's receipt")
        await self.settle()

    async def reach(self, version):
        await until(lambda: self.session.state["version"] >= version)
        await self.settle()


@asynccontextmanager
async def showing(make_screen, size=SMALL, session=None):
    app = KeyboardApp(make_screen)
    async with app.run_test(size=size, notifications=True) as pilot:
        driver = Driver(pilot, session)
        await driver.settle()
        yield driver
    if app.failure:
        raise app.failure


@asynccontextmanager
async def playing(ticket, size=SMALL, context=None, sealing=None):
    """One player's screen. Open the opponent's `Session` first if they should show as connected."""
    async with Session(ticket, sealing=sealing) as session:
        await until(lambda: session.presence)
        async with showing(
            lambda: MatchScreen(Online(session), context or MatchContext()), size, session
        ) as driver:
            yield driver


@asynccontextmanager
async def watching(invite, size=SMALL):
    async with Spectator(invite) as room:
        await until(lambda: room.presence)
        async with showing(lambda: MatchScreen(Watching(room), MatchContext()), size, room) as driver:
            yield driver
