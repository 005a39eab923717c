"""Files of each version go on opening."""

from pathlib import Path

from numerica_client.saved.matches import MatchCopy
from numerica_client.saved.players import Players
from numerica_client.saved.versioned import read_versioned
from numerica_protocol.files.verify import verify

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_players_of_version_1():
    players = read_versioned(FIXTURES / "players-v1.json", Players)
    assert [key.server for key in players.keys_of(players.current)] == ["http://192.168.1.20:5213", None]


def test_a_copy_of_version_1():
    copy = read_versioned(FIXTURES / "match-copy-v1.json", MatchCopy)
    assert (copy.mine.total, [row.rank for row in copy.result.scores]) == (28, [1, 1])
    verify(copy.record)
