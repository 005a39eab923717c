import pytest

from numerica_client.connection.invite import Invite
from numerica_client.load import run as run_module
from numerica_client.load.plan import LoadFailed, Plan, percentile
from numerica_client.load.planned_moves import script
from numerica_client.load.run import LoadTest
from numerica_client.load.wire_format import Numerica


class Tampered(Numerica):
    """Changes each message of one type on its way in. None loses the message."""

    def __init__(self, url, kind, change):
        super().__init__(Invite.read_server(url))
        self.kind, self.change = kind, change

    def read(self, data):
        messages = [self.change(each) if each["type"] == self.kind else each for each in super().read(data)]
        return [each for each in messages if each]


async def run(wire_format, plan):
    with LoadTest(wire_format, plan) as load_test:
        await load_test.join()
        await load_test.play()
        await load_test.leave()
    return load_test


def to(url):
    return Numerica(Invite.read_server(url))


async def test_every_move_and_call_is_timed_and_every_tally_checked(server_url):
    load_test = await run(to(server_url), Plan(tables=2, players=2, rounds=2))
    scripts = [script(deal, style) for deal in (1, 2, 2, 3) for style in (0, 1)]
    assert load_test.figures.moves == sum(len(moves) for each in scripts for moves in each.moves)
    assert (len(load_test.figures.calls), load_test.figures.tallies, load_test.share_done) == (4 * 51, 8, 1)
    assert min(load_test.figures.acks) > 0
    assert min(load_test.figures.calls) > 0


async def test_out_of_time_the_round_is_finished_at_once_and_no_other_begun(server_url):
    load_test = await run(to(server_url), Plan(1, 1, rounds=100, think=60, seconds=0))
    assert (load_test.figures.moves, load_test.figures.tallies) == (0, 1)


@pytest.mark.parametrize(
    ("kind", "change", "fault"),
    [
        ("tally", lambda tally: tally | {"scores": [{"seat": 1, "score": 53}]}, "the score in the tally"),
        ("tally", lambda tally: tally | {"scores": []}, "the score in the tally"),
        ("tally", lambda tally: tally | {"order": tally["order"][::-1]}, "the order in the tally"),
        ("tally", lambda tally: tally | {"salt": "other"}, "the order in the tally"),
        ("call", lambda call: call | {"number": call["number"] % 13 + 1}, "call 1 wrong"),
        ("ack", lambda ack: ack | {"id": 7}, "an ack wrong"),
        ("ack", lambda ack: {"type": "ack"}, "not Numerica's protocol"),
    ],
)
async def test_a_server_that_is_wrong_fails_the_test(server_url, kind, change, fault):
    with pytest.raises(LoadFailed, match=fault):
        await run(Tampered(server_url, kind, change), Plan(1, 1))


async def test_a_server_that_goes_silent_ends_the_test(server_url, monkeypatch):
    monkeypatch.setattr(run_module, "PATIENCE", 0.01)
    with pytest.raises(LoadFailed, match="has not answered"):
        await run(Tampered(server_url, "welcome", lambda welcome: None), Plan(1, 1))


async def test_a_refusal_is_passed_on(stage):
    await stage.start(max_seats=2)
    with pytest.raises(LoadFailed, match="it has 2 seats"):
        await run(to(stage.url), Plan(1, 3))


async def test_an_address_that_is_no_server(stage):
    with pytest.raises(LoadFailed, match="does not take a WebSocket"):
        await run(to(f"{stage.url}/elsewhere"), Plan(1, 1))
    await stage.stop()
    with pytest.raises(LoadFailed, match="Cannot connect"):
        await run(to(stage.url), Plan(1, 1))


def test_percentiles():
    times = list(range(200, 0, -1))
    assert [percentile(times, 0.5), percentile(times, 0.99), percentile([7], 0.99), percentile([], 0.5)] == [
        100,
        198,
        7,
        0,
    ]
