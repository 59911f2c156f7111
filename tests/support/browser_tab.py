"""One tab of a real browser, used as a player would use it."""

import json
import re
from functools import cache
from pathlib import Path
from random import Random

from playwright.async_api import expect

from duelhall_protocol.seat_codes import SeatCode
from duelhall_server.rivals.registry import find_rival
from duelhall_server.rivals.turn import Turn, at_random
from tests.support.browser_sealed import CheckedTwin
from tests.support.browsers import axe_source, link_to
from tests.support.processes import PATIENCE

SIZES = {
    "small-phone": (360, 640),
    "phone": (390, 844),
    "phone-on-its-side": (844, 390),
    "small-phone-on-its-side": (640, 360),
    "tablet": (820, 1180),
    "laptop": (1440, 900),
}

_HERE = Path(__file__).parent
expect.set_options(timeout=PATIENCE * 1000)
_axe_source = cache(axe_source)


def seat_link(server, ticket):
    code = SeatCode(ticket.room, ticket.name, ticket.token, ticket.entropy)
    return f"{link_to(server, ticket.room)}#seat={code.encode()}"


class Tab:
    def __init__(self, page, builders):
        self.page = page
        self.faults = []
        """Errors in the page, which fail the test at its end."""
        self.requests = []
        self._builders = builders
        self._twin = CheckedTwin(page)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        page.on("console", self._note_message)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append(socket.url))

    @classmethod
    async def open(cls, context, builders):
        page = await context.new_page()
        await page.add_init_script(path=_HERE / "browser_frames.js")
        return cls(page, builders)

    def _note_message(self, message):
        # A browser logs every connection that fails, and many tests cut them. It also fetches no service
        # worker under a certificate that a test has made.
        if message.type == "error" and not re.search(
            "WebSocket|net::ERR_|ws://|Failed to load|when fetching the script", message.text
        ):
            self.faults.append(message.text)

    def button(self, name, **options):
        return self.page.get_by_role("button", name=name, **options).last

    async def press(self, *names):
        """Tap buttons by their words."""
        for name in names:
            await self.button(name, exact=isinstance(name, str)).click()

    async def sees(self, text):
        await expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    async def take_seat(self, server, ticket):
        """Open a seat that `staging.stage` made, and wait for its board."""
        await self.page.goto(seat_link(server, ticket))
        await self.press("Take your seat")
        await self.page.locator(".board").wait_for()
        return self

    async def sit_down(self, name):
        await self.page.get_by_label("Your name").fill(name)
        await self.press("Sit down")
        return self

    async def state(self, condition="true"):
        """The last `state` that this tab was sent, once a JavaScript condition on `state` holds.

        A sealed seat's is returned with the view and the prompt that a checked client would have.
        """
        script = f"(_, {{ state }} = received) => state && ({condition}) && JSON.stringify(state)"
        state = json.loads(await (await self.page.wait_for_function(script)).json_value())
        return await self._twin.fill(state) if "seal" in state else state

    async def received(self, kind):
        # Playwright is far slower to pass a large object than its JSON.
        return json.loads(await self.page.evaluate(f"JSON.stringify(received.{kind})"))

    async def match_code(self):
        mark = self.page.locator(".match-title")
        await expect(mark).to_have_text(re.compile("Sealed on trust · [0-9a-f]{8}"))
        return (await mark.text_content())[-8:]

    async def has_drawn(self, state):
        """A later state will do, since the opponent may lock a card at the same moment."""
        await self.page.wait_for_function(
            "version => document.querySelector('.board')?.dataset.version >= version", arg=state["version"]
        )

    async def choose(self, action):
        """Tap what the move builder says leads to this action, up to its preview."""
        state = await self.state("state.prompt")
        await self.has_drawn(state)
        for choice in self._builders.paths(await self.received("seated"), state)[action]:
            await self.page.locator(f'[data-choice="{choice}"]:visible').first.click()
        await self.page.locator(f'[data-confirm="{action}"]').wait_for()
        return state

    async def play(self, action):
        """Make a move by taps, and return the state that confirms it."""
        state = await self.choose(action)
        await self.page.locator("[data-confirm]").click()
        return await self.state(f"state.answered > {state['answered']}")

    async def play_to_the_end(self, seed=0):
        """Play like the standard rival, so that the match is short, but now and then at random.

        Returns the actions that were made.
        """
        rng, made = Random(seed), []
        while (state := await self.state("state.prompt || state.outcome"))["prompt"]:
            seated = await self.received("seated")
            turn = Turn(
                seat=seated["seat"],
                view=state["view"],
                actions=state["prompt"]["actions"],
                events=self._twin.history if "seal" in state else await self.received("history"),
                options=seated["options"],
                catalogue=seated["catalogue"],
                rng=rng,
            )
            made.append((at_random if rng.random() < 0.2 else find_rival(seated["game"], "standard"))(turn))
            await self.play(made[-1])
        return made

    async def resize(self, size, theme=None):
        width, height = SIZES[size]
        await self.page.set_viewport_size({"width": width, "height": height})
        if theme:
            await self.page.emulate_media(color_scheme=theme)
            await self.page.locator(f"html[data-theme={theme}]").wait_for(state="attached")
        # The page answers a media query in its next frame.
        await self.page.evaluate(
            "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"
        )

    async def layout_faults(self):
        """Whatever is too small, cut off, covered, or out of sight without scrolling."""
        return await self.page.evaluate((_HERE / "browser_layout.js").read_text())

    async def axe_faults(self):
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(f"{_axe_source()};0")
        violations = await self.page.evaluate(
            "axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)"
        )
        return [
            f"{rule['id']}: {node['html'][:200]}: {node['failureSummary']}"
            for rule in violations
            for node in rule["nodes"]
        ]

    async def check_looks(self, sizes=tuple(SIZES)):
        """The layout at each size, and axe in the light theme at the first and the dark at the last."""
        before, faults = self.page.viewport_size, []
        themes = {sizes[0]: "light", sizes[-1]: "dark"}
        for size in sizes:
            await self.resize(size, themes.get(size))
            found = await self.layout_faults() + (await self.axe_faults() if size in themes else [])
            faults += [f"{size}: {fault}" for fault in found]
        await self.page.set_viewport_size(before)
        assert not faults, "\n".join(faults)
