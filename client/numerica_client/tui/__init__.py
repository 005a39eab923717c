"""The full-screen app."""

from numerica_client.connection.connection import Connection
from numerica_client.front_end import QuitChoice, RoomInfo
from numerica_client.tui.app import RoomApp
from numerica_client.tui.replay.app import ReplayApp
from numerica_protocol.files.record import Record

__all__ = ["run_app", "run_replay"]


async def run_app(connection: Connection, room_info: RoomInfo) -> QuitChoice:
    return await RoomApp(connection, room_info).run_to_end() or "keep_seat"


async def run_replay(record: Record) -> None:
    await ReplayApp(record).run_to_end()
