"""What every typed command works with."""

from collections.abc import Awaitable, Callable
from math import inf
from typing import TypeVar

from numerica_client.aids.countdown import LoopClock
from numerica_client.aids.desk import Desk
from numerica_client.aids.solo import SoloGames
from numerica_client.connection.connection import Connection, Update
from numerica_client.connection.link import LinkState
from numerica_client.front_end import QuitChoice, RoomInfo
from numerica_client.plain.console import LineConsole
from numerica_client.plain.questions import Question
from numerica_client.table.offers import question
from numerica_protocol.actions.table import ACTIONS
from numerica_protocol.board import Board
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import in_line
from numerica_protocol.wire.commands import Offered, SeatCommand
from numerica_protocol.wire.messages import Error, Found, InLine, Message
from numerica_protocol.wire.rows import Named

Answer = TypeVar("Answer", bound=Message)


class BadLine(NumericaError):
    """A typed line that cannot be carried out."""


class Context:
    def __init__(self, connection: Connection, room_info: RoomInfo, console: LineConsole) -> None:
        self.connection = connection
        self.table = connection.table
        self.ask = connection.ask
        self.room_info = room_info
        self.console = console
        self.quit_choice: QuitChoice | None = None
        """Set by a command that quits."""
        self.waited_for: tuple[int, int] | None = None
        """The match and round of the last `wait`."""
        self.question: Question | None = None
        self.overtaken_at = -inf
        """When a call last replaced a counter that was in my hand, on the loop's clock."""
        self.found: Found | None = None
        """The last search, which has the offers for the seats that a hall does not list."""
        self.desk = Desk(connection, room_info.computer, LoopClock(), self._ring, self.say)
        self.solo_games = SoloGames(connection)
        self.announce_afresh: Callable[[], None] = lambda: None
        """Says where things stand, after steps that were not announced."""
        self._lines_said = 0

    def _ring(self) -> None:
        if self.console.interactive:
            self.console.ring()

    def say(self, *lines: str) -> None:
        self._lines_said += len(lines)
        self.console.say(*lines)

    def say_to_person(self, *lines: str) -> None:
        """Lines that a script does not expect."""
        if lines and self.console.interactive:
            self.say(*lines)

    @property
    def is_solo(self) -> bool:
        return self.room_info.invite is None

    @property
    def is_linked(self) -> bool:
        return self.connection.link.status.state == "up"

    @property
    def board(self) -> Board:
        """Raises a BadLine that says why, if I have none."""
        table = self.table
        if table.board:
            return table.board
        if table.me.role != "player":
            raise BadLine(f"A {table.me.role} has no board. Type look to hear the players'.")
        if table.phase == "playing":
            raise BadLine("You play from the next round.")
        raise BadLine(
            "No round is being played."
            + " Type start to begin one." * bool(table.offer("start", "next_round", "rematch"))
        )

    async def wait_if_piped(self, condition: Callable[[], object]) -> None:
        """A person sees when it is time. A pipe cannot, so its lines are held back."""
        if not self.console.interactive:
            await self.connection.until(lambda _: condition())

    async def request(self, command: SeatCommand | Offered, seat: Named | None = None, preface: str = "") -> None:
        """Send a command, after its offer's question. One that is not offered is sent too, for the room's reason."""

        async def send() -> None:
            said = self._lines_said
            await self.ask(command)
            if said == self._lines_said:  # A hall says nothing of most changes.
                self.say("Done.")

        asked = self.question_for(command, seat, preface)
        await (self.confirm(asked, send) if asked else send())

    def question_for(self, command: SeatCommand | Offered, seat: Named | None = None, preface: str = "") -> str | None:
        table, fields = self.table, command.model_dump()
        for offer in table.offers_about(seat.seat if seat else None, self.found):
            if offer.command.items() <= fields.items():
                return question(offer, seat.name if seat else "", fields) or preface
        if seat and table.is_hall:
            # A hall makes offers only about the seats that it has listed or found, and may well accept this.
            final = next((each for each in ACTIONS if each.confirm and each.sent.items() <= fields.items()), None)
            return preface or (f"{seat.name}: {final.label.lower()}?" if final else None)
        return None

    async def confirm(self, text: str, action: Callable[[], Awaitable[None]]) -> None:
        """Do something that cannot be undone: at once for a script, and after a yes for a person."""
        if not self.console.interactive:
            await action()
            return
        asked_in = self._moment
        self.put(
            Question(
                f"{text} Type y or n.",
                {"y": action, "yes": action},
                lambda: self._moment == asked_in,
                "The game has moved on since you were asked, so nothing was done.",
            )
        )

    async def change_game(self, how: Callable[[], Awaitable[None]]) -> None:
        await self.solo_games.change(how)
        self.announce_afresh()

    def put(self, asked: Question) -> None:
        self.question = asked
        self.say(asked.text)

    @property
    def _moment(self) -> tuple[object, ...]:
        room = self.table.room
        return room.match, room.round, self.table.is_tallied, self.table.me.seat

    async def answer(
        self, command: SeatCommand, kind: type[Answer], moot: Callable[[], bool] = lambda: False
    ) -> Answer | None:
        """Ask, and wait for a message that may come after the pong. None if it will not come after all."""
        heard: list[Update] = []

        said = inf

        def hear(update: Update) -> None:
            nonlocal said
            # Each place is a line that stays, and may be read aloud, so it is said only when it has halved.
            if isinstance(update, InLine) and update.about == command.type and update.place <= said / 2:
                said = update.place
                self.say(in_line(update.place))
            if isinstance(update, (kind, LinkState)) or (isinstance(update, Error) and update.about == command.type):
                heard.append(update)

        stop = self.connection.listen(hear)
        try:
            await self.ask(command)
            await self.connection.until(lambda _: heard or moot())
        finally:
            stop()
        if heard and isinstance(heard[0], LinkState) and heard[0].state == "down":
            self.say_to_person("No answer came. Ask again once you are connected.")
        return heard[0] if heard and isinstance(heard[0], kind) else None
