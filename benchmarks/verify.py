"""The memory that `numerica verify` needs for a hall's record, and for one of ten times the rounds.

The exit code is 1 if the longer record needs more than half as much again.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from numerica_client.load.planned_moves import script
from numerica_protocol.board import Board, Move
from numerica_protocol.deals import commitment
from numerica_protocol.files.record import Record, RecordedBoard, RecordedPlayer, RecordedRound, write_steps
from numerica_protocol.rules import DEFAULT_GAME, rules_of

MOST_RATIO = 1.5
DEAL = 1


def write_record(path: Path, players: int, rounds: int) -> None:
    """Everybody plays every round alike. It is written a round at a time, since a child starts at its parent's size."""
    rules, played = rules_of(DEFAULT_GAME), script(DEAL, 0)
    board, calls = Board.empty(rules), []
    for number, moves in zip(played.order, played.moves, strict=True):
        board = board.holding(number)
        for move in moves:
            board = board.play(Move(*move))
        calls.append(write_steps([(Move(*move), False) for move in moves]))
    seats, total = range(1, players + 1), board.score * rounds
    people = [RecordedPlayer(seat=seat, name=f"Player {seat}", kind="person", team=None, total=total) for seat in seats]
    one = RecordedRound(
        round=1,
        leader=1,
        dealing="numbered",
        deal=DEAL,
        commitment=commitment("salt", played.order),
        salt="salt",
        order=played.order,
        boards=[RecordedBoard(seat=seat, score=board.score, moves=calls) for seat in seats],
    )
    with path.open("w") as file:
        file.write(Record.of(rules, "BBBBB", "2030-01-31", people, []).model_dump_json().removesuffix("]}"))
        for one.round in range(1, rounds + 1):
            file.write(one.model_dump_json() + ("," if one.round < rounds else "]}"))


def verify(path: Path) -> tuple[float, float]:
    """Its peak memory in MB, and its CPU seconds."""
    command = [sys.executable, "-m", "numerica_client.cli", "verify", str(path)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit("The record did not verify.")
    return used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024), used.ru_utime + used.ru_stime


def main(players: int, rounds: int, folder: Path) -> int:
    print(f"| Rounds of {players:,} players | File, MB | Peak memory, MB | CPU, s |\n|--:|--:|--:|--:|")
    peaks = []
    for many in rounds, 10 * rounds:
        write_record(path := folder / f"{many}.json", players, many)
        peak, seconds = verify(path)
        peaks.append(peak)
        print(f"| {many} | {path.stat().st_size / 1e6:.1f} | {peak:.0f} | {seconds:.1f} |", flush=True)
    print(f"\nTen times the rounds need {peaks[1] / peaks[0]:.2f} times the memory.")
    return int(peaks[1] > MOST_RATIO * peaks[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--rounds", type=int, default=2, metavar="N", help="of the shorter record; default: 2")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="numerica-") as folder:
        sys.exit(main(flags.players, flags.rounds, Path(folder)))
