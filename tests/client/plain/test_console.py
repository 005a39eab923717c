"""In a process of its own, since what is tested is real pipes and the way that Python exits."""

import subprocess
import sys

from tests.support.lines import GUARD_SECONDS

ECHO = """
import asyncio
from numerica_client.plain.console import Console

async def echo(console):
    while (line := await console.read()) is not None:
        console.say(f"{len(line)} {line[:9]}")
        if console.unheard.is_set():
            reading = asyncio.create_task(console.read())
            await asyncio.sleep(0)
            return reading.cancel()

asyncio.run(echo(Console()))
"""
COMMAND = [sys.executable, "-X", "utf8", "-c", ECHO]


def test_any_bytes_make_lines_with_no_escape_code():
    typed = b"s3\r\n\xff\xfe\n\x1b[2Jx\n" + b"y" * 1_000_000 + b"\nlast"
    done = subprocess.run(COMMAND, input=typed, capture_output=True, timeout=GUARD_SECONDS, check=True)
    first, broken, escape, long, last = done.stdout.decode().splitlines()
    assert (first, broken, escape, last) == ("3 s3 ", "2 \ufffd\ufffd", "5 [2Jx", "4 last")
    assert 4096 < int(long.split()[0]) < 30_000


def test_lines_are_flushed_and_neither_closed_output_nor_open_input_upsets_the_exit():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(COMMAND, bufsize=0, **pipes) as process:
        process.stdin.write(b"one\n")
        assert process.stdout.readline().strip() == b"3 one"
        process.stdout.close()
        process.stdin.write(b"two\n")
        assert process.wait(GUARD_SECONDS) == 0
        assert process.stderr.read() == b""
