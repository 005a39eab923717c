"""A real `numerica serve`, set up with the files of deploy/ and run as docs/operating.md says."""

import asyncio
import json
import os
import re
import shutil
import sqlite3
import ssl
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from numerica_client.cli import main
from numerica_client.connection.connection import create_room
from numerica_client.connection.files import Progress
from numerica_client.saved.seats import SavedSeat, Seats
from numerica_server.config import Config
from numerica_server.server import Server
from tests.support.http import fetch
from tests.support.lines import play_a_round
from tests.support.nginx import DEPLOY, nginx, program
from tests.support.processes import PATIENCE, ServerProcess
from tests.support.wires import Wire

UNIT = (DEPLOY / "numerica.service").read_text()
NUMERICA = [sys.executable, "-m", "numerica_client.cli"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = dict(re.findall(r"^Environment=(?!NUMERICA_HOME)(\w+)=(.*)", UNIT, re.MULTILINE))
    with ServerProcess(tmp_path_factory.mktemp("home"), "--metrics-port=0", "--log-format=json", env=env) as server:
        yield server


def get(connection, path):
    with closing(connection):
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.getheader("Location") or response.read().decode()


def metrics(server):
    port = int(re.search(r"metrics at http://127\.0\.0\.1:(\d+)/metrics", server.log())[1])
    families = text_string_to_metric_families(get(HTTPConnection("127.0.0.1", port), "/metrics")[1])
    return {"/".join([each.name, *each.labels.values()]): each.value for kind in families for each in kind.samples}


async def seated(server):
    ada = await Wire.open(f"ws://127.0.0.1:{server.port}/ws")
    await ada.hello("create", name="Ada\nforged", settings={"deal": 1, "beat": 10})
    await ada.do("start")
    return ada


async def test_a_round_through_nginx_with_tls_and_a_sub_path(server, tmp_path):
    with nginx(tmp_path, server.port) as (plain, secure):
        trust = ssl.create_default_context(cafile=tmp_path / "authority.pem")

        def page(path):
            return get(HTTPSConnection("127.0.0.1", secure, context=trust, timeout=PATIENCE), path)

        assert get(HTTPConnection("127.0.0.1", plain), "/numerica/") == (301, "https://127.0.0.1/numerica/")
        assert page("/numerica/healthz") == (200, "ok\n")
        assert page("/numerica/metrics")[0] == 404
        key = {"Authorization": f"Bearer {'k' * 22}"}
        assert (await fetch(secure, "/numerica/api/me", trust, method="DELETE", headers=key)).status == 204
        script = re.search(r'src="([^"]+)"', page("/numerica/KWTBR")[1])[1]
        assert page(f"/numerica/{script}")[0] == 200

        site = f"127.0.0.1:{secure}"
        browser = await Wire.open(f"wss://{site}/numerica/ws", ssl=trust, origin=f"https://{site}")
        await browser.drop()
        command = [*NUMERICA, "loadtest", f"https://{site}/numerica", "--tables=1", "--players=2", "--json"]
        env = os.environ | {"SSL_CERT_FILE": str(tmp_path / "authority.pem")}
        found = await asyncio.to_thread(subprocess.check_output, command, env=env)
    assert json.loads(found)["tallies"] == 2


@pytest.mark.slow
async def test_a_file_comes_through_nginx_with_its_length(server, tmp_path, monkeypatch):
    with nginx(tmp_path, server.port) as (_, secure):
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        async with await create_room(f"https://127.0.0.1:{secure}/numerica", "Ada", beat=0) as ada:
            await play_a_round(ada)
            fetched = await ada.export("csv", progress=(progress := Progress()))
    assert (progress.done, progress.total, b'"Ada"' in fetched.data) == (len(fetched.data), len(fetched.data), True)


def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = tmp_path / "numerica.service"
    unit.write_text(UNIT.replace("/opt/numerica/bin/numerica", sys.executable))
    done = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert (done.returncode, "numerica.service" in done.stderr) == (0, False), done.stderr


def test_systemd_keeps_restarting_for_as_long_as_the_database_is_down():
    unit, service = UNIT.split("[Service]")  # The limit is heeded only in the first section.
    assert "\nStartLimitIntervalSec=0\n" in unit
    assert "\nRestart=on-failure\n" in service


@pytest.mark.slow
async def test_serve_lets_a_match_of_the_first_release_expire_unless_it_was_hosted_here(tmp_path):
    for home in (tmp_path / "server", tmp_path / "family"):
        home.mkdir()
        shutil.copyfile(Path(__file__).parents[1] / "fixtures" / "rooms-v2.sqlite3", home / "rooms.sqlite3")
        with closing(sqlite3.connect(home / "rooms.sqlite3")) as file, file:
            file.execute("UPDATE rooms SET used = ?", [time.time() - 91 * 86_400])
    hosted = {"room": "JMFDK", "invites": [], "token": None, "role": "player", "name": "Ada", "asked_name": "Ada"}
    seat = SavedSeat(**hosted, own_room={"command": "host", "port": 5213})
    with Seats(tmp_path / "family").new(seat) as held:
        held.save(seat)
    with ServerProcess(tmp_path / "server") as server, ServerProcess(tmp_path / "family") as family:
        answers = []
        for each in (server, family):
            while "old rooms" not in each.log():  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            wire = await Wire.open(f"ws://127.0.0.1:{each.port}/ws")
            answers.append(await wire.hello("resume", room="JMFDK", token="KTXtMShMII1tp4-P8OEeTWgchug3LWhD"))
            await wire.drop()
    assert ("has expired" in answers[0]["message"], answers[1]["type"]) == (True, "welcome")


async def test_metrics_count_what_happens_and_the_log_keeps_its_secrets(server):
    before = metrics(server)
    ada = await seated(server)
    await ada.move(1, 1, "c1-s1")
    await ada.move(2, 1, "hand-c1")
    await ada.next("ack")
    after = metrics(server)
    for name in ("moves_total", "refusals_total/illegal_move"):
        assert after[f"numerica_{name}"] - before[f"numerica_{name}"] == 1
    assert min(after[f"numerica_{name}"] for name in ("rooms", "seats", "sockets")) >= 1
    assert after["numerica_commit_seconds_count"] > before["numerica_commit_seconds_count"]
    assert "numerica_loop_lag_seconds_bucket/+Inf" in after
    assert f"room {ada.room} opened" in [json.loads(line)["message"] for line in server.log().splitlines()]
    assert not re.search(f"{ada.token}|forged", server.log())
    await ada.drop()


async def test_a_backup_of_a_running_store_holds_its_games(server, tmp_path):
    ada = await seated(server)
    backup = [*NUMERICA, "store", "backup", tmp_path / "backup"]
    await asyncio.to_thread(subprocess.check_call, backup, env=os.environ | {"NUMERICA_HOME": str(server.home)})
    await ada.drop()
    async with Server(Config(store=f"sqlite:{tmp_path / 'backup'}")) as restored:
        back = await Wire.open(f"ws://127.0.0.1:{await restored.listen('127.0.0.1', 0)}/ws")
        assert (await back.hello("resume", room=ada.room, token=ada.token))["view"]["call"]["index"] == 1
        await back.drop()


def test_a_metrics_port_that_is_taken(server):
    done = subprocess.run(
        [*NUMERICA, "serve", "--port=0", "--store=memory:", f"--metrics-port={server.port}"], capture_output=True
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (6, 1)
    assert b"Cannot serve metrics" in done.stderr


def test_serve_raises_its_open_file_limit_and_says_what_it_caps():
    limited = ["sh", "-c", 'ulimit -Sn 100; ulimit -Hn 564; exec "$@"', "sh", *NUMERICA, "serve", "--port=0"]
    with subprocess.Popen(limited, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.terminate()
        log = process.stderr.read()
    assert "the open-file limit caps this server at 500 players" in log
    assert "metrics" not in log


def test_a_load_test_is_bounded(capsys):
    with pytest.raises(SystemExit) as ended:
        main(["loadtest", "127.0.0.1:1", "--tables=1000", "--players=1000"])
    assert ended.value.code == 2
    assert "at most 25,000" in capsys.readouterr().err
