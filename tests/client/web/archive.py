"""Tabs of people who have matches in the archive."""

import json

PLAYERS = """Object.keys(localStorage).filter((name) => name.includes(":player:"))
    .map((name) => JSON.parse(localStorage[name]))"""


async def tab_of(party, wire, path, device="phone", name="Ada"):
    """A browser that has this seat's key, in the stored format 1."""
    tab = await party.tab("healthz", device)
    front = tab.page.url.removesuffix("healthz")
    saved = {"format": 1, "server": front, "key": wire.key, "name": name, "at": 1}
    await tab.page.evaluate(
        "(given) => localStorage.setItem(...given)", [f"numerica:player:{wire.key}", json.dumps(saved)]
    )
    await tab.page.goto(front + path)
    return tab


async def keys_in(tab):
    return {player["name"]: player["key"] for player in await tab.page.evaluate(PLAYERS)}


async def follow(tab, name):
    await tab.page.get_by_role("link", name=name).last.click()


async def saved_by(tab, button):
    """The name and the bytes of the file that a button downloads."""
    async with tab.page.expect_download() as started:
        await tab.press(button)
    file = await started.value
    return file.suggested_filename, (await file.path()).read_bytes()
