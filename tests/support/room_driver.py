"""A room on a fake clock, with the real client's Table at each seat and JSON in between."""

import copy
import json
import random
from math import inf

from numerica_client.table.table import Table
from numerica_protocol.errors import Refusal
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.archive.files.building import Form, build
from numerica_server.archive.files.source import source_of_room
from numerica_server.limits import Limits
from numerica_server.live.encoding import ACK, tally_writer
from numerica_server.live.updates import Updates
from numerica_server.room import machine, returning, seating, tokens
from numerica_server.room.checkpoint import read_checkpoint, write_checkpoint
from numerica_server.room.events import read_events, write_events
from numerica_server.room.fold import apply
from numerica_server.room.room import Ack, FileWanted, ForEach, Group, Reseat, Room
from numerica_server.room.state import State
from numerica_server.room.tally import Tally
from numerica_server.slices import finish


class SeededChance:
    def __init__(self, seed):
        self.random, self.unix_time = random.Random(seed), 1_896_000_000.0

    def shuffled(self, counters):
        return self.random.sample(counters, len(counters))

    def salt(self):
        return self.random.randbytes(16).hex()

    def today(self):
        return "2030-01-31"

    def time(self):
        return self.unix_time


class Person:
    def __init__(self, driver, token):
        self.driver, self.token = driver, token
        self.seat = self.table = None
        self.heard = []

    @property
    def board(self):
        return self.table.board

    @property
    def call(self):
        return self.table.call.call if self.table.call else 0

    def hear(self, written):
        (message,) = m.read_frame(b"[%b]" % written)
        self.heard.append(message)
        if self.table is None:
            self.table = Table(message, now=lambda: self.driver.now)
        self.table.apply(message)

    def told(self, kind):
        return [message for message in self.heard if message.type == kind]

    def send(self, kind, **fields):
        self.driver.decide(self, c.read_command(json.dumps({"type": kind} | fields)))

    def refused(self, kind, **fields):
        """Send what must be refused, check that nothing changed, and return the refusal."""
        room = self.driver.room
        before = copy.deepcopy(room.state)
        try:
            self.send(kind, **fields)
        except Refusal as refusal:
            assert (room.state, room.events, room.outbox, room.jobs) == (before, [], [], [])
            return refusal
        raise AssertionError(f"{kind} {fields} was accepted")

    def stamp(self):
        return self.table.pending.stamp()

    def submit(self, command):
        self.table.pending.add(command)
        self.driver.decide(self, command)

    def play(self, *moves):
        for source, target in moves:
            self.submit(c.Move(source=source, target=target, **self.stamp()))

    def undo(self):
        self.submit(c.Undo(**self.stamp()))

    def finish(self):
        self.submit(c.Finish(**self.stamp()))

    def answer(self):
        """Follow the leaflet until this call is answered."""
        call = self.call
        for move in leaflet_moves(self.board):
            if self.board and self.call == call:
                self.play(move)

    def drop(self):
        del self.driver.people[self.seat]
        returning.disconnect(self.driver.room, self.seat)
        self.driver.advance()

    def resume(self):
        self.driver.welcome(self, tokens.holder(self.driver.state, self.token))


