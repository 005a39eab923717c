"""The two stages of training, with their progress on stdout."""

import time
from pathlib import Path
from random import Random

from numerica_protocol.rules import PERFECT, RuleSet
from numerica_server.strategy.net import Floats, Weights
from numerica_server.strategy.training.calibration import fit, sample_round
from numerica_server.strategy.training.course import course


def train(rules: RuleSet, lessons: int, seed: int, out: Path) -> None:
    """Each line of progress also saves the weights so far."""
    print("Lesson   Done  CPU minutes  Share of 52s  Mean score", flush=True)
    recent: list[int] = []
    for done, (net, scores) in enumerate(course(rules, lessons, seed), 1):
        recent += scores.tolist()
        if _is_due(done, lessons, reports=50):
            Weights(net).save(out)
            share, mean = recent.count(PERFECT) / len(recent), sum(recent) / len(recent)
            print(f"{_progress(done, lessons)} {share:13.1%} {mean:11.2f}", flush=True)
            recent.clear()


def calibrate(rules: RuleSet, rounds: int, seed: int, path: Path) -> None:
    net, random = Weights.load(path).net, Random(seed)
    print(" Round   Done  CPU minutes  Chances to calibrate by", flush=True)
    samples: list[tuple[Floats, bool]] = []
    for done in range(1, rounds + 1):
        samples += sample_round(rules, net, random)
        if _is_due(done, rounds, reports=10):
            print(f"{_progress(done, rounds)} {len(samples):24}", flush=True)
    Weights(net, fit(samples)).save(path)


def _is_due(done: int, total: int, reports: int) -> bool:
    return done * reports // total > (done - 1) * reports // total


def _progress(done: int, total: int) -> str:
    return f"{done:6} {done / total:6.0%} {time.process_time() / 60:12.1f}"
