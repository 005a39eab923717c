"""A room's batches on their way to the store: one at a time, and in order."""

from collections.abc import Iterator

from numerica_server.live.archiving import Archiving
from numerica_server.live.batch import Batch
from numerica_server.live.checkpointing import Checkpointing
from numerica_server.live.journal import Journal
from numerica_server.live.loading import Loaded
from numerica_server.live.outbox import Outbox
from numerica_server.room.events import write_events
from numerica_server.slices import slices
from numerica_server.store.base import Entry
from numerica_server.store.sql import BOARDS, OPEN_SEATS, Key, Table

ROWS_AHEAD = 250
"""A hall's boards and open seats go ahead of its tally in commits of this many, since all rooms wait for each commit.

That is safe because nobody is shown a board before its round is stored.
"""


class Commits:
    __slots__ = ("_ahead", "_in_play", "_state", "archiving", "checkpointing", "entries", "under_way")

    def __init__(self, journal: Journal, loaded: Loaded) -> None:
        self.entries = loaded.entries
        self.under_way: Batch | None = None
        """Until it has been sent, or refused."""
        self.archiving, self.checkpointing = Archiving(loaded.state, loaded.archived), Checkpointing(journal, loaded)
        self._state, self._in_play = loaded.state, loaded.state.in_play
        self._ahead: list[tuple[Table, list[Key]]] | None = None
        """The rows of each commit that is still to go ahead of `under_way`. None once the journal has taken that."""

    def close_batch(self, outbox: Outbox) -> None:
        batch = outbox.batch
        if batch is None or self.under_way:
            return
        self._ahead = []
        if batch.events:
            in_play, was = self._state.in_play, self._in_play
            self.archiving.add_changes(batch.rows, batch.events)
            if batch.rows:
                self._ahead += self._rows_ahead(batch)
            number, change = self.entries + len(self._ahead) + 1, None if in_play == was else in_play
            batch.entry = Entry(self._state.code, number, write_events(batch.events), change, batch.rows)
            self.checkpointing.taken(batch)
            batch.events, self._in_play = [], in_play
        outbox.batch, self.under_way = None, batch

    def take(self) -> Batch | None:
        if self.under_way is None or self._ahead is None:
            return None
        if not self._ahead:
            self._ahead = None
            return self.under_way
        (table, keys), part = self._ahead.pop(0), Batch()
        part.rows[table] = {key: self.under_way.rows[table].pop(key) for key in keys}
        part.entry = Entry(self._state.code, self.entries + 1, write_events([]), None, part.rows)
        return part

    def stored(self, part: Batch) -> None:
        if part.entry:
            self.entries += 1
            self.checkpointing.stored(part)
            part.rows.clear()

    def drop(self) -> Batch | None:
        dropped, self.under_way = self.under_way, None
        return dropped

    def _rows_ahead(self, batch: Batch) -> Iterator[tuple[Table, list[Key]]]:
        for table in (BOARDS, OPEN_SEATS):
            if len(rows := batch.rows.get(table, {})) > ROWS_AHEAD:
                # A real set's board may correct a round that is stored already, and so stays with its event.
                real_sets = {seat for played in self._state.rounds for seat in played.entries}
                for keys in slices((key for key in rows if key[1] not in real_sets), ROWS_AHEAD):
                    yield table, keys
