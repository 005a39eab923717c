"""Searching the rows of a result."""

from numerica_protocol.text import name_key
from numerica_protocol.wire import api


def rows_named(result: api.Result, text: str) -> list[api.ResultRow]:
    """Those with that in their name, or all for no text."""
    wanted = name_key(text)
    return [row for row in result.scores if wanted in name_key(row.name)] if wanted else result.scores
