"""`numerica solve`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.options import AsJson, GameOption, read_deal_file
from numerica_protocol.board import STACK_INDEX, Board, Move
from numerica_protocol.deals import LAST_DEAL, numbered_deal
from numerica_protocol.rules import DEFAULT_GAME, RuleSet, rules_of

if TYPE_CHECKING:
    from numerica_protocol.wire.study import Solution

LONGEST_SEARCH = 3600


def solve(
    game: GameOption = DEFAULT_GAME,
    deal: Annotated[int | None, Option(metavar="N", min=0, max=LAST_DEAL, help="Solve the numbered deal.")] = None,
    deal_file: Annotated[Path | None, Option(metavar="FILE", help="Solve the order of calls in this file.")] = None,
    seconds: Annotated[int, Option(metavar="N", min=1, max=LONGEST_SEARCH, help="Give up after this long.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Find out whether a deal can make a perfect score, and how."""
    from numerica_server.strategy import solver

    rules = rules_of(game)
    if deal is not None and deal_file is None:
        name, order = f"deal {deal} of {rules.title}", numbered_deal(rules, deal)
    elif deal is None and deal_file is not None:
        name, order = "this deal", read_deal_file(deal_file, rules)
    else:
        raise Failure("Name one deal, with --deal N or with --deal-file FILE.", Exit.USAGE)
    solution = solver.solve(rules, order, seconds)
    if as_json:
        print(json.dumps({"game": game, "order": order, **solution.model_dump()}))
    else:
        print(*_solution_lines(rules, name, order, solution, seconds), sep="\n")


def _solution_lines(rules: RuleSet, name: str, order: list[int], solution: "Solution", seconds: int) -> list[str]:
    if solution.verdict == "no":
        return [f"No: {name} cannot make {rules.perfect}, however it is played."]
    if solution.verdict == "unknown":
        outcome = f"the search neither made {rules.perfect} from {name} nor ruled it out"
        return [f"Unknown: in {seconds} s {outcome}. Try more --seconds."]
    lines, board = [f"Yes: {name} can make {rules.perfect}.", "", "Call  Number  Moves"], Board.empty(rules)
    for index, (number, moves) in enumerate(zip(order, solution.moves, strict=True), 1):
        board, phrases = board.holding(number), []
        for move in moves:
            phrases.append(_phrase(board, move))
            board = board.play(move)
        first, *others = phrases
        lines += [f"{index:4}  {rules.label(number):>6}  {first}", *(f"{'':14}{phrase}" for phrase in others)]
    return lines


def _phrase(board: Board, move: Move) -> str:
    target = f"{'stack' if move.target in STACK_INDEX else 'column'} {move.target[1]}"
    if not move.is_lift:
        return target
    return f"lift {board.rules.label(board.number_at(move.source) or 0)} from column {move.source[1]} to {target}"
