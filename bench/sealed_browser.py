"""What sealing adds to a deal in Chromium, on loopback: .venv/bin/python -m bench.sealed_browser

The page plays a checked Python client. Each time runs from the request that completes the deal, or makes the
move, until the page has drawn the position that follows. Redis and both journals sync to the disk.
"""

import argparse
import asyncio
import os
import shutil
import statistics
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from playwright.async_api import BrowserContext, Page, async_playwright

from bench.contenders import DUELHALL
from bench.deployment import deploy
from bench.processes import HOST
from duelhall_client.library import Sealing, Session, Ticket
from duelhall_server.referee import referee_for

_WORKSPACE = Path(__file__).with_name("out")
# A person takes longer than this to read an invitation, or to send one. Meanwhile the page fetches its parts.
_READING_SECONDS = 1.5
_PATIENCE_SECONDS = 60
_NOTE_THE_TIMES = """
window.drawn = {};
addEventListener("click", () => window.tapped = Date.now(), true);
new MutationObserver(() => drawn[document.querySelector(".board")?.dataset.version] ??= Date.now())
    .observe(document, { subtree: true, childList: true, attributeFilter: ["data-version"] });
"""


@dataclass(frozen=True)
class Case:
    title: str
    game: str
    options: dict[str, str] = field(default_factory=dict)
    page_is_host: bool = False
    """The host holds the pass draft's deck."""
    page_is_holder: bool | None = None
    """If set, the holder reserves blind from level 1, and then the picker's blind reserve is timed."""


CASES = (
    Case("Dream Duel", "dream-duel"),
    Case("7 Wonders Duel", "seven-wonders-duel"),
    Case("Splendor Duel", "splendor-duel"),
    Case("Pass draft, the page picks", "seven-wonders-duel", {"draft": "pass"}),
    Case("Pass draft, the page holds", "seven-wonders-duel", {"draft": "pass"}, page_is_host=True),
    Case("Picker's blind reserve, the page picks", "splendor-duel", page_is_holder=False),
    Case("Picker's blind reserve, the page holds", "splendor-duel", page_is_holder=True),
)


@dataclass(frozen=True)
class Table:
    page: Page
    opponent: Session

    async def drawn_at(self, after_version: int = 0) -> float:
        """When the page drew the first position after that version in which nothing is owed."""

        def is_settled() -> bool:
            state = self.opponent.state
            is_owed = "seal" in state and state["seal"]["owing"]
            return bool(state["view"]) and state["version"] > after_version and not is_owed

        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not is_settled():
                await asyncio.sleep(0.01)
        found = await self.page.wait_for_function(
            "(version) => drawn[version]", arg=self.opponent.state["version"]
        )
        return float(await found.json_value()) / 1000

    async def move(self, is_wanted: Callable[[list[str]], bool]) -> float:
        """Whoever is to move takes one gem, or reserves blind. Returns the seconds until that is drawn."""
        state, page = self.opponent.state, self.page
        if prompt := state["prompt"]:
            began = time.time()
            await self.opponent.act(next(each for each in prompt["actions"] if is_wanted(each.split())))
        else:
            assert state["view"]
            gem = next(
                cell for cell, token in enumerate(state["view"]["board"]) if token not in ("gold", None)
            )
            is_reserving = is_wanted(["reserve", "deck-1"])
            piece = page.locator('[data-choice="card deck-1"]') if is_reserving else page.locator(_cell(gem))
            await piece.click()
            await page.locator("[data-confirm]").click()
            began = await tapped_at(page)
        return await self.drawn_at(state["version"]) - began


def _cell(number: int) -> str:
    return f'[data-choice="cell {"abcde"[number % 5]}{number // 5 + 1}"]'


async def tapped_at(page: Page) -> float:
    return float(await page.evaluate("tapped")) / 1000


