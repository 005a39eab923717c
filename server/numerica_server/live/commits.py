"""A room's batches on their way to the store: one at a time, and in order."""

from numerica_server.live.archiving import Archiving
from numerica_server.live.batch import Batch
from numerica_server.live.checkpointing import Checkpointing
from numerica_server.live.journal import Journal
from numerica_server.live.loading import Loaded
from numerica_server.live.outbox import Outbox
from numerica_server.room.events import write_events
from numerica_server.slices import slices
from numerica_server.store.base import Entry
from numerica_server.store.sql import BOARDS, OPEN_SEATS

ROWS_AHEAD = 500
"""A hall's boards and open seats go ahead of its tally in commits of this many, since all rooms wait for each commit.

That is safe because nobody is shown a board before its round is stored.
"""


class Commits:
    __slots__ = ("_in_play", "_parts", "_state", "archiving", "checkpointing", "entries", "under_way")

    def __init__(self, journal: Journal, loaded: Loaded) -> None:
        self.entries = loaded.entries
        self.under_way: Batch | None = None
        """Until it has been sent, or refused."""
        self.archiving, self.checkpointing = Archiving(loaded.state, loaded.archived), Checkpointing(journal, loaded)
        self._state, self._in_play = loaded.state, loaded.state.in_play
        self._parts: list[Batch] = []
        """Those that the journal has yet to take. The last is `under_way` itself."""

    def close_batch(self, outbox: Outbox) -> None:
        batch = outbox.batch
        if batch is None or self.under_way:
            return
        if batch.events:
            in_play, was = self._state.in_play, self._in_play
            self.archiving.add_changes(batch.rows, batch.events)
            if batch.rows:
                self._send_ahead(batch)
            batch.entry = self._entry(write_events(batch.events), None if in_play == was else in_play, batch)
            self.checkpointing.taken(batch)
            batch.events, self._in_play = [], in_play
        outbox.batch, self.under_way = None, batch
        self._parts.append(batch)

    def take(self) -> Batch | None:
        return self._parts.pop(0) if self._parts else None

    def stored(self, part: Batch) -> None:
        if part.entry:
            self.entries += 1
            self.checkpointing.stored(part)
            part.rows.clear()

    def drop(self) -> Batch | None:
        dropped, self.under_way, self._parts = self.under_way, None, []
        return dropped

    def _send_ahead(self, batch: Batch) -> None:
        real_sets = {seat for played in self._state.rounds for seat in played.entries}
        for table in (BOARDS, OPEN_SEATS):
            rows = batch.rows.get(table, {})
            # A real set's board may be a correction to a round that is stored already, and so stays with its event.
            keys = [key for key in rows if key[1] not in real_sets]
            for some in slices(keys if len(keys) > ROWS_AHEAD else (), ROWS_AHEAD):
                part = Batch()
                part.rows[table] = {key: rows.pop(key) for key in some}
                part.entry = self._entry(write_events([]), None, part)
                self._parts.append(part)

    def _entry(self, events: str, in_play: bool | None, batch: Batch) -> Entry:
        return Entry(self._state.code, self.entries + len(self._parts) + 1, events, in_play, batch.rows)
