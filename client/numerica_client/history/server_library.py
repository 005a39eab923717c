"""A player's history on one server, for a front end that has no files of its own."""

import asyncio
from collections.abc import Callable
from typing import Self

from numerica_client.challenges.reading import make_from_round
from numerica_client.connection.dial import Refused
from numerica_client.connection.http_api import Api
from numerica_client.connection.site import Site
from numerica_client.history.copying import seats_to_show
from numerica_client.history.past import History, OpenMatch, PastMatch, Unfinished
from numerica_client.history.words import result_link
from numerica_client.practice.book import PuzzleBook
from numerica_client.saved.puzzles import KeptPuzzle
from numerica_protocol.files.record import Record
from numerica_protocol.wire import api
from numerica_protocol.wire.messages import Reviewed

LATEST_MATCHES = 100
REVIEW_WAIT_SECONDS = 2
PAR_SECONDS, PAR_TRIES = 2.0, 5


class ServerLibrary:
    def __init__(self, site: Site, history: History, puzzles: PuzzleBook) -> None:
        self._site, self.history, self.puzzles = site, history, puzzles
        self._opened: OpenMatch | None = None
        self._par_tries = 0

    @classmethod
    async def read(cls, site: Site, name: str, unfinished: list[Unfinished], puzzles: PuzzleBook) -> Self:
        mine = await site.api.get(api.MyResults, "me/results", limit=LATEST_MATCHES)
        matches = [PastMatch(each, site.public.server_url) for each in mine.results]
        notes = [f"These are your latest {LATEST_MATCHES} matches."] * (mine.next is not None)
        return cls(
            site, History(name, unfinished, matches, [], await site.api.get(api.Stats, "me/stats"), notes), puzzles
        )

    async def open(self, match: PastMatch) -> OpenMatch:
        fetched = await fetch_match(self._site.api, match.heading.id)
        self._opened = OpenMatch(fetched.result, fetched.record, result_link(self._site.public, match.heading.id))
        self._par_tries = 0
        return self._opened

    async def review(self, match: OpenMatch, number: int, tell: Callable[[str], object] = str) -> Reviewed:
        match.to_review(number)
        path = f"results/{match.result.id}/rounds/{number}/review"
        while True:
            try:
                return await self._site.api.get(Reviewed, path, wait=REVIEW_WAIT_SECONDS)
            except Refused as refusal:
                if refusal.code != "in_line":
                    raise
                tell(str(refusal))

    def keep_puzzles(self, match: OpenMatch, review: Reviewed) -> list[KeptPuzzle]:
        return self.puzzles.keep(match.result.rules.rule_set, review)

    async def challenge(self, match: OpenMatch, number: int, closes: str) -> list[str]:
        return await make_from_round(self._site, match.result.id, number, closes)

    async def fill_in_pars(self) -> bool:
        """Of the match that is open. Those of the chart are there at the next visit."""
        if self._opened is None or all(deal.par is not None for deal in self._opened.result.deals):
            return False
        shown = self._opened.result
        await asyncio.sleep(PAR_SECONDS)
        shown.deals = (await self._site.api.get(api.Result, f"results/{shown.id}", limit=0)).deals[: len(shown.deals)]
        self._par_tries += 1
        return self._par_tries < PAR_TRIES


async def fetch_match(server: Api, result: str) -> OpenMatch:
    table = await server.get(api.Result, f"results/{result}")
    record = await server.get(Record, f"results/{result}/record", seats=",".join(map(str, seats_to_show(table))))
    return OpenMatch(table, record, result_link(server.server, result))
