import ast
import asyncio
import json
import re
import secrets
import sys
from datetime import datetime
from pathlib import Path

import pytest

import numerica_client
from numerica_client import Move, NumericaError, create_room, join_room, make_challenge, new_board, resume_seat

MANUAL = (Path(__file__).parents[2] / "docs" / "scripting.md").read_text(encoding="utf-8")


async def play_round(host):
    await host.start()
    async for board in host.turns():
        host.play(board.legal_moves()[0])


async def test_the_manuals_script_plays_a_match_as_a_bot_and_leaves(server_url, tmp_path):
    script, rows = tmp_path / "shorty.py", []
    script.write_text(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    async with asyncio.timeout(120), await create_room(server_url, "Ada", game="junior", rounds=2, beat=0) as host:
        bot = await asyncio.create_subprocess_exec(sys.executable, script, host.invite, stdout=asyncio.subprocess.PIPE)
        await host.until(lambda table: table.seats.players == 2)
        for _ in range(2):
            await play_round(host)
            rows += [row for row in host.table.tally.scores if row.name == "Shorty"]
        printed, _ = await bot.communicate()
        await host.until(lambda table: table.seats.players == 1)
    assert (printed.decode().splitlines(), bot.returncode) == ([f"I scored {row.score}" for row in rows], 0)
    assert [(row.kind, row.placed_for) for row in rows] == [("bot", 0)] * 2


async def test_a_script_adds_a_bot_resumes_its_seat_and_fetches_the_record(server_url):
    async with await create_room(server_url, "Ada", game="junior", rounds=1, beat=0) as first:
        await first.add_bot("leaflet")
        with pytest.raises(NumericaError, match="level"):
            await first.add_bot("wizard")
        with pytest.raises(NumericaError):
            await first.fetch_record()
    async with await resume_seat(first.invite, first.token) as host:
        await play_round(host)
        record = json.loads(await host.fetch_record())
    assert sorted((player["name"], player["kind"]) for player in record["players"]) == [
        ("Ada", "person"),
        ("Leaflet bot", "bot"),
    ]
    with pytest.raises(NumericaError) as refused:
        await resume_seat(first.invite, "x" * 32)
    assert refused.value.code == "bad_token"


async def test_a_bot_cannot_enter_a_challenge(server_url):
    invite = await make_challenge(server_url, "k" * 22)
    with pytest.raises(NumericaError, match="a bot cannot enter"):
        await join_room(invite, "Shorty", role="bot", key="k" * 22)
    assert not (await numerica_client.read_challenge(invite, "k" * 22)).scores


def test_a_new_board_is_ready_for_its_first_call():
    assert new_board().holding(1).play(Move("hand", "s1")).score == 1
    assert (new_board("calculation").score, new_board("calculation").wanted(1)) == (4, 4)
    with pytest.raises(NumericaError, match="There is no game"):
        new_board("chess")


async def test_the_manuals_challenge_is_made_played_and_read(server_url, capsys):
    example = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    names = {name: getattr(numerica_client, name) for name in numerica_client.__all__}
    names |= {"server": server_url, "secrets": secrets}
    await eval(compile(example, "example", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    assert capsys.readouterr().out == f"1 Shorty {names['seat'].table.my_row.total}\n"
    assert (names["seat"].invite, names["seat"].table.tally.round) == (names["invite"], 2)


@pytest.mark.parametrize(
    ("terms", "cause"), [({"closes": datetime(2099, 1, 1)}, "no offset"), ({"round_count": 2}, "no such term")]
)
async def test_a_wrong_term_is_named(server_url, terms, cause):
    with pytest.raises(NumericaError, match=cause):
        await make_challenge(server_url, "k" * 22, **terms)


def test_the_public_names_are_those_of_the_manual():
    released = ["Board", "Connection", "Move", "NumericaError", "create_room", "join_room"]
    assert numerica_client.__all__ == [*released, "make_challenge", "new_board", "read_challenge", "resume_seat"]
    for name in numerica_client.__all__:
        assert getattr(numerica_client, name).__name__ in MANUAL
    assert not hasattr(numerica_client, "Link")


async def test_a_wrong_setting_is_named(server_url):
    with pytest.raises(NumericaError, match="rounds: Input should be greater than or equal to 1"):
        await create_room(server_url, "Ada", rounds=0)
