"""Reading the home archive, whose store this process has, whether or not a room is open."""

from collections.abc import AsyncIterator

from numerica_client.history.copying import PAGE, seats_to_show
from numerica_client.history.past import OpenMatch
from numerica_client.saved.matches import MatchCopy
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire import api
from numerica_server.archive import history
from numerica_server.archive.archive import Archive
from numerica_server.archive.par import Pars
from numerica_server.archive.results import Results


class _NotAskedFor(Pars):
    def want(self, deal: str, rules: RuleSet, order: list[int]) -> None:
        """Reading every match must not queue every deal. The library asks for the pars that are shown."""


class HomeMatches:
    def __init__(self, archive: Archive, player: str | None) -> None:
        self._store, self._player = archive.store, player
        self._results = Results(archive.store, _NotAskedFor(archive.store, archive.strategy.expert_score))

    async def mine(self) -> AsyncIterator[MatchCopy]:
        after = None
        while self._player:
            page = await history.my_results(self._store, self._player, after, PAGE)
            for mine in page.results:
                seen = await self._results.see(mine.id, self._player)
                seats = [row.seat for row in seen.rows if row.player == self._player]
                record = await self._results.record(seen, seats) if seats else None
                yield MatchCopy(
                    mine=mine, result=await self._results.table(seen, self._player, "", 0, None), record=record
                )
            if (after := page.next) is None:
                return

    async def headings(self) -> list[api.Heading]:
        headings, after = await history.all_results(self._store, None, PAGE)
        while after:
            more, after = await history.all_results(self._store, after, PAGE)
            headings += more
        return headings

    async def open(self, result: str) -> OpenMatch:
        seen = await self._results.see(result, self._player, as_owner=True)
        table = await self._results.table(seen, self._player, "", 0, None)
        return OpenMatch(table, await self._results.record(seen, seats_to_show(table)), None)
