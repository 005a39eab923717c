"""The home screen of a guest of `serve`. Its choices are carried out on that server, with no file."""

from dataclasses import replace
from functools import partial

from numerica_client.aids.solo import solo_settings
from numerica_client.challenges.reading import read_daily
from numerica_client.clubs.mine import OneServer
from numerica_client.door.worker.places import Places
from numerica_client.front_end import QuitChoice
from numerica_client.history.past import PlayAgain, Unfinished
from numerica_client.history.server_library import ServerLibrary
from numerica_client.home import Arguments, Home
from numerica_client.practice.practice import Practice
from numerica_client.tui import run_history, run_home, run_lesson, run_puzzles
from numerica_client.tui.challenge.screen import ChallengeScreen
from numerica_client.tui.mine import ChallengesScreen, ClubsScreen
from numerica_client.tui.reports.app import FirstPage, ReportApp
from numerica_protocol.errors import NumericaError
from numerica_protocol.lessons.lesson_file import lesson_of
from numerica_protocol.wire.api import OpenSeats
from numerica_protocol.wire.settings import Settings


class GuestHome:
    def __init__(self, places: Places) -> None:
        self._places, self._site, self._home = places, places.site, Home()
        places.computer = replace(places.computer, has_history=True)
        self._has_told_of_ticket = False

    async def stay(self) -> None:
        home = self._home
        while True:
            home.name = await self._places.seating.known_name()
            home.unfinished = await self._unfinished() if home.name else []
            if (arguments := await run_home(home)) is None:
                return
            home.last, home.note = arguments, ""
            try:
                while arguments:
                    arguments = await self._carry_out(arguments)
            except NumericaError as error:
                if error.__cause__:  # A screen has crashed, which ends the session and is logged.
                    raise
                home.note = str(error)

    async def _carry_out(self, arguments: Arguments) -> Arguments | None:
        """Returns what that leads on to, if anything."""
        places, site = self._places, self._site
        match arguments:
            case "host", _, game:
                await places.open_room(Settings(game=game), is_solo=False)
            case "solo", _, game:
                return self._after_game(await places.open_room(solo_settings(game), is_solo=True))
            case "join", *code:
                return self._after_game(await places.go_to(code[0] if code else None))
            case "learn", _, game:
                return ("solo", "--game", game) if await run_lesson(lesson_of(game)) else None
            case "daily", _, game:
                await self._browse(partial(ChallengeScreen, site, (await read_daily(site, game)).code))
            case ("history",):
                return await self._show_history()
            case ("puzzles",):
                await run_puzzles(Practice.of_all(places.computer.puzzles))
            case ("challenge",):
                await self._show_list(ChallengesScreen)
            case ("club",):
                await self._show_list(ClubsScreen)
        return None

    def _after_game(self, quit_choice: QuitChoice) -> Arguments | None:
        return {"history": ("history",), "daily": ("daily", "--game", self._places.last_game)}.get(quit_choice)

    async def _show_list(self, screen: type[ChallengesScreen | ClubsScreen]) -> None:
        if not self._has_told_of_ticket:
            self._has_told_of_ticket = True
            self._places.tell_of_ticket()
        await self._browse(partial(screen, OneServer(self._site, self._home.name), may_use_files=False))

    async def _browse(self, first: FirstPage) -> None:
        while chosen := await ReportApp(first).run_to_end():
            await self._places.go_to(chosen.code, begin=True)

    async def _show_history(self) -> Arguments | None:
        library = await ServerLibrary.read(
            self._site, self._home.name, await self._unfinished(), self._places.computer.puzzles
        )
        sequel = await run_history(library, None)
        if isinstance(sequel, PlayAgain):
            return self._after_game(await self._places.open_room(solo_settings(*sequel), is_solo=True))
        return sequel.arguments if sequel else None

    async def _unfinished(self) -> list[Unfinished]:
        seats = (await self._site.api.get(OpenSeats, "me/seats")).seats
        return [
            Unfinished(seat.title if seat.challenge else f"{seat.title} in room {seat.room}", ("join", seat.room))
            for seat in seats
            if seat.role == "player"
        ]
