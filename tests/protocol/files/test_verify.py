import json

import pytest

from numerica_protocol.deals import commitment
from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import BadRecord, replay, verify
from tests.support.games import NUMERICA
from tests.support.records import RECORD_V1, RECORD_V2, kept_record

TEXT = RECORD_V1.read_text(encoding="utf-8")


def changed(path, value):
    """The kept record with one value, such as "rounds.0.salt", replaced."""
    record = part = json.loads(TEXT)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = value(part[last]) if callable(value) else value
    return json.dumps(record).encode()


def resealed(played):
    order = played["order"][::-1]
    return played | {"order": order, "commitment": commitment(played["salt"], order)}


def test_a_record_of_version_1_opens_and_is_sound():
    record = kept_record()
    verify(record)
    assert [(player.name, player.total) for player in record.players] == [("Ada", 114), ("Zoë", 58), ("Gran", 87)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_record_opens_after_an_editor_saved_it_again(encoding):
    text = json.dumps(json.loads(TEXT) | {"added later": 1}, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(text.encode(encoding)) == kept_record()


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not a Numerica record"),
        (b'"Rank","Name"\r\n', "not a Numerica record"),
        (b'{"version": 7}', "not a Numerica record"),
        (b"[" * 100_000, "not a Numerica record"),
        (b"\x89PNG\xff\xfe\x00", "not a Numerica record"),
        (TEXT[:500].encode(), "damaged. Invalid JSON: EOF"),
        (b'{"format": "numerica-record", "version": 3, "rounds": "otherwise"}', "version 3.*reads up to 2"),
        (changed("version", "1"), "version should be a whole number"),
        (changed("game", "chess"), "damaged. game: "),
        (changed("rounds.1.order.3", 14), "damaged. rounds.1.order.3: "),
        (changed("players.0.total", True), "damaged. players.0.total: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, complaint):
    with pytest.raises(BadRecord, match=complaint):
        read_record(data)


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("players.1.seat", 1, "Two players have the same seat"),
        ("players.1.total", 59, "Zoë has a total of 59, but the rounds add up to 58"),
        ("rounds", [], "no rounds"),
        ("rounds", lambda rounds: rounds[1:], "Round 2 stands where round 1 should"),
        ("rounds.2.order", lambda order: order[:-1], "Round 3: That order has three"),
        ("rounds.0.order", lambda order: order[::-1], "Round 1: The order and its salt do not give the commitment"),
        ("rounds.0.commitment", None, "Round 1: The commitment is missing"),
        ("rounds.0.salt", None, "Round 1: The salt is missing"),
        ("rounds.0", resealed, "Round 1: The order is not that of deal 3"),
        ("rounds.0.deal", None, "The number of the deal is missing"),
        ("rounds.1", resealed, "Round 2: The order is not that of the daily deal of 2026-12-25"),
        ("rounds.1.day", None, "The day of the daily deal is missing"),
        ("rounds.0.boards.0.seat", 9, "a board for seat 9, but no such player"),
        ("rounds.0.boards", lambda boards: boards * 2, "Round 1, Ada: There are two boards"),
        ("rounds.0.boards.0.score", 52, "Round 1, Ada: The score is given as 52, but the stacks hold 35"),
        ("rounds.0.boards.0.hints", -1, "Hints cannot have been taken on -1 calls"),
        ("rounds.0.boards.0.tops", [1, 1, 1, 1], "not those that the moves give"),
        ("rounds.0.boards.0.moves", lambda moves: moves[:-1], "moves for 51 calls, and 52 were made"),
        (
            "rounds.0.boards.0.moves.1",
            "hand-s2",
            "Ada: At call 2, a 7, hand-s2 is against the rules. Stack 2 wants a 1",
        ),
        ("rounds.0.boards.0.moves.1", "hand-c2 hand-c2", "no counter in hand"),
        ("rounds.0.boards.0.moves.1", "", "At call 2, a 7, the counter was never placed"),
        ("rounds.0.boards.0.moves.1", "hand-\x1bc5", '"hand-c5" is not a move'),
        ("rounds.2.boards.0.moves.51", lambda moves: moves.split()[0], "Round 3, Ada: The board was not played out"),
        ("rounds.0.boards.2.tops", [13, 13, 9, 1], "Gran: The score is given as 35, but the stacks hold 36"),
        ("rounds.0.boards.2.tops", [14, 13, 8, 0], "Gran: Stack 1 cannot have 14 on top"),
        ("rounds.0.boards.2.tops", None, "neither moves nor top numbers"),
    ],
)
def test_the_first_thing_that_is_wrong_is_named(path, value, complaint):
    with pytest.raises(BadRecord, match=complaint):
        verify(read_record(changed(path, value)))


def test_replay_gives_a_board_call_by_call():
    played = kept_record().rounds[0]
    ada, zoe, gran = (replay(NUMERICA, played, row) for row in played.boards)
    assert [turn.before.hand for turn in ada] == played.order
    assert ada[1].after.columns == ((3,), (7,), (), ())
    assert ada[-1].after.score == 35
    assert [call for call, turn in enumerate(zoe, 1) if turn.steps[0][1]] == [20, 21]
    assert gran == []


def test_a_kept_record_of_version_2_verifies_and_is_written_back_the_same():
    record = read_record(RECORD_V2.read_bytes())
    verify(record)
    assert {player.name: player.total for player in record.players} == {"Ada": 104, "Bo": 0, "Cy": 52, "Gran": 56}
    assert record.model_dump_json() + "\n" == RECORD_V2.read_text()
