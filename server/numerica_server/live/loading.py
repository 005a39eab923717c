"""Loading a room from its latest checkpoint, and the events since."""

import logging
from typing import NamedTuple

from numerica_server.live.work_queue import in_turns
from numerica_server.room.checkpoint import VERSION, Checkpoint, read_checkpoint
from numerica_server.room.events import Called, read_events
from numerica_server.room.fold import apply
from numerica_server.room.state import State
from numerica_server.slices import SLICE, Steps
from numerica_server.store import checkpoints
from numerica_server.store.base import Damaged, Store

log = logging.getLogger(__name__)


class Loaded(NamedTuple):
    state: State
    entries: int = 0
    """The number of the room's last entry."""
    folded: int = 0
    """How many events there were since the checkpoint."""
    checkpointed: tuple[int, int] = (0, 0)
    """A match, and how many of its rounds have their sheets among the checkpoint's lasting parts."""
    archived: int = 0
    """How many rounds of its match are known to be in the archive."""


async def load(store: Store, code: str) -> Loaded:
    """Raises Damaged."""
    loaded = await _load(store, code)
    if loaded.state.is_hall and loaded.state.tallied:  # A table's rounds are quicker to write again than to ask about.
        rounds = "SELECT count(*) FROM @result_rounds WHERE result = :result"
        [(archived,)] = await store.select(rounds, {"result": loaded.state.result_id})
        return loaded._replace(archived=archived)
    return loaded


async def _load(store: Store, code: str) -> Loaded:
    try:
        if kept := await checkpoints.read(store, code, VERSION):
            return await _from_checkpoint(store, code, kept)
    except Damaged as damage:
        log.warning("room %s is loaded without its checkpoint: %s", code, damage)
    return await replay(store, code)


async def replay(store: Store, code: str) -> Loaded:
    """From the room's first event. Raises Damaged."""
    state, entries = State(code), await store.read(code)
    return Loaded(state, len(entries), await _fold(state, entries, 1, 0))


async def _from_checkpoint(store: Store, code: str, kept: checkpoints.Kept) -> Loaded:
    state, entries = State(code), await store.read(code, kept.entry - 1)
    if not entries:
        raise Damaged("it is ahead of the journal")
    if checkpoints.seal_of(entries[0]) != kept.seal:
        raise Damaged("it was made from other events than the journal has")
    try:
        await in_turns(read_checkpoint(Checkpoint(kept.state, kept.sheets), state))
    except Exception as error:
        raise Damaged(f"it cannot be read: {type(error).__name__}") from None
    folded = await _fold(state, entries, kept.entry, kept.events)
    return Loaded(state, kept.entry - 1 + len(entries), folded, kept.lasting)


async def _fold(state: State, entries: list[str], first: int, done: int) -> int:
    """`first` is the number of the first entry, of which `done` events are in the state. Returns how many it folded."""
    folded = 0

    def steps() -> Steps:
        nonlocal folded
        for number, entry in enumerate(entries, first):
            try:
                for event in read_events(entry)[done if number == first else 0 :]:
                    apply(state, event)
                    folded += 1
                    if not folded % SLICE or type(event) is Called:
                        yield
            except Exception as error:
                # Only the error's kind: its text could quote an undrawn order.
                raise Damaged(f"entry {number} cannot be replayed: {type(error).__name__}") from None

    await in_turns(steps())
    return folded
