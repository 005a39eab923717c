"""A room that has played many rounds, written straight into a store, since playing them over sockets takes minutes."""

from typing import NamedTuple

from numerica_client.load.planned_moves import script
from numerica_client.load.players import STYLES
from numerica_server.archive.writing import add_result
from numerica_server.live.batch import Batch
from numerica_server.live.checkpointing import Checkpointing
from numerica_server.live.journal import Journal
from numerica_server.live.loading import Loaded
from numerica_server.room import events as e
from numerica_server.room.fold import apply
from numerica_server.room.state import State
from numerica_server.room.tally import Tally
from numerica_server.room.tokens import hashed
from numerica_server.slices import finish, slices
from numerica_server.store.base import Entry, Store

HOST = 1
EVENTS_A_COMMIT = 500
"""About what a hall that plays flat out does while its last commit is under way."""


class Shape(NamedTuple):
    code: str
    players: int
    tallied: int
    """Rounds."""
    to_come: int
    calls: int = 0
    """Of one more round, which is left open."""
    partners: bool = False


def token_of(seat: int) -> str:
    return f"the-token-of-seat-{seat:08}"


class _Writer:
    """Folds and stores events, with checkpoints where a running room would make them."""

    def __init__(self, store: Store, code: str) -> None:
        self.state, self._entries = State(code), 0
        self._journal = Journal(store)
        self._checkpointing = Checkpointing(self._journal, Loaded(self.state))

    async def commit(self, events: list[e.Event]) -> None:
        for some in slices(events, EVENTS_A_COMMIT):
            await self._commit(some)

    async def _commit(self, events: list[e.Event]) -> None:
        batch, checkpointing = Batch(), self._checkpointing
        batch.events = events
        for event in events:
            apply(self.state, event)
        if type(events[-1]) is e.Tallied and self.state.phase == "over":
            add_result(batch.rows, self.state, Tally(self.state), 0)
        if checkpointing.is_due(batch):
            finish(checkpointing.add_to(batch))
        checkpointing.taken(batch)
        self._entries += 1
        batch.entry = Entry(self.state.code, self._entries, e.write_events(events), self.state.in_play, batch.rows)
        await self._journal.store.append([batch.entry])
        checkpointing.stored(batch)
        await self._journal.flush()


async def keep_room(store: Store, shape: Shape) -> None:
    """Its host plays, and leads next. The players have keys, as those of our own clients do."""
    await store.create(shape.code)
    room, seats = _Writer(store, shape.code), range(HOST, HOST + shape.players)
    settings = {
        "calling": "leader",
        "beat": 0,
        "wait": 1,
        "rounds": shape.tallied + shape.to_come,
        "partners": "host" if shape.partners else "off",
    }
    await room.commit([
        e.Configured(settings),
        *(e.Seated(n, f"Player {n}", "player", "person", None, hashed(token_of(n)), player=f"{n:032}") for n in seats),
        *(e.TeamSet(seat, (seat + 1) // 2) for seat in seats if shape.partners),
        e.MatchBegun(shape.tallied + shape.to_come, "2030-01-31"),
    ])  # fmt: skip
    for deal in range(1, shape.tallied + 1 + bool(shape.calls)):
        order = script(deal, 0).order
        await room.commit([e.RoundBegun(HOST + 1, "numbered", deal, None, order, "salt")])
        for call, number in enumerate(order[: None if deal <= shape.tallied else shape.calls]):
            moves = [script(deal, style).moves[call] for style in range(min(STYLES, shape.players))]
            moved = [e.Moved(seat, None, *move) for seat in seats for move in moves[seat % len(moves)]]
            await room.commit([e.Called(number), *moved])
        if deal <= shape.tallied:
            await room.commit([e.Tallied(pooled=False)])
    await store.release([shape.code])
