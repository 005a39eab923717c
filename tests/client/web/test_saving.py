import asyncio
import json

import pytest

from numerica_server.net import api
from tests.client.web.pages import in_browser
from tests.support.lines import play_a_round

pytestmark = [in_browser, pytest.mark.slow]


async def tallied(party):
    host = await party.host("Zoë")
    await play_a_round(host)
    return await party.seated(host)


async def name_in(download):
    return json.loads((await (await download.value).path()).read_bytes())["players"][0]["name"]


class HalfWay:
    """The server sends a file's first 500 bytes, and then waits."""

    def __init__(self, monkeypatch):
        self.go_on, self.requests = asyncio.Event(), []
        write = api.web.StreamResponse.write

        async def write_and_wait(response, data):
            await write(response, data)
            if response._req not in self.requests:
                self.requests.append(response._req)
                await self.go_on.wait()

        monkeypatch.setattr(api, "PIECE", 500)
        monkeypatch.setattr(api.web.StreamResponse, "write", write_and_wait)


async def test_a_slow_file_shows_its_progress_and_a_second_tap_fetches_nothing(party, monkeypatch):
    tab, server = await tallied(party), HalfWay(monkeypatch)
    async with tab.page.expect_download() as download:
        await tab.press("Save the record")
        await tab.page.get_by_text("% of 1.").first.wait_for()
        await tab.press("Save the record")
        await tab.press("Review my round")
        await tab.sees("Close")
        server.go_on.set()
    assert (await name_in(download), len(server.requests)) == ("Zoë", 1)


async def test_a_file_that_breaks_off_is_said_to(party, monkeypatch):
    tab, server = await tallied(party), HalfWay(monkeypatch)
    await tab.press("Save the record")
    await tab.page.get_by_text("% of 1.").first.wait_for()
    server.requests[0].transport.abort()
    await tab.sees("The link broke before the whole file had come. Try again.")


async def test_a_file_comes_on_the_socket_if_its_ticket_is_refused(party, monkeypatch):
    monkeypatch.setattr("numerica_server.room.export.TICKET_SECONDS", -10)
    tab = await tallied(party)
    async with tab.page.expect_download() as download:
        await tab.press("Save the record")
    assert await name_in(download) == "Zoë"
