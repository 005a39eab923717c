import io
import json
import tracemalloc

import pytest

from numerica_protocol.files import text_encoding
from numerica_protocol.files.record_file import RecordFile, read_record
from numerica_protocol.files.verify import BadRecord
from tests.support.records import RECORD_V1, RECORD_V2_JUNIOR, kept_record

TEXT = RECORD_V1.read_text(encoding="utf-8").strip()
FIELDS = json.loads(TEXT)


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(text_encoding, "PIECE", 61)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_keys_come_in_any_order_and_a_piece_may_end_anywhere(small_pieces, encoding):
    text = json.dumps(dict(reversed(FIELDS.items())), indent=1, ensure_ascii=False)
    assert read_record(text.encode(encoding)).model_dump() == kept_record().model_dump()


def test_rules_may_follow_the_rounds():
    data = RECORD_V2_JUNIOR.read_bytes()
    assert read_record(json.dumps(json.loads(data), sort_keys=True).encode()) == read_record(data)


def test_only_the_last_rounds_of_the_record_itself_count():
    decoys = '{"rounds": [1, {"round": 9}], "notes": {"rounds": [2]}, "rounds.item": 3,'
    assert read_record((decoys + TEXT[1:]).encode()) == kept_record()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (TEXT[:500], "Invalid JSON: EOF while parsing at line 1 column 500."),
        (TEXT[:-1] + ',\n\n "é" 1}', r"Invalid JSON: .*colon.* at line 3 column \d\."),
        (TEXT + "\nx", "Invalid JSON: .* at line 2 column 1."),
        (TEXT + ' "x', "Invalid JSON"),
        (TEXT[:-1] + ', "a": "\\udc00"}', "Invalid JSON: invalid escape at line 1"),
        (TEXT[:-1] + ', "a": 1e99999999999999999999}', "Invalid JSON: number out of range"),
        (TEXT[:-1] + ', "a": ' + "1" * 5000 + "}", "Invalid JSON: number out of range"),
        (TEXT[:-1] + ', "a": ' + "[" * 5000, "Invalid JSON: recursion limit"),
        (f"[{TEXT}]", "Input should be an object."),
        (json.dumps(FIELDS | {"rounds": [7]}), "rounds.0: Input should be an object."),
        (json.dumps(FIELDS | {"rounds": {"item": 7}}), "rounds: Input should be a valid array."),
        (json.dumps({"rounds": [7]} | FIELDS | {"rounds": [7], "room": 1}), "room: "),
        (TEXT.replace('"round":2', '"round":2.0'), "rounds.1.round: Input should be a valid integer."),
    ],
    ids=lambda value: value[:40] if len(value) < 100 else "",
)
def test_damage_is_named_with_its_place(small_pieces, text, complaint):
    with pytest.raises(BadRecord, match=f"^That record is damaged. {complaint}"):
        RecordFile(io.BytesIO(text.encode()))


def test_a_newer_version_is_named_even_after_rounds_that_make_no_sense():
    with pytest.raises(BadRecord, match="has version 3"):
        read_record(b'{"rounds": [1], "version": 3, "format": "numerica-record"}')


@pytest.mark.slow
def test_a_round_is_let_go_before_the_file_ends():
    def peak(rounds):
        file = io.BytesIO(json.dumps(FIELDS | {"rounds": FIELDS["rounds"][:1] * rounds}).encode())
        tracemalloc.start()
        try:
            assert sum(1 for _ in RecordFile(file).rounds()) == rounds
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(400) < 1.5 * peak(80)
