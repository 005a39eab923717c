"""How many costly moves get a simple reason, and of which kind.

Three bots play numbered deals: `club`, `leaflet`, and `careless`, which is the leaflet with a random move in every
seven. All their costly moves count, and not only the three that a review shows.

A fact that held of good and bad moves alike would explain nothing. So at a few random calls of each round, every two
placings are compared. Where one really costs more, the last column says how often a kind sides with the other.
"""

import argparse
import os
import time
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_protocol.files.record import Step
from numerica_protocol.rules import RULE_SETS, RuleSet
from numerica_protocol.wire.study import Review
from numerica_server.strategy.reasons import KINDS, simple_reasons, why_costly
from numerica_server.strategy.turns import Turn, few_tries, shape
from numerica_server.strategy.worker_pool import ONE_THREAD

if TYPE_CHECKING:
    from numerica_server.strategy.judge import Judge

FIRST_DEAL = 3_000_001
PLAYERS = "club", "leaflet", "careless"
SLIPS = 1 / 7
COMPARED_CALLS = 6


def play(player: str, rules: RuleSet, order: list[int], random: Random) -> Iterator[list[Step]]:
    from numerica_server.strategy.bots import take_turn

    board, memo = Board.empty(rules), None
    for number in order:
        turn = Turn.of(board.holding(number))
        if player == "careless" and random.random() < SLIPS:
            while turn.end.hand:
                turn = turn.then(random.choice(turn.end.legal_moves()))
        moves, memo = take_turn("club" if player == "club" else "leaflet", turn.end, memo, random)
        board = turn.end.play_all(moves)
        yield [(move, False) for move in (*turn.moves, *moves)]


class Tally:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.kinds = {player: Counter[str]() for player in PLAYERS}
        self.sides = Counter[tuple[str, bool]]()
        self.reviews: list[Review] = []
        self.seconds: list[float] = []
        self.hint_seconds: list[float] = []

    def add_round(self, player: str, deal: int) -> None:
        from numerica_server.strategy.expert import Expert
        from numerica_server.strategy.hint import hint
        from numerica_server.strategy.review import judged_calls, summed_up

        rules, order, random = self.rules, numbered_deal(self.rules, deal), Random(deal)
        played = list(play(player, rules, order, random))
        began, expert = time.process_time(), Expert(rules)
        calls = list(judged_calls(expert, rules, order, played))
        self.reviews.append(summed_up(expert, rules, calls, rules.perfect))
        reviewed = time.process_time()
        hint(random.choice(calls).turn.start)
        self.seconds.append(reviewed - began)
        self.hint_seconds.append(time.process_time() - reviewed)
        self.kinds[player].update(why_costly(call.judge.turn, call.turn).kind for call in calls if call.is_costly)
        for call in random.sample(calls, min(len(calls), COMPARED_CALLS)):
            self._take_sides(call.judge)

    def _take_sides(self, judge: "Judge") -> None:
        from numerica_server.strategy.judge import SLIGHT

        turns = {shape(turn.end): turn for turn in few_tries(judge.turn.start)}.values()
        costs = {turn: judge.cost(judge.opinion(turn.end)) for turn in turns}
        for better, worse in permutations(costs, 2):
            if costs[worse] - costs[better] > SLIGHT:
                self.sides.update((reason.kind, True) for reason in simple_reasons(better, worse))
                self.sides.update((reason.kind, False) for reason in simple_reasons(worse, better))

    def report(self) -> None:
        counts = self.kinds.values()
        print(f"{self.rules.title:16}", *(f"{player:>9}" for player in PLAYERS), "  On the good side")
        for kind in KINDS:
            right, wrong = self.sides[kind, True], self.sides[kind, False]
            side = f"{right / (right + wrong):6.0%} of {right + wrong}" if right + wrong else ""
            print(f"{kind:16}", *(f"{each[kind] / max(1, each.total()):9.1%}" for each in counts), side)
        print(f"{'A simple reason':16}", *(f"{1 - each['judgement'] / max(1, each.total()):9.1%}" for each in counts))
        print(f"{'Costly moves':16}", *(f"{each.total():9}" for each in counts))
        shown = [costly for review in self.reviews for costly in review.costliest]
        explained = sum(costly.reason is not None and costly.reason.kind in KINDS for costly in shown)
        puzzles = sum(costly.puzzle is not None for costly in shown)
        print(f"Of the {len(shown)} that reviews show, {explained} have a simple reason and {puzzles} a puzzle.")
        lost = [review.out_of_reach for review in self.reviews if review.chances[-1] < 1]
        exact = sum(each is not None and each.first for each in lost)
        print(f"The very call that put a perfect score out of reach is proved in {exact} of {len(lost)} rounds.")
        print(f"CPU: {fmean(self.seconds):.2f} s for a review, {1000 * fmean(self.hint_seconds):.0f} ms for a hint.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(RULE_SETS), metavar="GAME")
    parser.add_argument("--rounds", type=int, default=20, help="for each player and game")
    arguments = parser.parse_args()
    os.environ.update(ONE_THREAD)
    for game in arguments.games:
        tally = Tally(RULE_SETS[game])
        for index in range(arguments.rounds * len(PLAYERS)):
            tally.add_round(PLAYERS[index % len(PLAYERS)], FIRST_DEAL + index)
        tally.report()


if __name__ == "__main__":
    main()
