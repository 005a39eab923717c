"""The browser's rules, held to vectors that the Python rules generate."""

import hashlib
import json
import random

import pytest

from numerica_protocol.board import SOURCES, TARGETS, Board, Move
from numerica_protocol.codes import ALPHABET, LENGTH, LONGEST
from numerica_protocol.deals import numbered_deal
from numerica_protocol.errors import Refusal
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.lifting import lift_all
from numerica_protocol.rules import RULE_SETS, read_number
from numerica_protocol.wire.parts import BoardView, RulesView
from tests.client.web.pages import in_browser, run
from tests.support.games import ZIGZAG

pytestmark = in_browser

MOVES = [Move(source, target) for source in SOURCES for target in TARGETS]
ANSWERS = """({Board, Refusal}, {rules, boards, moves, sources}) => JSON.stringify(boards.map((view) => {
    const board = new Board(rules, view);
    const attempt = (act) => {
        try { return act() ?? null; } catch (error) { if (error instanceof Refusal) return error.message; throw error; }
    };
    const plain = ({columns, stacks, hand}) => ({columns, stacks, hand});
    return {
        plays: moves.map((move) => attempt(() => [board.play(move), board.play(move).before(move)].map(plain))),
        choices: sources.map((source) => board.choices(source)),
        lifts: board.plainLifts(),
        finish: attempt(() => board.checkFinish()),
        facts: [board.score, board.callsLeft, board.finished],
    };
}))"""


def boards_of(rules, deal):
    """A round in which half of the moves are the leaflet's and half are random, so that lifts pile up."""
    chance, board = random.Random(deal), Board.empty(rules)
    for number in numbered_deal(rules, deal) if deal else rules.box[::-1]:
        board = board.holding(number)
        while board.hand:
            yield board
            board = board.play(chance.choice([leaflet_moves(board)[0], chance.choice(board.legal_moves())]))
    yield board
    while board.lifts():
        board = board.play(board.lifts()[0])
        yield board


def plain(board):
    return BoardView.of(board).model_dump(mode="json")


def attempt(act, *given):
    try:
        return act(*given)
    except Refusal as refusal:
        return str(refusal)


def answers(board):
    def there_and_back(move):
        return [plain(board.play(move)), plain(board.play(move).before(move))]

    return {
        "plays": [attempt(there_and_back, move) for move in MOVES],
        "choices": [list(map(list, board.choices(source))) for source in SOURCES],
        "lifts": list(map(list, lift_all(board))),
        "finish": attempt(board.check_finish),
        "facts": [board.score, board.calls_left, board.finished],
    }


@pytest.mark.parametrize("rules", [*RULE_SETS.values(), ZIGZAG], ids=repr)
async def test_every_move_gets_the_same_answer_as_in_python(home_page, rules):
    boards = [board for deal in range(5) for board in boards_of(rules, deal)]
    heights = [len(sequence) for sequence in rules.sequences]
    boards.append(Board(rules, ((), (), (), rules.sequences[3][-1:]), (*heights[:3], heights[3] - 1)))
    assert any(len(lift_all(board)) > 2 for board in boards)
    assert any(board.lifts() and not lift_all(board) for board in boards)
    given = {"rules": RulesView.of(rules).model_dump(), "boards": list(map(plain, boards))}
    found = await run(home_page, "rules/board.js", ANSWERS, given | {"moves": MOVES, "sources": SOURCES})
    for board, theirs in zip(boards, json.loads(found), strict=True):
        assert theirs == answers(board), board


async def test_typed_numbers_are_read_as_in_python(home_page):
    typed = ["7", " 13 ", "07", "a", "K", "0", "14", "", "x", "1e1", "7.0", "0x7", "-1"]
    found = await run(home_page, "rules/board.js", "({readNumber}, all) => all.map((text) => readNumber(text))", typed)
    assert found == list(map(read_number, typed))


async def test_sha256_needs_no_secure_context(home_page):
    texts = ["é" * 40] + ["x" * length for length in range(200)]
    found = await run(home_page, "table/sha256.js", "({sha256}, all) => [isSecureContext, all.map(sha256)]", texts)
    assert found == [False, [hashlib.sha256(text.encode()).hexdigest() for text in texts]]


async def test_the_code_field_takes_the_letters_of_a_code_and_no_others(home_page):
    field = home_page.get_by_label("Room code")
    fits = """(field, all) => all.filter((code) => {
        field.value = code;
        field.dispatchEvent(new Event("input"));
        return field.checkValidity();
    })"""
    letters = [chr(letter) * LENGTH for letter in range(ord("A"), ord("Z") + 1)]
    assert await field.evaluate(fits, letters) == [letter * LENGTH for letter in ALPHABET]
    assert await field.evaluate(fits, ["B" * size for size in (LENGTH - 1, LONGEST, LONGEST + 1)]) == ["B" * LONGEST]
