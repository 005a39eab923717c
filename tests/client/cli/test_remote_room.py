import json

import pytest

from numerica_client import create_room
from numerica_client.cli.exits import Exit, Failure, status_of
from numerica_client.cli.new_room import NewRoom
from numerica_client.cli.remote_room import host_remote, join_remote
from numerica_client.connection import connection
from numerica_client.connection.connection import HELLO_TRIES
from numerica_client.connection.dial import CutOff, Refused, dial
from numerica_client.connection.invite import Invite
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.settings import Settings
from numerica_server.config import Config
from numerica_server.server import Server
from tests.support.sitters import sitters


@pytest.fixture
async def host(server_url):
    async with await create_room(server_url, "Hal") as hal:
        yield hal


@pytest.fixture
async def sit(tmp_path, monkeypatch, server_url):
    async with sitters(tmp_path, monkeypatch) as sit:
        yield sit


@pytest.fixture
def enter(sit, host):
    return lambda name=None, role="player": sit(join_remote, host.link.invite, role, name)


@pytest.fixture
def saved(tmp_path):
    return lambda: [json.loads(path.read_text()) for path in tmp_path.glob("seats/*.json")]


async def away(host, seat):
    await host.until(lambda table: any(row.seat == seat and not row.connected for row in table.seats.seats))


async def test_the_same_invite_finds_the_seat_again(enter, sit, host):
    first = await enter("Ada")
    assert await first.quit("keep_seat") == f"Your seat is kept. To go back: numerica join {host.link.invite}"
    typed = Invite.read(f" {host.link.invite} /".lower().removeprefix(" http://"))
    again = await sit(join_remote, typed, "player", None)
    assert (again.table.me.seat, again.table.me.name) == (first.table.me.seat, "Ada")


async def test_a_second_join_is_a_new_player_and_each_finds_its_own_seat(enter):
    first, second = await enter("Ada"), await enter("Ada")
    assert second.table.me.name == "Ada 2"
    await second.quit("keep_seat")
    assert (await enter("Ada")).table.me.name == "Ada 2"
    assert first.connection.link.status.state == "up"


async def test_another_name_or_role_does_not_take_the_saved_seat(enter):
    ada = await enter("Ada")
    await ada.quit("keep_seat")
    others = [await enter("Bo"), await enter(role="watcher"), await enter(role="caller")]
    assert ada.table.me.seat not in [other.table.me.seat for other in others]
    assert "numerica watch" in await others[1].quit("keep_seat")
    assert "numerica call" in await others[2].quit("keep_seat")


async def test_leaving_gives_the_seat_up(enter, host, saved):
    assert await (await enter("Ada")).quit("leave") == "You left the room."
    await host.until(lambda table: [row.name for row in table.seats.seats if row.status == "seated"] == ["Hal"])
    assert saved() == []


async def test_a_seat_is_kept_if_the_room_did_not_hear_of_the_leaving(sit, saved, capsys):
    async with Server(Config(store="memory:")) as server:
        address = Invite("127.0.0.1", await server.listen("127.0.0.1", 0))
        ada = await sit(host_remote, address, NewRoom("Ada", "player", Settings(), 0, "club"))
    await ada.connection.until(lambda _: ada.connection.link.status.state == "down")
    assert "Your seat is kept" in await ada.quit("leave")
    assert "did not hear" in capsys.readouterr().err
    assert len(saved()) == 1


async def test_a_removed_player_comes_back_once_restored(enter, host):
    ada = await enter("Ada")
    await host.ask(c.Remove(seat=ada.table.me.seat))
    with pytest.raises(Failure, match="removed you") as failure:
        await ada.ended()
    assert failure.value.status == Exit.SEAT_GONE
    with pytest.raises(Refused, match="removed you"):
        await enter()
    await host.ask(c.Restore(seat=ada.table.me.seat))
    assert (await enter()).table.me.seat == ada.table.me.seat


async def test_a_given_seat_is_saved_for_its_new_holder_and_dropped_for_the_old(enter, host, saved, capsys):
    ada = await enter("Ada")
    seat = ada.table.me.seat
    await ada.quit("keep_seat")
    await away(host, seat)
    cy = await enter("Cy", "watcher")
    await host.ask(c.GiveSeat(seat=seat, to=cy.table.me.seat))
    await cy.connection.until(lambda table: table.me.seat == seat)

    assert (await enter("Ada")).table.me.name == "Ada 2"
    assert "The seat that you had as Ada is gone." in capsys.readouterr().out
    assert "numerica join" in await cy.quit("keep_seat")
    assert (await enter("Cy")).table.me.seat == seat
    assert len(saved()) == 2


async def test_a_watcher_of_a_room_that_closes_is_not_at_fault(enter, host, saved):
    watcher = await enter(role="watcher")
    await host.leave()
    assert await watcher.ended() == "Everybody has left the room."
    assert saved() == []


async def test_a_seat_that_cannot_be_saved_is_played_all_the_same(enter, tmp_path, capsys):
    (tmp_path / "seats").touch()
    ada = await enter("Ada")
    assert "Your seat cannot be saved" in capsys.readouterr().err
    assert await ada.quit("keep_seat") == "Your seat was not saved."


async def test_a_host_on_a_server_comes_back_with_join(sit, server_url):
    opening = NewRoom("Ada", "player", Settings(game="calculation"), 2, "leaflet")
    ada = await sit(host_remote, Invite.read_server(server_url), opening)
    await ada.connection.until(lambda table: [row.level for row in table.seats.seats] == [None, "leaflet", "leaflet"])
    assert not ada.room_info.runs_room
    await ada.quit("keep_seat")
    again = await sit(join_remote, ada.connection.link.invite, "player", None)
    assert again.table.is_host
    assert again.table.rules.game == "calculation"


async def test_too_many_bots_leave_no_half_made_room(sit, server_url, saved):
    with pytest.raises(Refused, match="all the bots"):
        await sit(host_remote, Invite.read_server(server_url), NewRoom("Ada", "player", Settings(), 99, "leaflet"))
    assert saved() == []


@pytest.mark.parametrize("lost", [1, HELLO_TRIES], ids=["by itself", "on the next run"])
async def test_a_lost_welcome_leaves_no_ghost(enter, sit, host, monkeypatch, lost):
    cuts = iter(range(lost))

    async def cut_before_the_welcome(invite, hello):
        socket, frame = await dial(invite, hello)
        if next(cuts, None) is None:
            return socket, frame
        socket.transport.abort()
        raise CutOff("The link was cut.")

    monkeypatch.setattr(connection, "dial", cut_before_the_welcome)
    monkeypatch.setattr(connection, "back_off", lambda failures: 0)
    if lost == HELLO_TRIES:
        with pytest.raises(CutOff) as failure:
            await enter("Bo")
        assert status_of(failure.value) == Exit.UNREACHABLE
    bo = await enter("Bo")
    assert [row.name for row in bo.table.seats.seats] == ["Hal", "Bo"]
