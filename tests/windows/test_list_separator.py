import csv
import ctypes
import winreg
from ctypes.wintypes import HKEY

import pytest

from numerica_client.connection.connection import create_room
from numerica_client.saved.exports import save_export
from tests.support.lines import play_a_round

SCRATCH, REGIONAL = r"Software\NumericaTest", r"Control Panel\International"


@pytest.fixture
def regional_settings():
    """A key that stands for the user's in this process, so that their own settings are left alone."""
    override, user = ctypes.windll.advapi32.RegOverridePredefKey, HKEY(winreg.HKEY_CURRENT_USER)
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, SCRATCH) as scratch, winreg.CreateKey(scratch, REGIONAL) as key:
        assert override(user, HKEY(scratch.handle)) == 0
        yield key
        override(user, None)
    for path in rf"{SCRATCH}\{REGIONAL}", rf"{SCRATCH}\Control Panel", SCRATCH:
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, path)


@pytest.mark.parametrize("separator", [";", ","])
async def test_the_csv_has_the_list_separator_of_the_regional_settings(
    server_url, regional_settings, separator, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    winreg.SetValueEx(regional_settings, "sList", 0, winreg.REG_SZ, separator)
    async with await create_room(server_url, "Zoë", beat=0) as zoe:
        await play_a_round(zoe)
        saved = await save_export(zoe, "csv")
    rows = csv.reader(saved.read_text("utf-8-sig").splitlines(), delimiter=separator)
    assert [row[:2] for row in rows] == [["Rank", "Name"], ["1", "Zoë"]]
