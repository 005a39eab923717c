"""The stages of training, with their progress on stdout."""

import time
from pathlib import Path
from random import Random

from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RuleSet
from numerica_server.strategy.evaluator import Evaluator
from numerica_server.strategy.neural_net import Net, Weights
from numerica_server.strategy.slots import SLOTS
from numerica_server.strategy.training.calibration import fit, sample_hint
from numerica_server.strategy.training.jit import COMPILED
from numerica_server.strategy.training.schedule import DEFAULT_SCHEDULES, SCHEDULES, Schedule, iterations


def train(rules: RuleSet, out: Path, seed: int, rounds: int, first_stage: int) -> None:
    """Each schedule is a stage, and calibration is the last. A stage starts from the file that the one before left."""
    if rules.perfect != SLOTS:
        raise NumericaError(f"The net needs a game of {SLOTS} counters. {rules.title} is played without one.")
    schedules = SCHEDULES.get(rules.game, DEFAULT_SCHEDULES)
    stages = len(schedules) + 1
    if not 1 <= first_stage <= stages:
        raise NumericaError(f"The stages for {rules.title} are 1 to {stages}.")
    if first_stage < stages and not COMPILED:
        raise NumericaError("Training needs Numba. In a clone, run: pip install -e '.[train]'")
    for index in range(first_stage - 1, len(schedules)):
        print(f"Stage {index + 1} of {stages}: self-play")
        _learn(rules, schedules[index], seed + index, Weights.load(out).net if index else None, out)
    print(f"Stage {stages} of {stages}: calibration")
    _calibrate(rules, rounds, seed, out)


def _learn(rules: RuleSet, schedule: Schedule, seed: int, start: Net | None, out: Path) -> None:
    """Each line of progress also saves the weights so far."""
    print("  Iter   Done  CPU minutes       Perfect  Mean score", flush=True)
    recent: list[int] = []
    for done, (net, scores) in enumerate(iterations(rules, schedule, seed, start), 1):
        recent += scores.tolist()
        if _is_due(done, schedule.iterations, reports=50):
            Weights(net).save(out)
            share, mean = recent.count(rules.perfect) / len(recent), sum(recent) / len(recent)
            print(f"{_progress(done, schedule.iterations)} {share:13.1%} {mean:11.2f}", flush=True)
            recent.clear()


def _calibrate(rules: RuleSet, rounds: int, seed: int, path: Path) -> None:
    net, random = Weights.load(path).net, Random(seed)
    print(" Round   Done  CPU minutes", flush=True)
    samples = []
    for done in range(1, rounds + 1):
        samples.append(sample_hint(Evaluator(rules, Weights(net)), random))
        if _is_due(done, rounds, reports=10):
            print(_progress(done, rounds), flush=True)
    Weights(net, fit(samples)).save(path)


def _is_due(done: int, total: int, reports: int) -> bool:
    return done * reports // total > (done - 1) * reports // total


def _progress(done: int, total: int) -> str:
    return f"{done:6} {done / total:6.0%} {time.process_time() / 60:12.1f}"
