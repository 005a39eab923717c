"""The log of `numerica serve`: one line an event, as text or as JSON."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Literal

LogFormat = Literal["text", "json"]


def begin_logging(log_format: LogFormat) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine(log_format))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("numerica_server").setLevel(logging.INFO)
    logging.captureWarnings(True)


class OneLine(logging.Formatter):
    def __init__(self, log_format: LogFormat) -> None:
        super().__init__()
        self._log_format = log_format

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "message": _message(record),
        }
        if record.exc_info and record.exc_info[1]:
            fields["traceback"] = _traceback(record.exc_info[1])
        if self._log_format == "json":
            return json.dumps(fields)
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in " ".join(fields.values()))


def _message(record: logging.LogRecord) -> str:
    # After their first line, the loop's reports and Python's warnings quote arguments, which may be frames or events.
    message = record.getMessage()
    return message.partition("\n")[0] if record.name in ("asyncio", "py.warnings") else message


def _traceback(error: BaseException) -> str:
    """The kind of the error and where it came from, innermost first. Its text could quote a token or an order."""
    frames = reversed(traceback.extract_tb(error.__traceback__))
    places = (f"{'/'.join(frame.filename.split('/')[-2:])}:{frame.lineno} {frame.name}" for frame in frames)
    return f"Traceback: {type(error).__name__} at {' < '.join(places)}"
