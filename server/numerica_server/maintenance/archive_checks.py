"""What must be true of each thing in the archive. A check raises an error that says what is not."""

import json
from itertools import pairwise

from numerica_protocol.deals import set_fault
from numerica_protocol.errors import Refusal
from numerica_protocol.files.verify import verify
from numerica_protocol.rules import RuleSet, rules_of
from numerica_server.archive.challenges.challenge import read_terms
from numerica_server.archive.par import Pars
from numerica_server.archive.results import Results
from numerica_server.archive.stored import FINISHED, ClubRound, StoredRow, read, read_boards, read_name
from numerica_server.store.base import Damaged, Store

_NO_RESULT = """NOT EXISTS (SELECT 1 FROM @results WHERE results.id = result)
    AND NOT EXISTS (SELECT 1 FROM @unarchived_rooms)"""
"""The matches of the first release are taken in with their headings last."""

STRAYS = [
    (
        "room",
        "it has a journal, but is not in the list of rooms",
        """SELECT code AS id FROM @journal AS journal
        WHERE number = 1 AND NOT EXISTS (SELECT 1 FROM @rooms AS rooms WHERE rooms.code = journal.code)""",
    ),
    (
        "result",
        "it has rounds, but no heading",
        f"SELECT result AS id FROM @result_rounds WHERE round = 1 AND {_NO_RESULT}",
    ),
    (
        "challenge",
        "it has attempts, but no terms",
        """SELECT DISTINCT challenge AS id FROM @attempts
        WHERE NOT EXISTS (SELECT 1 FROM @challenges WHERE code = challenge)""",
    ),
]
"""Statements that list the things of which only a part is there."""


async def check_result(store: Store, result: str) -> None:
    """It is read as its page reads it, and every board is played again."""
    stored = "SELECT round FROM @results LEFT JOIN @result_rounds ON result = id WHERE id = :id ORDER BY round"
    rounds = [number for (number,) in await store.select(stored, {"id": result})]
    if rounds == [None]:
        raise Damaged("it has no rounds")
    if not rounds or rounds[0] > 1:
        return  # It has been deleted, though its room may have tallied more rounds since.
    results = Results(store, Pars(store, _no_par))
    try:
        seen = await results.see(result, None, as_owner=True)
    except Refusal:
        raise Damaged("some of its rounds are missing") from None
    if len(seen.rows) != seen.heading.players:
        raise Damaged(f"it has rows for {len(seen.rows)} of its {seen.heading.players} players")
    verify(await results.record(seen))
    for above, below in pairwise(row.data for row in seen.rows):
        if (above.total or 0) < (below.total or 0) or (above.rank or 0) > (below.rank or 0):
            raise Damaged("its ranks do not follow from its totals")


async def check_challenge(store: Store, code: str) -> None:
    values = {"code": code}
    for (data,) in await store.select("SELECT data FROM @challenges WHERE code = :code AND closes > 0", values):
        terms = read_terms(data)
        if len(terms.salts) != len(terms.orders) or any(set_fault(rules_of(terms.game), each) for each in terms.orders):
            raise Damaged("a deal is not a whole set of counters")
        for entry, room, stage, total, boards, archived in await store.select(
            """SELECT entry, room, stage, total, boards, archived.data
            FROM @attempt_scores AS scores LEFT JOIN @attempts AS attempts USING (challenge, entry)
            LEFT JOIN @result_rows AS archived ON archived.result = scores.result WHERE challenge = :code""",
            values,
        ):
            if room is None:
                raise Damaged(f"entry {entry} has a score, but no attempt")
            if total != (on_boards := sum(board.score for board in read_boards(boards))):
                raise Damaged(f"entry {entry} has a total of {total}, but its boards add up to {on_boards}")
            if stage == FINISHED and archived and total != (in_result := read(StoredRow, archived).total):
                raise Damaged(f"entry {entry} has a total of {total}, but its result has {in_result}")


async def check_club(store: Store, code: str) -> None:
    values = {"code": code}
    names = "SELECT name FROM @clubs WHERE code = :code UNION ALL SELECT name FROM @members WHERE club = :code"
    for (name,) in await store.select(names, values):
        read_name(name)
    for result, data in await store.select("SELECT result, data FROM @club_matches WHERE club = :code", values):
        for played in (ClubRound(*each) for each in json.loads(data)):
            if not all(0 <= score <= played.perfect for score in played.scores.values()):
                raise Damaged(f"its match {result} has a score that no board can have")


async def _no_par(rules: RuleSet, order: list[int]) -> int:
    raise NotImplementedError("Only a result's table asks for par.")
