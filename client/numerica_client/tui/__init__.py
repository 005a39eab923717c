"""The full-screen app."""

from numerica_client.connection.connection import Connection
from numerica_client.front_end import QuitChoice, RoomInfo
from numerica_client.history.past import Library, OpenMatch, PlayAgain, Unfinished
from numerica_client.home import Arguments, Home
from numerica_client.practice.practice import Practice
from numerica_client.tui.app import RoomApp
from numerica_client.tui.history.app import HistoryApp
from numerica_client.tui.home import HomeApp
from numerica_client.tui.learn.app import LessonApp
from numerica_client.tui.practice.app import PuzzlesApp
from numerica_client.tui.replay.app import ReplayApp
from numerica_protocol.files.record import Record
from numerica_protocol.wire.games import Lesson

__all__ = ["run_app", "run_history", "run_home", "run_lesson", "run_puzzles", "run_replay"]


async def run_app(connection: Connection, room_info: RoomInfo) -> QuitChoice:
    return await RoomApp(connection, room_info).run_to_end() or "keep_seat"


async def run_home(home: Home) -> Arguments | None:
    return await HomeApp(home).run_to_end()


async def run_lesson(lesson: Lesson) -> bool:
    """Whether its learner wants to play a real round."""
    return bool(await LessonApp(lesson).run_to_end())


async def run_puzzles(practice: Practice) -> None:
    await PuzzlesApp(practice).run_to_end()


async def run_replay(record: Record, number: int = 1) -> None:
    await ReplayApp(record, number=number).run_to_end()


async def run_history(library: Library, opened: OpenMatch | None) -> Unfinished | PlayAgain | None:
    return await HistoryApp(library, opened).run_to_end()
