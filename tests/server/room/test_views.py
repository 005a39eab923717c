import pytest

from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify
from numerica_protocol.wire.study import Advice
from numerica_server.room import study
from tests.support.boards import moves
from tests.support.room_driver import RoomDriver, call_from_box, table_of


def test_nobody_sees_an_answer_to_the_open_call():
    driver, ada, bo = table_of("Bo", calling="box")
    watcher = driver.join("TV", "watcher")
    call_from_box(driver, 9, 2)
    before = bo.board
    ada.send("draw", number=1)
    bo.answer()
    driver.wait(1)
    for onlooker in (watcher, ada, driver.join("Late")):
        onlooker.send("find", name="bo")
        assert onlooker.told("found")[-1].seats[0].board.under(before.rules) == before
        assert [row.score for row in onlooker.table.standings] == [0, 0]
        assert [thinker.name for thinker in onlooker.table.progress.thinking] == ["Ada"]
    assert watcher.table.standings[1].board.under(before.rules) == before
    assert bo.board.score == 2


def test_after_the_round_everybody_sees_every_board():
    driver, ada, bo = table_of("Bo")
    driver.play_calls()
    row = next(row for row in ada.table.tally.scores if row.seat == bo.seat)
    assert row.board.under(ada.table.rules) == driver.state.round.sheets[bo.seat].board
    assert sum(row.tops) == row.score


def test_chat_is_plain_text_outlasts_a_restart_and_can_be_turned_off():
    driver, ada, bo = table_of("Bo")
    bo.send("chat", text="[b]well\x1b[2J\nplayed")
    assert "300 characters" in bo.refused("chat", text="x" * 301).message
    driver.restart()
    ada.resume()
    assert [(said.name, said.text) for said in ada.table.chat] == [("Bo", "[b]well[2J played")]
    ada.send("configure", settings={"chat": False})
    assert ada.refused("chat", text="hello").code == "not_allowed"


def test_a_hint_needs_the_hosts_leave_and_is_marked_once_it_is_given():
    driver, ada, bo = table_of("Bo")
    assert bo.refused("hint").code == "not_allowed"
    ada.send("configure", settings={"hints": True})
    for person in (ada, bo, bo):
        person.send("hint")
    for job in driver.jobs[1:]:
        study.hint_found(driver.room, job, Advice(moves=moves("hand-c1"), chance=0.5))
    driver.play_calls()
    assert [row.hints for row in ada.table.tally.scores] == [0, 1]


def test_a_hint_before_the_first_call_is_not_counted_as_one_more_call():
    driver, ada = table_of(calling="leader", hints=True)
    for drawn in range(53):
        if drawn:
            ada.send("draw")
        ada.send("hint")
        study.hint_found(driver.room, driver.jobs.pop(), Advice(moves=[], chance=0.5))
        ada.answer()
    driver.wait(1)
    ada.send("export", format="record")
    verify(read_record(ada.told("file")[0].text.encode()))
    assert (len(ada.told("hint")), ada.table.my_row.hints) == (53, 52)


@pytest.mark.parametrize("question", ["solve", "review", "export"])
def test_nothing_that_knows_the_order_answers_during_the_first_round(question):
    _, ada = table_of()
    assert ada.refused(question, format="record").code == "wrong_phase"


def test_the_record_holds_the_tallied_rounds_and_verifies():
    driver = RoomDriver(rounds=3)
    ada, bo = driver.host, driver.join("Bo")
    ada.send("add_seat", name="Gran")
    ada.send("start")
    ada.send("go_on", call=1)
    driver.play_calls()
    ada.send("enter", seat=3, tops=[13, 9, 2, 0])
    ada.send("start")
    bo.send("export", format="record")
    record = read_record(bo.told("file")[0].text.encode())
    verify(record)
    assert [played.order for played in record.rounds] == [ada.table.tally.order]
    assert {player.name: player.total for player in record.players} == {
        row.name: row.total for row in ada.table.tally.scores
    }


class TestHall:
    SIZE = 60

    @pytest.fixture(scope="class")
    @classmethod
    def hall(cls):
        driver = RoomDriver(beat=0, partners="host", wait=1, count_absent=True)
        guests = [driver.join("Guest") for _ in range(cls.SIZE - 1)]
        for guest in guests[:-1]:
            guest.drop()
        driver.wait(1)
        driver.play_round()
        driver.wait(1)
        return driver, guests[-1]

    def test_the_tally_has_the_top_rows_and_my_own(self, hall):
        _, last = hall
        tally = last.table.tally
        assert (tally.players, len(tally.scores), tally.scores[-1].seat) == (self.SIZE, 11, last.seat)
        assert (len(tally.teams), tally.teams[-1].team) == (11, last.table.me.team)

    def test_lists_are_cut_short_and_counted(self, hall):
        _, last = hall
        assert (len(last.table.seats.seats), last.table.seats.count, len(last.table.standings)) == (20, self.SIZE, 10)
        assert max(len(progress.thinking) for progress in last.told("progress")) <= 8 + 10

    def test_arrivals_are_summed_up(self, hall):
        driver, _ = hall
        arrivals = [notice for notice in driver.host.told("notice") if notice.text.endswith("joined.")]
        assert len(arrivals) == 49
        assert len(driver.host.told("seats")) < 55

    def test_anybody_can_be_found(self, hall):
        _, last = hall
        last.send("find", name="guest 3")
        found = last.told("found")[-1]
        assert (found.seats[0].name, found.count) == ("Guest 3", 11)

    def test_only_the_host_exports_everybody(self, hall):
        driver, last = hall
        for person, rows in (driver.host, self.SIZE), (last, 1):
            person.send("export", format="csv")
            assert len(person.told("file")[-1].text.splitlines()) == 1 + rows

    def test_my_own_row_is_exported_with_my_rank_in_the_hall(self):
        driver = RoomDriver(beat=0)
        for _ in range(50):
            driver.host.send("add_seat", name="Gran")
        bo = driver.join("Bo")
        driver.play_round()
        for seat in (2, 3):
            driver.host.send("enter", seat=seat, tops=[13] * 4)
        driver.host.send("skip_entries")
        bo.send("export", format="csv")
        assert bo.told("file")[-1].text.splitlines()[1].startswith('3,"Bo",')
