"""What `numerica history` shows for its flags, and the game that it may lead to."""

import asyncio
import json
import re
import shlex
from contextlib import suppress
from dataclasses import dataclass

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.history.library import PlayersLibrary, open_library
from numerica_client.cli.history.servers import read_server
from numerica_client.cli.process import Run
from numerica_client.cli.terminal import can_ask
from numerica_client.connection.invite import Invite
from numerica_client.history.past import History, OpenMatch, PastMatch, PlayAgain, Unfinished
from numerica_client.plain.console import Console
from numerica_client.plain.replay import print_replay, step_through
from numerica_client.plain.text.history import history_lines, match_lines
from numerica_client.plain.text.scores import kept_lines, review_lines
from numerica_protocol.files.verify import verify
from numerica_protocol.text import printable

PAR_PATIENCE = 10.0
"""Pars that take longer are left for the next run, which goes on where this one stopped."""
_OF_MINE = {"role", "rank", "total"}
_OF_ANY = {"id", "game", "ended", "final", "players"}


@dataclass
class Showing:
    name: str | None
    server: Invite | None
    match: str | None
    review: int | None = None
    replay: int | None = None
    again: int | None = None
    as_json: bool = False
    challenge: int | None = None
    sequel: Unfinished | PlayAgain | None = None
    """The game to play once the history is closed."""

    async def show(self, run: Run) -> None:
        async with open_library(run.folder, self.name) as library:
            opened = await self._read(library)
            if opened and self.again is not None:
                self.sequel = PlayAgain(opened.result.game, opened.deal(self.again).order)
            elif opened and self.challenge is not None:
                Console().say(*await library.challenge(opened, self.challenge, ""))
            elif opened and self.review is not None:
                await _print_review(library, opened, self.review)
            elif opened and self.replay is not None:
                await _replay(opened, self.replay, in_lines=run.in_lines)
            elif run.in_lines or self.as_json:
                await self._print(library, opened)
            else:
                from numerica_client.tui import run_history

                self.sequel = await run_history(library, opened)

    async def _read(self, library: PlayersLibrary) -> OpenMatch | None:
        if link := re.search(r"#results/([0-9a-f]{32})", (self.match or "").lower()):
            return await library.open_link(read_server(self.match or ""), link[1])
        await library.read(self.server)
        return None if self.match is None else await library.open(_match_called(library.history, self.match))

    async def _print(self, library: PlayersLibrary, opened: OpenMatch | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(PAR_PATIENCE):
                while (not opened or any(deal.par is None for deal in opened.result.deals)) and (
                    await library.fill_in_pars()
                ):
                    pass
        if self.as_json:
            Console().say(json.dumps(opened.result.model_dump(mode="json") if opened else _as_json(library.history)))
        else:
            Console().say(*(match_lines(opened) if opened else history_lines(library.history)))


def _match_called(history: History, typed: str) -> PastMatch:
    start = typed.strip().rstrip(":.").lower()
    found = [match for match in (*history.matches, *history.others) if start and match.heading.id.startswith(start)]
    if len(found) != 1:
        how_many = "More than one match" if found else "No match"
        raise Failure(
            f'{how_many} has an id that begins "{printable(typed)[:40]}". `numerica history --plain` lists them.',
            Exit.USAGE,
        )
    return found[0]


async def _print_review(library: PlayersLibrary, match: OpenMatch, number: int) -> None:
    review = await library.review(match, number)
    kept = kept_lines(library.puzzles, library.keep_puzzles(match, review), "To practise: numerica puzzles")
    Console().say(*review_lines(match.result.rules.rule_set, review), *kept)


async def _replay(match: OpenMatch, number: int, *, in_lines: bool) -> None:
    record = match.boards(number)
    if not in_lines:
        from numerica_client.tui import run_replay

        await run_replay(record, number)
        return
    verify(record)
    if can_ask():
        await step_through(record, Console(), number)
    else:
        print_replay(record, Console(), number)


def _as_json(history: History) -> dict[str, object]:
    def described(match: PastMatch) -> dict[str, object]:
        fields = match.heading.model_dump(mode="json", include=_OF_ANY | _OF_MINE)
        return fields | {"server": match.server}

    # A round from the statistics file belongs to no match.
    unpromised = {"games": {"__all__": {"chart": {"__all__": {"result", "round"}}}}}
    return {
        "name": history.name,
        "unfinished": [{"command": shlex.join(["numerica", *game.arguments])} for game in history.unfinished],
        "matches": [described(match) for match in history.matches],
        "others": [described(match) for match in history.others],
        "stats": history.stats.model_dump(mode="json", exclude=unpromised),
        "notes": history.notes,
    }
