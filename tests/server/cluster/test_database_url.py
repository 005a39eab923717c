import logging
import subprocess
import sys
import traceback

import pytest

from numerica_server.store.base import StoreError

HEAD, TAIL = "Xyzzy", "Plugh"


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgresql://ada:{head}{tail}@127.0.0.1:{port}/postgres", "password authentication failed"),
        ("postgres://ada@127.0.0.1:{port}/postgres?password={head}{tail}", "password authentication failed"),
        ("postgresql://ada:{head}@{tail}@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("postgresql://ada:{head}/{tail}@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("postgresql://ada:{head}%{tail}@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("postgresql://ada@127.0.0.1:{port}/postgres?password={head}&{tail}", "write @ as %40"),
        ("postgresql://127.0.0.1:{head}{tail}/postgres", "USER:PASSWORD@HOST"),
        ("postgresql://ada:{head}@[::1/{tail}", "USER:PASSWORD@HOST"),
        ("postgresql:/ada:{head}{tail}@127.0.0.1/postgres", "A store is"),
    ],
)
async def test_the_password_is_in_no_error_or_log(postgres, start_node, caplog, url, words):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, "psycopg")
    with pytest.raises(StoreError, match=words) as raised:
        await start_node(store=url.format(head=HEAD, tail=TAIL, port=postgres.port))
    shown = "".join(traceback.format_exception(raised.value)) + caplog.text
    assert HEAD not in shown
    assert TAIL not in shown


def test_a_single_server_loads_none_of_this_and_without_the_driver_a_node_says_what_to_install():
    script = """if True:
        import asyncio, sys
        sys.modules["psycopg"] = None
        from numerica_client.cli import run_server
        from numerica_client.cli import main

        async def alone():
            async with run_server.Server(run_server.Config()):
                assert "numerica_server.cluster" not in sys.modules

        asyncio.run(alone())
        sys.argv[1:] = ["serve", "--port", "0", "--store", "postgresql://127.0.0.1/numerica"]
        main()"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert done.stderr.endswith("needs its driver: in a clone, pip install '.[postgres]'\n")
    assert "Traceback" not in done.stderr


async def test_a_password_that_the_database_quotes_is_starred_out(postgres, start_node):
    with pytest.raises(StoreError, match=r'database "\*\*\*" does not exist'):
        await start_node(store=f"postgresql://numerica:{HEAD}@127.0.0.1:{postgres.port}/{HEAD}")
