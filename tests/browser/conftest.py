from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright

from tests.support.browser_tab import SIZES, Tab
from tests.support.browsers import find_browser, launch
from tests.support.builders import Builders


@pytest.fixture(scope="session")
def builders():
    running = Builders()
    yield running
    running.kill()


@pytest.fixture
async def browse(builders):
    """Opens a tab on a device of its own, or `beside` another tab. Any error in a page fails the test."""
    find_browser("chromium")
    browsers, tabs = {}, []
    async with async_playwright() as playwright, AsyncExitStack() as closing:

        async def open_tab(
            url=None, *, size="small-phone", beside=None, kind="chromium", ports=None, **options
        ):
            if kind not in browsers:
                browsers[kind] = await closing.enter_async_context(await launch(playwright, kind, ports))
            width, height = SIZES[size]
            usual = {"viewport": {"width": width, "height": height}}
            if kind == "chromium":
                usual |= {"reduced_motion": "reduce", "has_touch": size != "laptop"}
            context = beside.page.context if beside else await browsers[kind].new_context(**usual | options)
            tabs.append(tab := await Tab.open(context, builders))
            if url:
                await tab.page.goto(url)
            return tab

        yield open_tab
    assert [fault for tab in tabs for fault in tab.faults] == []
