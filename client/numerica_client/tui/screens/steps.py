"""A line of play as leaves of an album: one for each call, and one for each move."""

from collections.abc import Iterable

from numerica_client.tui.drawing.ink import STRONG, line
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.screens.album import Leaf
from numerica_client.wording import move_in_words
from numerica_protocol.board import Board
from numerica_protocol.record import Step


def call_leaves(board: Board, steps: Iterable[Step], opening: str = "", whose: str = "") -> list[Leaf]:
    """From a board with the called number in hand."""
    rules, number = board.rules, board.hand or 0
    title = f"Call {rules.calls - board.calls_left} of {rules.calls}"

    def leaf(scene: Scene, caption: str) -> Leaf:
        score = line((f"Score {scene.board.score}", STRONG))
        return Leaf(scene, title, rules.label(number), caption, (score,), solid=scene.board.hand is not None)

    leaves = [leaf(Scene(board), opening or f"The call is {rules.with_article(number)}.")]
    for move, made_for in steps:
        words = f"{whose}{move_in_words(board, move)}{' (made for them)' * made_for}."
        board = board.play(move)
        leaves.append(leaf(Scene(board, pointed=move), words))
    return leaves


def next_call(leaves: list[Leaf], place: int, direction: int) -> int:
    """Where the call after or before that place begins; else the last or first leaf."""
    places = range(place + 1, len(leaves)) if direction > 0 else range(place - 1, -1, -1)
    return next((other for other in places if leaves[other].scene.pointed is None), places[-1] if places else place)
