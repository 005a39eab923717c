"""When a running room makes a checkpoint, and storing it once the events behind it are stored."""

import asyncio
import logging

from numerica_server.live.batch import Batch
from numerica_server.live.journal import Journal
from numerica_server.live.loading import Loaded
from numerica_server.room.checkpoint import VERSION, write_checkpoint
from numerica_server.room.state import IN_ROUND
from numerica_server.slices import Steps
from numerica_server.store import checkpoints
from numerica_server.store.base import StoreError

log = logging.getLogger(__name__)

LEAST_EVENTS = 1000
"""Fewer than these are replayed in a few milliseconds."""
EVENTS_A_SEAT = 50
"""Within a round, which has about 90 for each player."""


class Checkpointing:
    __slots__ = ("_journal", "_kept", "_since", "_state", "_writing")

    def __init__(self, journal: Journal, loaded: Loaded) -> None:
        self._journal, self._state = journal, loaded.state
        self._since, self._kept = loaded.folded, loaded.checkpointed
        self._writing: asyncio.Task[None] | None = None

    def is_due(self, batch: Batch) -> bool:
        since, state = self._since + len(batch.events), self._state
        if since < LEAST_EVENTS or not batch.events or batch.checkpoint or self._writing or state.closed:
            return False
        return since >= len(state.seats) * (EVENTS_A_SEAT if state.phase in IN_ROUND else EVENTS_A_SEAT / 10)

    def add_to(self, batch: Batch) -> Steps:
        state, (match, rounds) = self._state, self._kept
        # Ending a match drops its open round, which makes an earlier one the last.
        rounds_kept = min(rounds, max(len(state.rounds) - 1, 0)) if match == state.match else 0
        made = yield from write_checkpoint(state, rounds_kept)
        batch.checkpoint = checkpoints.Kept(0, len(batch.events), state.match, len(state.rounds), *made)
        self._since = -len(batch.events)

    def taken(self, batch: Batch) -> None:
        self._since += len(batch.events)

    def stored(self, batch: Batch) -> None:
        if batch.entry and batch.checkpoint:
            kept = batch.checkpoint._replace(entry=batch.entry.number, seal=checkpoints.seal_of(batch.entry.events))
            self._writing = self._journal.in_background(self._write(kept))

    async def _write(self, kept: checkpoints.Kept) -> None:
        try:
            await checkpoints.write(self._journal.store, self._state.code, VERSION, kept)
            self._kept = kept.lasting
        except StoreError as error:
            log.warning("room %s has no new checkpoint: %s", self._state.code, error)
        finally:
            self._writing = None
