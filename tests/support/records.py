from pathlib import Path

from numerica_protocol.files.record_file import read_record

KEPT = Path(__file__).parents[1] / "fixtures"
RECORD_V1 = KEPT / "record-v1.json"
"""Three rounds of partners: a numbered deal, the daily deal and a real box. It must open for ever."""
RECORD_V2 = KEPT / "record-v2.json"
"""Two rounds with an absent player and a change of teams."""
RECORD_V2_JUNIOR = KEPT / "record-v2-junior.json"
"""One round of a game whose rules are in the record."""
STATS_V1 = KEPT / "stats-v1.sqlite3"
STATS_V2 = KEPT / "stats-v2.sqlite3"
"""The rounds of STATS_V1, then two of Junior and one of a game that is not installed."""


def kept_record():
    return read_record(RECORD_V1.read_bytes())
