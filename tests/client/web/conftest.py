import shutil
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from numerica_client.connection import create_room, join_room
from numerica_server.config import Config
from numerica_server.server import Server
from tests.client.web.pages import HOME_NETWORK, PATIENCE_MS, PHONE, WEB_FILES, Tab, in_time

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # Each window would otherwise start processes for an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "SpareRendererForSitePerProcess,PreloadTopChromeWebUI",
    "--disable-software-rasterizer",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND",
]
STOPWATCH = Path(__file__).with_name("stopwatch.js")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("no Chromium on PATH: install it, for example with `apt install chromium`")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        await browser.close()


class Party:
    """A server, the browsers that visit it, and players with no browser."""

    def __init__(self, browser, stack):
        self.faults = []
        self._browser, self._stack = browser, stack

    async def serve(self, **config):
        self.server = await self._stack.enter_async_context(
            Server(Config(store="memory:", web_files=WEB_FILES, **config))
        )
        self.url = f"http://127.0.0.1:{await self.server.listen('127.0.0.1', 0)}"

    async def host(self, name="Ada", **settings):
        host = self._kept(await create_room(self.url, name, **{"beat": 0, **settings}))
        self.code = host.table.code
        return host

    async def guest(self, name, **role):
        return self._kept(await join_room(f"{self.url}/{self.code}", name, **role))

    def _kept(self, connection):
        """Closed with the party. Its waits fail rather than hang."""
        self._stack.push_async_callback(connection.close)
        until = connection.until
        connection.until = lambda condition: in_time(until(condition))
        return connection

    async def device(self, size=PHONE, **options):
        context = await self._browser.new_context(**{"reduced_motion": "reduce", **size, **options})
        self._stack.push_async_callback(context.close)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        context.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        await context.add_init_script(path=STOPWATCH)
        return context

    async def tab(self, path=None, device=None):
        page = await (device or await self.device()).new_page()
        await page.goto(f"{self.url.replace('127.0.0.1', HOME_NETWORK)}/{self.code if path is None else path}")
        return Tab(page)

    async def seated(self, connection, device=None):
        """Moves a seat into a browser, as `host --web` does."""
        key = self.server.single_use_key(self.code, connection.link.token)
        await connection.close()
        tab = await self.tab(f"{self.code}#key={key}", device)
        await tab.sees(connection.table.me.name, "header")
        return tab


@asynccontextmanager
async def gathered(chromium):
    async with AsyncExitStack() as stack:
        party = Party(chromium, stack)
        await party.serve()
        yield party
    assert party.faults == []


@pytest_asyncio.fixture(loop_scope="session")
async def party(chromium):
    async with gathered(chromium) as party:
        yield party


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def home_page(chromium):
    async with gathered(chromium) as party:
        yield (await party.tab("")).page
