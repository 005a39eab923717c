"""The welcomes that a host, a guest, a caller and a watcher get at moments of an evening."""

from numerica_client.connection.connection import Connection
from numerica_client.connection.link import dial
from numerica_protocol.board import Move
from numerica_protocol.wire import commands as c
from tests.client.web.pages import order_from
from tests.support.games import NUMERICA


class Recorder:
    """Keeps the welcome that a seat would get at moments of an evening."""

    def __init__(self, party):
        self.party, self.welcomes = party, []

    async def record(self, seat):
        server = seat.link.invite
        socket, frame = await dial(server, c.Resume(room=server.code, token=seat.link.token, described=True))
        self.welcomes.append(frame[0].model_dump(mode="json", by_alias=True))
        return self.party.kept(Connection(server, socket, frame))


async def call(host, *numbers):
    for number in numbers:
        await host.draw(number)
        await host.go_on()


async def record_evening(party):
    recorder, order = Recorder(party), order_from(NUMERICA, 2, 1, 9)
    host = await party.host(calling="box", rounds=2, hints=True, keep_host=True)
    bo = await party.guest("Bo")
    await host.ask(c.AddSeat(name="Gran"))
    host = await recorder.record(host)
    bo = await recorder.record(bo)
    await host.start()
    await host.draw(2)
    host.play(Move("hand", "c1"))
    await host.go_on()
    host = await recorder.record(host)  # The next number is to be drawn.
    await host.draw(1)
    host.play(Move("hand", "s1"))
    await host.go_on()
    await host.draw(9)
    host = await recorder.record(host)  # A counter is in hand, and another can be lifted.
    bo = await recorder.record(bo)
    await host.go_on()
    await call(host, *order[3:])
    await host.until(lambda table: table.phase == "entering")
    host = await recorder.record(host)
    await host.ask(c.SkipEntries())
    host = await recorder.record(host)
    bo = await recorder.record(bo)
    away = await party.guest("Di")
    await host.start()
    await away.close()
    await party.guest("Cy")
    await host.until(lambda table: table.seats.count == 5 and not table.seats.seats[3].connected)
    host = await recorder.record(host)  # Bo leads, and Di's seat can be given.
    await recorder.record(bo)
    await host.ask(c.EndMatch())
    await host.ask(c.Strike(seat=2, struck=True))
    await host.ask(c.Remove(seat=2))
    await host.ask(c.Lock(locked=True))
    await recorder.record(host)

    caller = await party.host(role="caller", calling="box", partners="players")
    await recorder.record(await party.guest("Bo"))  # He may pick his team.
    caller = await recorder.record(caller)
    await caller.start()
    await call(caller, 7, 8)
    caller = await recorder.record(caller)
    await caller.ask(c.Pause(paused=True))
    await recorder.record(caller)
    await recorder.record(await party.guest("Wes", role="watcher"))

    solo = await party.host(order=[*sorted(NUMERICA.box)[:-2], 13, 13])
    await solo.start()
    async for board in solo.turns():
        solo.play(Move("hand", "c1") if board.hand == 13 else board.stackings("hand")[0])
        if solo.table.is_last_call:
            break
    await solo.ask(c.Ping())
    await recorder.record(solo)  # Only lifts and Finish are left.
    return recorder.welcomes