class RoomDriver:
    def __init__(self, role="player", *, seed=1, limits=None, **settings):
        self.now, self.due = 1000.0, inf
        self.limits, self.chance = limits or Limits(), SeededChance(seed)
        self.room = Room(State("KWTBR"), self.limits, self.chance, self.now)
        self.updates = Updates(self.room)
        self.people, self.journal, self.jobs = {}, [], []
        self.tokens = 0
        hello = c.read_command(json.dumps({"type": "create", "name": "Ada", "role": role, "settings": settings}))
        self.host = self._arrive(lambda token: machine.create(self.room, hello, token))

    @property
    def state(self):
        return self.room.state

    def join(self, name, role="player", **more):
        hello = c.Join(room="KWTBR", name=name, role=role, **more)
        return self._arrive(lambda token: seating.admit(self.room, hello, token))

    def welcome(self, person, seat):
        missed = returning.connect(self.room, seat)
        self._hand_on()
        self._bind(person, seat.id)
        if missed:
            self.room.tell(seat.id, missed)
        self.advance()

    def decide(self, person, command):
        if not isinstance(command, c.Move):
            machine.decide(self.room, person.seat, command, self.now)
        elif not machine.move(self.room, person.seat, command, self.now):
            self._hand_on()
            return
        self.advance()

    def advance(self):
        self._hand_on()
        while (due := machine.advance(self.room, self.now)) <= self.now:
            self._hand_on()
        self._hand_on()
        written, offered, updates_due = self.updates.take()
        written += [(seat, data) for seat in offered for data in self.updates.new_offers(seat)]
        self.due = min(due, updates_due)
        for to, data in written:
            for seat in self._seats(to):
                self.people[seat].hear(data)

    def wait(self, seconds):
        """The room is woken only when it asked to be, as the real timer would."""
        end = self.now + seconds
        while self.due <= end:
            assert self.due > self.now, "the room asked to be woken in the past"
            self.now = self.due
            self.advance()
        self.now = self.room.now = end

    def play_calls(self, count=inf):
        """Everybody who is connected answers, until that many calls are answered or the boards are finished."""
        while self.state.phase == "playing" and count:
            count -= 1
            played = self.state.round
            if self.state.calling == "leader" and not played.holding and not played.is_last_call:
                self.people[played.leader].send("draw")
            call = played.open_call
            for person in list(self.people.values()):
                if person.board and played.open_call == call:
                    person.answer()
            self.wait(self.state.settings.beat)
            assert played.open_call != call or not played.waiting, "the call waits for somebody who is not here"

    def play_round(self):
        self.people[self.state.host].send("start")
        self.play_calls()
        return self.people[self.state.host].table.tally

    def folded(self):
        state = State("KWTBR")
        for entry in self.journal:
            for event in read_events(entry):
                apply(state, event)
        return state

    def restart(self, down_for=0):
        """A killed server: nobody says goodbye."""
        self.now += down_for
        self.people, self.jobs, self.due = {}, [], inf
        self.room = Room(from_checkpoint(self.folded()), self.limits, self.chance, self.now)
        self.updates = Updates(self.room)

    def _arrive(self, take_seat):
        self.tokens += 1
        person = Person(self, f"secret-{self.tokens}-token")
        self.welcome(person, take_seat(person.token))
        return person

    def _bind(self, person, seat):
        person.seat, self.people[seat] = seat, person
        person.hear(m.write_message(self.updates.welcome(seat, person.token, None)))

    def _hand_on(self):
        room = self.room
        if room.events:
            self.updates.note(room.events)
            self.journal.append(write_events(room.events))
        outbox, self.jobs = room.outbox, self.jobs + room.jobs
        room.events, room.outbox, room.jobs = [], [], []
        for to, told in outbox:
            if isinstance(told, m.RoomState):
                self.updates.note_state(to, m.write_message(told))
            for seat in self._seats(to):
                if isinstance(told, Reseat):
                    self._bind(self.people.pop(seat), told.seat)
                elif isinstance(told, FileWanted):
                    source = finish(source_of_room(room.state, room.results.tally(), told.seats))
                    self.people[seat].hear(build(source, Form(told.format, told.separator, True))[1][1:-1])
                elif isinstance(told, ForEach):
                    if message := told.make(seat):
                        self.people[seat].hear(m.write_message(message))
                else:
                    (self.people.pop if isinstance(told, m.Bye) else self.people.get)(seat).hear(_written(told, seat))

    def _seats(self, to):
        return [seat for seat in self.people if (self.room.among(to, [seat]) if isinstance(to, Group) else seat == to)]


def from_checkpoint(state):
    loaded = State(state.code)
    finish(read_checkpoint(finish(write_checkpoint(state, 0)), loaded))
    assert loaded == state
    return loaded


def _written(told, seat):
    if isinstance(told, Tally):
        return b",".join(tally_writer(told)(seat))
    return ACK % told if isinstance(told, Ack) else m.write_message(told)


def table_of(*names, **settings):
    """A room with Ada as its host and these guests, its first round begun."""
    driver = RoomDriver(**settings)
    guests = [driver.join(name) for name in names]
    driver.host.send("start")
    return driver, driver.host, *guests


def call_from_box(driver, *numbers):
    """The leader calls these, and everybody answers each."""
    for number in numbers:
        driver.people[driver.state.round.leader].send("draw", number=number)
        driver.play_calls(1)
