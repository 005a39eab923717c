"""A room's output, held back until its events are stored."""

from collections import defaultdict

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import messages as m
from numerica_server.live.guest import Guest, error_of
from numerica_server.live.older_clients import with_programs_as_people
from numerica_server.live.saving import Saving, refuse
from numerica_server.room.events import Event
from numerica_server.slices import SLICE, Steps
from numerica_server.store.base import Entry
from numerica_server.store.checkpoints import Kept
from numerica_server.store.sql import Rows


class Batch:
    __slots__ = ("asked", "chat", "checkpoint", "closing", "entry", "events", "greeted", "held", "rows", "savings")

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.rows: Rows = {}
        self.entry: Entry | None = None
        self.checkpoint: Kept | None = None
        self.held: defaultdict[Guest, list[bytes]] = defaultdict(list)
        self.asked: list[tuple[Guest, str, int | None]] = []
        """The type and id of each command. The commands themselves are too large to keep for a hall."""
        self.chat: tuple[m.Said, ...] = ()
        """The lines among what is held. A hall's are sent late, so they may be stored even if this batch is not."""
        self.greeted: list[Guest] = []
        self.closing: list[Guest] = []
        self.savings: list[Saving] = []

    def deliver(self) -> Steps:
        last: list[bytes] = []
        frame = b""
        for sent, (guest, messages) in enumerate(self.held.items(), 1):
            # Most of a hall gets the very same messages, and then the very same frame.
            if messages != last:
                last, frame = messages, b"[%b]" % b",".join(messages)
            guest.socket.send(frame if guest.knows_any_game else with_programs_as_people(frame))
            if not sent % SLICE:
                yield
        for guest in self.closing:
            guest.socket.close()
            yield

    def refuse(self, refusal: Refusal) -> None:
        """Answer every command with this in place of what was held."""
        for guest, about, command_id in self.asked:
            guest.say(m.Pong() if about == "ping" else error_of(refusal, about, command_id))
        for saving in self.savings:
            if saving.source:  # Its command was in an earlier batch.
                refuse(saving, refusal)
        # Whoever was being sent away finds out what stands by coming back.
        for guest in (*self.greeted, *self.closing):
            guest.socket.close()
