"""A line of play as frames for the viewer: one for each call, and one for each move."""

from collections.abc import Iterable

from numerica_client.tui.board_viewer.viewer import Frame
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.drawing.text import STRONG, line
from numerica_client.wording import move_in_words
from numerica_protocol.board import Board
from numerica_protocol.files.record import Step


def call_frames(board: Board, steps: Iterable[Step], opening: str = "", whose: str = "") -> list[Frame]:
    """From a board with the called number in hand."""
    rules, number = board.rules, board.hand or 0
    title = f"Call {rules.calls - board.calls_left} of {rules.calls}"

    def frame(scene: Scene, caption: str) -> Frame:
        score = line((f"Score {scene.board.score}", STRONG))
        return Frame(scene, title, rules.label(number), caption, (score,), solid=scene.board.hand is not None)

    frames = [frame(Scene(board), opening or f"The call is {rules.with_article(number)}.")]
    for move, made_for in steps:
        words = f"{whose}{move_in_words(board, move)}{' (made for them)' * made_for}."
        board = board.play(move)
        frames.append(frame(Scene(board, pointed=move), words))
    return frames
