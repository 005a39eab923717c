"""A file of 3.9 MB on a link of 2 Mbit/s or less, on a fake clock."""

import asyncio

import pytest

from numerica_client.connection.connection import resume_seat
from numerica_client.connection.dial import Unreachable
from numerica_client.connection.files import Progress
from numerica_client.saved.exports import save_export
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.archive.files import service
from numerica_server.net.file_line import ASKS_FOR_FILE, AT_ONCE
from numerica_server.net.http_connection import HttpConnection
from tests.support.http import fetch
from tests.support.stage import play_out

TEXT = "".join(f"{number:09} é\n" for number in range(300_000))
TWO_MEGABITS = 250_000


@pytest.fixture
async def ada(stage, relay, monkeypatch):
    """Her link is slow, and her match's record is TEXT."""

    def build(source, form):
        frame = b"[%b]" % m.write_message(m.File(format="record", name="a.json", text=TEXT))
        return "a.json", frame if form.as_frame else TEXT.encode()

    monkeypatch.setattr(service, "build", build)
    host, _ = await stage.playing()
    await play_out(host)
    await fetch(stage.port, "/healthz")  # The first request waits for an import, in real time.
    relay.bytes_per_second = TWO_MEGABITS
    async with await stage.clock.run(resume_seat(f"{relay.url}/{host.room}", host.token)) as ada:
        yield ada
        relay.bytes_per_second = None
        for route in relay.routes:
            route.cut()
        await stage.clock.advance(0.5)


async def until_it_is_coming(stage, progress):
    async with asyncio.timeout(30):
        while not progress.done:
            await stage.clock.advance(0.25)


@pytest.mark.parametrize("rate", [TWO_MEGABITS, TWO_MEGABITS // 8])
async def test_it_comes_over_http_with_its_progress_however_long_it_takes(
    ada, stage, relay, tmp_path, monkeypatch, rate
):
    monkeypatch.chdir(tmp_path)
    relay.bytes_per_second, lines, began = rate, [], stage.clock.now
    path = await stage.clock.run(save_export(ada, "record", report=lines.append), within=200)
    assert path.read_bytes() == TEXT.encode()
    assert stage.clock.now - began >= 3_800_000 / rate
    shares = [int(line.split()[1][:-1]) for line in lines if line.endswith("% of 3.9 MB…")]
    assert (shares == sorted(shares), shares[0] < 10, shares[-1] > 90) == (True, True, True)
    assert len(relay.routes) == 2, "her socket, and the one request"


async def test_it_comes_on_the_socket_of_a_client_that_pings_and_then_play_goes_on(ada, stage, relay):
    heard = []
    ada.listen(heard.append)
    ada.send(c.Export(format="record"))
    await stage.clock.advance(2)
    await stage.clock.run(ada.ask(c.Chat(text="behind the file")))
    assert [type(each) for each in heard] == [m.File, m.Said]
    assert (heard[0].text == TEXT, len(relay.routes)) == (True, 1)


async def test_a_broken_link_leaves_nothing_on_disk(ada, stage, relay, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("numerica_client.saved.exports.Progress", lambda: progress)
    progress = Progress()
    saving = asyncio.create_task(save_export(ada, "record"))
    await until_it_is_coming(stage, progress)
    relay.route.cut()
    with pytest.raises(Unreachable, match="broke before the whole file had come"):
        await stage.clock.run(saving)
    assert list(tmp_path.iterdir()) == []


async def test_a_reader_that_stops_is_dropped_over_http(ada, stage, relay):
    def requests():
        return sum(isinstance(each, HttpConnection) for each in stage.server.listener.sockets)

    progress = Progress()
    saving = asyncio.create_task(ada.export("record", progress=progress))
    await until_it_is_coming(stage, progress)
    relay.route.is_stalled = True
    await stage.clock.advance(15)
    assert requests() == 1
    await stage.clock.advance(10)
    assert (requests(), progress.done < progress.total) == (0, True)
    saving.cancel()


async def test_a_reader_that_stops_is_dropped_from_the_socket_even_if_it_goes_on_talking(ada, stage):
    bo = await stage.seated("join", room=ada.table.code, name="Cy")
    await bo.send("export", format="record")
    bo.socket.transport.pause_reading()
    for _ in range(5):
        assert bo.seat in stage.server.rooms.running[bo.room].guests
        await bo.send("ping")
        await stage.clock.advance(4.5)
    assert bo.seat not in stage.server.rooms.running[bo.room].guests


async def test_requests_for_files_that_never_finish_hold_up_no_page_and_another_file_only_briefly(ada, stage, relay):
    relay.bytes_per_second, began = None, stage.clock.now
    for _ in range(2 * AT_ONCE):
        _, writer = await asyncio.open_connection("127.0.0.1", stage.port)
        stage.exits.callback(writer.close)
        writer.write(ASKS_FOR_FILE)
    await stage.clock.settle()
    assert (await fetch(stage.port, "/healthz")).status == 200
    progress = Progress()
    saving = asyncio.create_task(ada.export("record", progress=progress))
    await until_it_is_coming(stage, progress)
    assert 1 < stage.clock.now - began < 10
    assert (await stage.clock.run(saving)).data == TEXT.encode()
