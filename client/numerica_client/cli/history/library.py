"""A player's history, open for a front end to read. Reviews and pars are worked out here, so they need no server."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

from numerica_client.challenges.reading import make_from_round
from numerica_client.cli.history import statistics
from numerica_client.cli.history.gathering import Gathered
from numerica_client.cli.history.home_matches import HomeMatches
from numerica_client.cli.history.servers import reach, read_server
from numerica_client.cli.home_archive import home_key, home_site, reading_config
from numerica_client.cli.identity import player_name
from numerica_client.connection.dial import Unreachable
from numerica_client.connection.http_api import Api
from numerica_client.connection.invite import Invite
from numerica_client.connection.site import Site
from numerica_client.history.keys import recognise
from numerica_client.history.past import History, OpenMatch, PastMatch, Unfinished
from numerica_client.history.server_library import fetch_match
from numerica_client.practice.book import PuzzleBook
from numerica_client.saved.matches import Copies
from numerica_client.saved.players import Players, PlayersFile
from numerica_client.saved.puzzles import KeptPuzzle, PuzzlesFile
from numerica_client.saved.stats import MyRound, StatsTrouble, read_rounds
from numerica_protocol.deals import set_fault
from numerica_protocol.errors import NumericaError
from numerica_protocol.files.verify import replay
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import listed, name_key
from numerica_protocol.wire import api
from numerica_protocol.wire.messages import Reviewed
from numerica_server.archive.upkeep import archive_older_rooms
from numerica_server.archive.writing import deal_key
from numerica_server.server import Server
from numerica_server.store.base import StoreError
from numerica_server.store.sql import among

PAR_SECONDS = 0.5
MOST_NAMED = 4


@asynccontextmanager
async def open_library(folder: Path, given_name: str | None) -> AsyncIterator["PlayersLibrary"]:
    players = PlayersFile(folder).read()
    async with AsyncExitStack() as stack:
        notes = []
        try:
            home = await stack.enter_async_context(Server(reading_config()))
        except StoreError as trouble:
            notes.append(str(trouble))
            home = await stack.enter_async_context(Server(replace(reading_config(), store="memory:")))
        yield PlayersLibrary(folder, players, player_name(players, given_name), home, notes)


class PlayersLibrary:
    history: History
    """Set by `read`."""

    def __init__(self, folder: Path, players: Players, name: str, home: Server, notes: list[str]) -> None:
        self.name, self._players, self._keys = name, players, players.keys_of(name)
        self._folder, self._home = folder, home
        self.puzzles = PuzzleBook.of(folder, self._keys)
        self._found = Gathered(folder, ("--name", name) if name and len(players.players) > 1 else (), notes=notes)
        self._home_matches = HomeMatches(home.archive, None)
        self._lacking_par: dict[str, list[api.ChartPoint | api.ResultRound]] = {}

    async def games_to_go_on_with(self, seconds: float) -> list[Unfinished]:
        """Without the rest of the history, and of only those servers that answer within that time."""
        await self._found.find_own_games(self._home, self._keys)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._found.ask_servers(self._keys, seats_only=True), seconds)
        return self._found.unfinished

    async def read(self, only: Invite | None = None) -> None:
        """From everywhere, or from that one server."""
        found, headings, noted = self._found, list[api.Heading](), list[MyRound]()
        if only:
            await self._read_server(only)
        else:
            await found.ask_servers(self._keys)
            for key in self._keys:
                found.read_copies(key, key.server)
            headings, noted = await self._read_home(), self._noted_rounds()
        mine = sorted(found.matches.values(), key=lambda match: match[0].mine.ended, reverse=True)
        copies = [copy for copy, _ in mine]
        rounds = statistics.all_rounds(copies, noted)
        stats = statistics.work_out(copies, rounds)
        charted = {(point.result, point.round) for game in stats.games for point in game.chart}
        await self._want_pars(
            [
                (each.rules, each.order, each.point)
                for each in reversed(rounds)
                if each.order and (each.point.result, each.point.round) in charted
            ]
        )
        if absent := list(dict.fromkeys(found.unreached)):
            found.notes.append(f"Not reached, so only the copies kept here are shown: {_some_of(absent)}.")
        self.history = History(
            self.name,
            found.unfinished,
            [PastMatch(copy.mine, server) for copy, server in mine],
            [PastMatch(heading, None) for heading in headings if heading.id not in found.matches],
            stats,
            found.notes,
        )

    async def open(self, match: PastMatch) -> OpenMatch:
        result, opened = match.heading.id, None
        kept = self._found.matches.get(result)
        try:
            if match.server is None:
                opened = await self._home_matches.open(result)
            elif server := self._found.reached.get(match.server):
                opened = await fetch_match(server, result)
        except NumericaError:
            if kept is None:
                raise
        if opened is None:
            assert kept
            opened = OpenMatch(kept[0].result, kept[0].record, None, is_copy=True)
        return await self._with_pars(opened)

    async def open_link(self, server: Invite, result: str) -> OpenMatch:
        """Any match that somebody has the link to, or else my copy of it."""
        try:
            key, _ = await recognise(server, self._keys)
            return await self._with_pars(await fetch_match(Api(server, key.secret if key else None), result))
        except NumericaError:
            await self.read()
            for match in (*self.history.matches, *self.history.others):
                if match.heading.id == result:
                    return await self.open(match)
            raise

    async def review(self, match: OpenMatch, number: int, tell: Callable[[str], object] = str) -> Reviewed:
        board, played = match.to_review(number), match.boards(number).rounds[number - 1]
        rules = match.result.rules.rule_set
        steps = [turn.steps for turn in replay(rules, played, board)]
        found = await self._home.archive.strategy.review(rules, played.order, steps)
        return Reviewed.of(found, match.result.match, number, steps)

    def keep_puzzles(self, match: OpenMatch, review: Reviewed) -> list[KeptPuzzle]:
        """With the key that the match was played with, so that they are forgotten together."""
        copied = (key for key in self._keys if match.result.id in Copies(self._folder, key.device).ids())
        key = next(copied, None) or next((key for key in self._keys if key.server is None), None)
        file = PuzzlesFile(self._folder, key.device) if key else None
        return self.puzzles.keep(match.result.rules.rule_set, review, file)

    async def challenge(self, match: OpenMatch, number: int, closes: str) -> list[str]:
        match.deal(number)
        if match.is_copy or match.my_board(number) is None:
            why = "its server cannot be reached" if match.is_copy else "you had no board in it"
            raise NumericaError(f"That round cannot become a challenge, since {why}.")
        if match.link:
            server = read_server(match.link)
            site = Site((await reach(server, self._keys))[1], server)
        else:
            site = await home_site(self._home, await home_key(self._home, self._keys))
        return await make_from_round(site, match.result.id, number, closes)

    async def fill_in_pars(self) -> bool:
        is_busy = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self._home.archive.pars.settled(), PAR_SECONDS)
            is_busy = False
        await self._look_up_pars()
        return is_busy

    async def _read_server(self, server: Invite) -> None:
        keys = [key for key in self._keys if key.server == server.server_url]
        try:
            key, reached = await reach(server, self._keys)
            keys = [key]
            PlayersFile(self._folder).keep(self.name, key)  # Its address may be new.
            await self._found.ask(key, reached)
        except Unreachable:
            if not keys:
                raise
            self._found.unreached.append(server.address)
        for key in keys:
            self._found.read_copies(key, server.server_url)

    async def _read_home(self) -> list[api.Heading]:
        archive = self._home.archive
        await archive_older_rooms(archive.store)
        key = await home_key(self._home, self._keys)
        for joined in self._keys:
            # Its room has closed, but nothing is missing.
            if key and joined.device == key.device and joined.address:
                self._found.unreached = [each for each in self._found.unreached if each != joined.address.address]
        device = await archive.players.find(key.secret) if key else None
        self._home_matches = HomeMatches(archive, device.player if device else None)
        async for copy in self._home_matches.mine():
            self._found.matches[copy.mine.id] = copy, None
        await self._found.find_own_games(self._home, self._keys)
        return await self._home_matches.headings()

    def _noted_rounds(self) -> list[MyRound]:
        try:
            noted = read_rounds(self._folder)
        except StatsTrouble as trouble:
            self._found.notes.append(str(trouble))
            return []
        mine = [played for played in noted if statistics.is_of(played, self.name)]
        used = [played.name for played in noted] + [player.name for player in self._players.players]
        names = {name_key(name): name for name in used if name and name_key(name) != name_key(self.name)}
        if names and not (mine or self._keys):
            self._found.notes.append(f"Others have played here: {_some_of(list(names.values()))}. --name picks one.")
        return mine

    async def _with_pars(self, match: OpenMatch) -> OpenMatch:
        await self._want_pars([(match.result.rules.rule_set, deal.order, deal) for deal in match.result.deals])
        return match

    async def _want_pars(self, rounds: list[tuple[RuleSet, list[int], api.ChartPoint | api.ResultRound]]) -> None:
        lacking = [(deal_key(rules.game, order), rules, order, shown) for rules, order, shown in rounds]
        for deal, _, _, shown in lacking:
            if shown.par is None:
                self._lacking_par.setdefault(deal, []).append(shown)
        await self._look_up_pars()
        for deal, rules, order, shown in lacking:
            if shown.par is None and not set_fault(rules, order):
                self._home.archive.pars.want(deal, rules, order)

    async def _look_up_pars(self) -> None:
        deals, values = among("deal", self._lacking_par)
        for deal, par in await self._home.archive.store.select(
            f"SELECT deal, score FROM @pars WHERE deal IN {deals}", values
        ):
            for shown in self._lacking_par.pop(deal, ()):
                shown.par = par


def _some_of(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return listed(names[:MOST_NAMED] + [f"{more} more"] * (more > 0))
