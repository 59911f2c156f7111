"""`--browser`, with a script in the place of the user's browser."""

import signal
from urllib.parse import urlsplit

from tests.support.processes import until
from tests.support.terminals import Terminal


class BrowserCommand(Terminal):
    def __init__(self, home, *arguments, **variables):
        script = home.with_name(f"{home.name}-browser")
        script.write_text('#!/bin/sh\necho "$@" > "$0.url"\n')
        script.chmod(0o700)
        self._opened = script.with_suffix(".url")
        self._opened.write_text("")
        super().__init__(home, *arguments, "--browser", **{"BROWSER": str(script)} | variables)

    async def opened(self):
        """What the browser was started with."""
        await until(lambda: self._opened.read_text() or self.process.poll() is not None, "the browser")
        assert self.process.poll() is None, self.output
        self.url = self._opened.read_text().strip()
        self.host, self.path = urlsplit(self.url).netloc, urlsplit(self.url).path.rpartition("/")[0]
        return self.url

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        assert self.end() == 0, self.output
        return self.output
