"""Seeded chaos: legal and illegal commands, drops, doubled messages and restarts, against what must always hold."""

import copy
import csv
import json
import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from numerica_protocol.board import SOURCES, TARGETS
from numerica_protocol.errors import Refusal
from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.parts import TABLE_SIZE
from numerica_server.room import moves, seating, views
from numerica_server.room.room import BotTurn
from numerica_server.room.standings import Results
from numerica_server.room.state import IN_ROUND
from tests.support.offers import commands_offered, every_command, identity, tried
from tests.support.room_driver import RoomDriver, from_checkpoint

SEEDS = int(os.environ.get("SIMULATION_SEEDS", "48"))
STEPS = 700


class Chaos:
    def __init__(self, seed):
        self.random = random.Random(seed)
        pick = self.random.choice
        self.driver = RoomDriver(
            pick(["player", "player", "caller"]),
            seed=seed,
            game=pick(["numerica", "calculation"]),
            calling=["auto", "leader", "box"][seed % 3],
            rounds=pick([1, 3, "each"]),
            clock=pick([None, 5]),
            beat=pick([0, 0.7]),
            partners=pick(["off", "players"]),
            hints=True,
        )
        for number in range(TABLE_SIZE - 3 if seed % 4 == 3 else 0):  # A hall, or nearly one.
            seating.admit(self.driver.room, c.Join(room="", name=f"TV {number}", role="watcher"), str(number))
        self.everybody = [self.driver.host, self.driver.join("Bo")]
        self.sent = []
        self.checked = Counter()

    def step(self):
        driver, pick = self.driver, self.random.choice
        if not driver.people:
            self.come_back(None)
            return
        weights = {self.play: 40, self.run_the_room: 25, self.wait: 8, self.anything: 20, self.repeat: 3}
        weights |= {
            self.drop: 1.5,
            self.come_back: 5,
            self.join: 2,
            self.leave: 1.5,
            self.restart: 0.4,
            self.hurry: 1.5,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        action(pick(list(driver.people.values())))

    def play(self, person):
        if person.board and (legal := person.board.legal_moves()):
            move = legal[0] if self.random.random() < 0.7 else self.random.choice(legal)
            self.sent.append((person, person.seat, c.Move(source=move.source, target=move.target, **person.stamp())))
            person.submit(self.sent[-1][2])
        if person.table.undoable and self.random.random() < 0.1:
            person.undo()

    def run_the_room(self, person):
        driver, table = self.driver, person.table
        for job in driver.jobs:
            if isinstance(job, BotTurn):
                moves.bot_moved(driver.room, job, leaflet_moves(job.board))
        driver.jobs = []
        driver.advance()
        leader = next((each for each in driver.people.values() if each.table.can_draw), None)
        if leader:
            from_box = {"number": self.random.choice(sorted(leader.table.in_box))}
            leader.send("draw", **(from_box if leader.table.room.calling == "box" else {}))
        elif table.is_host and table.room.paused:
            person.send("pause", paused=False)
        elif table.offer("go_on"):
            person.send("go_on", call=person.call)
        elif table.is_host and self.random.random() < 0.3:
            self.attempt(person, "start" if table.offer("start", "next_round", "rematch") else "skip_entries", {})

    def anything(self, person):
        pick, state = self.random.choice, self.driver.state
        seats = [*(seat.id for seat in state.seats.values() if not seat.name.startswith("TV")), 999]
        stamp = person.stamp() | {"call": pick([person.call, person.call, max(person.call - 1, 0), 999])}
        wrong = [
            (s, t) for s in SOURCES for t in TARGETS if not person.board or (s, t) not in person.board.legal_moves()
        ]
        source, target = pick(wrong)
        commands = {
            "move": stamp | {"from": source, "to": target},
            "draw": {"number": pick([None, 1, 7])},
            "go_on": stamp,
            "take_back": stamp,
            "start": {},
            "pause": {"paused": pick([True, False])},
            "lock": {"locked": pick([True, False, False])},
            "configure": {
                "settings": pick(
                    [{"clock": 9}, {"clock": None}, {"game": "numerica"}, {"deal": 4}, {"count_absent": True}]
                )
            },
            "hand_over": {"role": pick(["host", "leader"]), "seat": pick(seats)},
            "give_seat": {"seat": pick(seats), "to": pick(seats)},
            "set_team": {"seat": pick(seats), "team": pick([1, 2, None])},
            "extra_time": {"seat": pick(seats), "seconds": 3},
            "enter": {"seat": pick(seats), "tops": [13, pick([5, 9]), 3, 4], "round": pick([None, 1, 2])},
            "strike": {"seat": pick(seats), "struck": pick([True, False])},
            "restore": {"seat": pick(seats)},
            "chat": {"text": "hello"},
            "find": {"name": ""},
            "export": {"format": pick(["record", "csv"])},
            "hint": {},
            "review": {},
        }
        if self.random.random() < (0.1 if state.phase == "playing" else 0.4):
            commands = {"remove": {"seat": pick(seats)}, "add_bot": {}, "add_seat": {"name": "Gran"}, "end_match": {}}
        kind = pick(sorted(commands))
        self.attempt(person, kind, commands[kind])

    def attempt(self, person, kind, fields):
        room, entries = self.driver.room, len(self.driver.journal)
        try:
            person.send(kind, **fields)
        except Refusal:
            assert (room.events, room.outbox, len(self.driver.journal)) == ([], [], entries)

    def hurry(self, _):
        """Most of a round at once, so that an evening has many tallies."""
        for _ in range(self.random.randrange(20, 80)):
            if self.driver.state.phase != "playing":
                return
            for person in list(self.driver.people.values()):
                if person.board and person.seat % 3:
                    person.answer()
            for person in list(self.driver.people.values()):
                if self.driver.state.phase == "playing":
                    self.run_the_room(person)
            self.driver.wait(0.7)

    def repeat(self, _):
        if self.sent:
            person, seat, command = self.random.choice(self.sent)
            if self.driver.people.get(seat) is person:
                before = len(self.driver.journal)
                self.driver.decide(person, command)
                assert (person.told("ack")[-1].id, len(self.driver.journal)) == (command.id, before)

    def wait(self, _):
        self.driver.wait(self.random.choice([0.3, 0.7, 0.7, 6, 25, 70]))

    def drop(self, person):
        person.drop()

    def leave(self, person):
        if sum(seat.takes_part for seat in self.driver.state.seats.values()) > 2:
            person.send("leave")

    def come_back(self, _):
        away = [person for person in self.everybody if self.driver.people.get(person.seat) is not person]
        with suppress(Refusal, IndexError):
            self.random.choice(away).resume()

    def join(self, _):
        with suppress(Refusal):
            self.everybody.append(self.driver.join("Cy", self.random.choice(["player", "caller", "watcher"])))

    def restart(self, _):
        assert self.driver.folded() == self.driver.state
        self.driver.restart(down_for=30)

    def check_counters(self):
        for played in self.driver.state.rounds[-1:]:
            for seat, sheet in played.sheets.items():
                board = sheet.board
                assert board.in_box() + Counter(played.calls) == Counter(played.rules.box)
                assert board.calls_left == played.rules.calls - len(played.calls)
                assert (seat in played.holding) == (board.hand is not None)

    def check_clients(self):
        """Whoever has followed the messages knows what a fresh welcome would tell them."""
        if self.driver.updates.outdated:
            self.driver.updates._next_at = self.driver.now  # A throttled update is late, and not wrong.
            self.driver.advance()
        fresh = copy.copy(self.driver.room)
        fresh.results = Results(fresh.state)
        for seat, person in self.driver.people.items():
            view, table = views.welcome(fresh, seat, "", None).view, person.table
            assert (table.room, table.offers) == (view.room, view.offers)
            assert (table.me, table.seats, table.calls) == (view.me, view.seats, view.calls)
            assert table.board == (view.board and view.board.under(table.rules))
            assert list(table.undoable) == view.undoable
            assert not table.draws or table.ready == view.ready
            assert table.fairness != "broken"
            assert (table.tally, table.standings, list(table.chat)[-50:]) == (
                view.tally,
                view.standings.rows,
                view.chat,
            )

    def check_offers(self):
        """On copies of the room: every offer is accepted, and any other command is refused or does nothing."""
        room, person = self.driver.room, self.random.choice(list(self.driver.people.values()))
        table, seats = person.table, [seat.id for seat in room.state.listed_seats if not seat.name.startswith("TV")]
        offered = [command for offer in table.offers for command in commands_offered(offer, table, self.random)]
        for command in self.random.sample(offered, min(len(offered), 8)):
            assert tried(room, person.seat, command) != "refused", command
        kinds = {identity(command) for command in offered}
        for command in every_command(table, [*seats, person.seat], self.random):
            if identity(command) not in kinds:
                assert tried(room, person.seat, command, expect_change=False) != "changed", command

    def check_files(self):
        """The record and the CSV say what the tally says."""
        host = self.driver.people.get(self.driver.state.host)
        if host is None or (tally := host.table.tally) is None:
            return
        for kind in ("record", "csv"):
            host.send("export", format=kind)
        record, sheet = (file.text for file in host.told("file")[-2:])
        verify(record := read_record(record.encode()))
        points = [{board.seat: board.points for board in played.boards} for played in record.rounds]
        assert {row.seat: (row.name, row.team, row.total, row.rounds) for row in tally.scores} == {
            each.seat: (each.name, each.team, each.total, [scored.get(each.seat) for scored in points])
            for each in record.players
        }
        teams = {team.team: [team.total, team.rank] for team in tally.teams}
        shown = [
            [row.rank, row.name, row.team, *row.rounds, row.total, *teams.get(row.team, [None] * 2 * bool(teams))]
            for row in tally.scores
        ]
        cells = [["" if cell is None else str(cell) for cell in row] for row in shown]
        assert [row[:-5] for row in csv.reader(sheet.splitlines())][1:] == cells

    def check_secrets(self):
        """A view is the same whatever the undrawn numbers are, and no message so far has held them."""
        room, state = self.driver.room, self.driver.state
        if state.phase != "playing" or not state.round.begun.order:
            return
        begun, drawn = state.round.begun, len(state.round.calls)
        twin = copy.copy(room)
        twin.state = copy.deepcopy(state)
        twin.results = Results(twin.state)
        twin.state.round.begun.order[drawn:] = [0] * (len(begun.order) - drawn)
        twin.state.round.begun.salt = "other"
        undrawn = json.dumps(begun.order[drawn:], separators=(",", ":"))[1:-1]
        for seat, person in self.driver.people.items():
            shown, hidden = (views.welcome(each, seat, "", None).view for each in (room, twin))
            assert shown.model_dump(exclude={"tally", "standings"}) == hidden.model_dump(exclude={"tally", "standings"})
            heard = "".join(message.model_dump_json() for message in [shown, *person.heard[self.checked[person] :]])
            self.checked[person] = len(person.heard)
            assert begun.salt not in heard
            assert len(undrawn) < 30 or undrawn not in heard

    def end_the_round(self):
        """One person is enough, however the others have left things."""
        driver, state = self.driver, self.driver.state
        for person in list(driver.people.values()):
            person.drop()
        for person in self.everybody:
            with suppress(Refusal):
                person.resume()
                if state.seats[person.seat].takes_part:
                    break
                person.drop()
        playing = state.match, len(state.rounds)
        for _ in range(400):
            driver.wait(61)
            if state.phase not in IN_ROUND or (state.match, len(state.rounds)) != playing or not driver.people:
                return
            if state.phase == "playing" and not person.table.is_leader and state.calling != "auto":
                person.send("hand_over", role="leader", seat=person.seat)
            self.run_the_room(person)
        raise AssertionError("the round did not end")


@pytest.mark.parametrize("seed", [pytest.param(n, marks=[pytest.mark.slow] * (n >= 8)) for n in range(SEEDS)])
def test_rooms_keep_their_promises(seed):
    chaos = Chaos(seed)
    for step in range(STEPS):
        chaos.step()
        if chaos.driver.state.closed:
            break
        chaos.check_counters()
        if chaos.random.random() < 0.6:
            chaos.check_clients()
            if chaos.driver.people and chaos.random.random() < 0.1:
                chaos.check_offers()
        if step % 20 == 0:
            chaos.check_files()
            from_checkpoint(chaos.driver.state)
        if step % 35 == 0:
            chaos.check_secrets()
    else:
        chaos.end_the_round()
    assert chaos.driver.folded() == chaos.driver.state
    assert chaos.driver.state.last_call > 10
