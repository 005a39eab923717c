"""The four stacks: as piles, and as tracks that show the whole sequence."""

from textual.content import Content

from numerica_client.tui.drawing.counters import BRASS, BURIED, IVORY, disc, empty_place
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.drawing.text import GOOD, HEADING, OUTLINE, QUIET, STRONG, line
from numerica_protocol.board import STACKS

PILE_ROWS = 5


def pile(scene: Scene, stack: int) -> list[Content]:
    board = scene.board
    top, wanted = board.tops[stack], board.wanted(stack)
    counter = disc(board.rules.label(top), IVORY if wanted else BRASS) if top else empty_place()
    mark, style = _attention(scene, stack)
    want = (f"wants {board.rules.label(wanted)}", style or STRONG) if wanted else ("complete", HEADING)
    return [line((f"{mark}Stack {stack + 1}{' ' * len(mark)}", style or QUIET)), *counter, line(want)]


def track(scene: Scene, stack: int, width: int) -> Content:
    """What is stacked is solid, and what is wanted next is in brackets."""
    board = scene.board
    mark, style = _attention(scene, stack)
    roomy = width >= 64
    steps: list[tuple[str, str]] = []
    for place, number in enumerate(board.rules.sequences[stack]):
        label = board.rules.label(number)
        if place == board.stacks[stack]:
            steps.append((f"[{label}]", style or HEADING))
        elif place < board.stacks[stack]:
            steps.append((f" {label} ", IVORY.style if place == board.stacks[stack] - 1 else BURIED[place % 2].style))
        else:
            steps.append((f" {label} ", QUIET))
        steps += [(" ", OUTLINE)] * roomy
    name = f"Stack {stack + 1} " if width >= 50 else f"{stack + 1}"
    return line((name, style or QUIET), (mark or " ", style), *steps)


def _attention(scene: Scene, stack: int) -> tuple[str, str]:
    """A sign and a style for a stack that is offered, is hinted at, or wants the counter in hand."""
    if scene.offered:
        return ("?", GOOD) if any(move.target == STACKS[stack] for move in scene.offered) else ("", "")
    if scene.points_at(STACKS[stack]):
        return "◆", GOOD
    if scene.live and scene.board.hand is not None and scene.board.wanted(stack) == scene.board.hand:
        return "►", GOOD
    return "", ""
