import json
import logging
import sys

import pytest

from numerica_server.logs import OneLine

FORGED = "Ada\n2030-01-31 ERROR forged\r\x1b[2J\u2028\x85é"


def line(log_format, message, *arguments, name="numerica_server", exc_info=None):
    return OneLine(log_format).format(logging.LogRecord(name, logging.INFO, "", 1, message, arguments, exc_info))


def test_text_cannot_forge_a_line():
    assert line("text", "from %s", FORGED).endswith(r" INFO from Ada\n2030-01-31 ERROR forged\r\x1b[2J\u2028\x85é")


def test_json_keeps_the_text_on_one_line():
    written = line("json", "from %s", FORGED)
    assert written.isprintable()
    assert json.loads(written)["message"] == f"from {FORGED}"
    assert list(json.loads(written)) == ["time", "level", "message"]


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_traceback_is_one_line_and_quotes_no_value(log_format):
    try:
        {}["secret-token"]
    except KeyError:
        written = line(log_format, "room KWTBR failed", exc_info=sys.exc_info())
    assert "Traceback: KeyError at server/test_logs.py:" in written
    assert written.isprintable()
    assert "secret" not in written


def test_what_the_loop_quotes_is_left_out():
    assert line("text", "Exception in callback\nhandle: secret-token", name="asyncio").endswith("in callback")