@asynccontextmanager
async def dealt(
    page: Page, address: str, journal: Path, case: Case, *, is_sealed: bool
) -> AsyncIterator[tuple[Table, float]]:
    """A table, and the seconds that its deal took."""
    sealing = Sealing(referee_for, journal)
    if case.page_is_host:
        invite = await host_in_page(page, address, is_sealed=is_sealed)
        ticket = Ticket.to_join(invite, name="Ana", sealed="require" if is_sealed else None)
    else:
        ticket = Ticket.to_create(
            address, case.game, name="Ana", options=case.options, sealed="require" if is_sealed else None
        )
    began = time.time()
    async with Session(ticket, sealing=sealing) as opponent:
        if not case.page_is_host:
            await page.goto(f"http://{address}/{opponent.ticket.room}")
            await page.get_by_label("Your name").fill("Bea")
            await asyncio.sleep(_READING_SECONDS)
            await page.get_by_role("button", name="Sit down").click()
            began = await tapped_at(page)
        table = Table(page, opponent)
        seconds = await table.drawn_at() - began
        assert sealing.is_sealed == is_sealed
        yield table, seconds


async def host_in_page(page: Page, address: str, *, is_sealed: bool) -> str:
    """Opens a room for the pass draft, and returns its invite."""
    await page.goto(f"http://{address}/")
    await page.get_by_role("button", name="Play a friend at 7 Wonders Duel").click()
    await page.get_by_label("Your name").fill("Bea")
    await page.get_by_role("radio", name="Pass").check()
    await page.get_by_label("Seal the match").set_checked(is_sealed)
    await page.get_by_role("button", name="Open the room").click()
    await page.get_by_text("Send this link to a friend").wait_for()
    await asyncio.sleep(_READING_SECONDS)
    return page.url


async def measure(
    browser: BrowserContext, address: str, journal: Path, case: Case, *, is_sealed: bool
) -> float:
    async with (
        await browser.new_page() as page,
        dealt(page, address, journal, case, is_sealed=is_sealed) as (table, seconds),
    ):
        if case.page_is_holder is None:
            return seconds
        if bool(table.opponent.state["prompt"]) == case.page_is_holder:
            await table.move(lambda words: words[0] == "take" and len(words) == 2)
        await table.move(lambda words: words[-1] == "deck-1")
        return await table.move(lambda words: words[-1] == "deck-1")


async def run(address: str, folder: Path, runs: int) -> None:
    async with async_playwright() as playwright:
        # Only a profile on the disk makes IndexedDB sync.
        browser = await playwright.chromium.launch_persistent_context(
            folder / "profile",
            executable_path=shutil.which("chromium"),
            args=[
                "--disable-gpu",
                "--no-proxy-server",
                f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
            ],
            reduced_motion="reduce",
        )
        async with browser:
            browser.set_default_timeout(_PATIENCE_SECONDS * 1000)
            await browser.add_init_script(_NOTE_THE_TIMES)
            print(f"Medians of {runs}, in ms, on {len(os.sched_getaffinity(0))} cores.\n")
            print("| Case | Ordinary | Sealed | Added | Slowest sealed | Load |\n|---|--:|--:|--:|--:|--:|")
            for index, case in enumerate(CASES):
                times: dict[bool, list[float]] = {False: [], True: []}
                for number in range(runs):
                    for is_sealed, taken in times.items():
                        journal = folder / f"{index}-{number}.sealed"
                        taken.append(
                            1000 * await measure(browser, address, journal, case, is_sealed=is_sealed)
                        )
                ordinary, sealed = map(statistics.median, times.values())
                figures = (f"{each:.0f}" for each in (ordinary, sealed, sealed - ordinary, max(times[True])))
                print(f"| {case.title} | {' | '.join(figures)} | {os.getloadavg()[0]:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of each case, both ordinary and sealed")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs is at least 1.")
    if not shutil.which("chromium"):
        parser.error("It needs chromium on PATH.")
    _WORKSPACE.mkdir(exist_ok=True)
    with deploy(DUELHALL, _WORKSPACE) as deployment:
        asyncio.run(run(f"{HOST}:{deployment.ports[0]}", deployment.folder, runs))


if __name__ == "__main__":
    main()
