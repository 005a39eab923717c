import pytest

from numerica_client.connection.connection import create_room
from numerica_client.saved.exports import save_export
from numerica_protocol.errors import NumericaError
from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify
from tests.support.lines import play_a_round


async def test_a_match_is_saved_and_nothing_is_overwritten(server_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with await create_room(server_url, "Zoë", beat=0, daily=True) as zoe:
        with pytest.raises(NumericaError, match="nothing to save"):
            await save_export(zoe, "record")
        await play_a_round(zoe)
        first = await save_export(zoe, "record")
        first.write_bytes(b"my notes")
        second, sheet = await save_export(zoe, "record"), await save_export(zoe, "csv")
    assert (first.read_bytes(), second) == (b"my notes", tmp_path / f"{first.stem}-2.json")
    verify(read_record(second.read_bytes()))
    assert '"Player id"\r\n1,"Zoë"'.encode() in sheet.read_bytes()


async def test_a_folder_that_takes_no_file_is_reported(server_url, tmp_path, monkeypatch):
    async with await create_room(server_url, "Ada", beat=0) as ada:
        await play_a_round(ada)
        monkeypatch.setattr("pathlib.Path.cwd", lambda: tmp_path / "gone")
        with pytest.raises(NumericaError, match=r"Cannot save numerica-.*\.csv in the current folder: No such"):
            await save_export(ada, "csv")
