"""My stats in lines. Only rounds of my own play on an unknown order are set beside the leaflet's figure."""

from collections.abc import Callable
from statistics import fmean

from numerica_client.saved.stats import MyRound
from numerica_protocol.rules import PERFECT, RULE_SETS, Game, RuleSet, rules_of
from numerica_protocol.text import counted

_OWN_PLAY = "Own play"
_KINDS: dict[str, Callable[[MyRound], object]] = {
    "Mostly placed for me": lambda played: rules_of(played.game).is_most(played.placed_for),
    "Assisted by undoing a call": lambda played: played.assisted,
    "With hints": lambda played: played.hints,
    "On deals that could be known": lambda played: played.dealing not in ("shuffled", "box"),
    _OWN_PLAY: lambda _: True,
}
_YARDSTICKS: dict[Game, str] = {
    "numerica": "The leaflet expects a fair player to make 52 in one round of three (33%).",
    "calculation": "Enthusiasts claim 52 in two rounds of three (67%).",
}


def stats_lines(rounds: list[MyRound]) -> list[str]:
    lines = []
    for game, rules in RULE_SETS.items():
        if of_game := [played for played in rounds if played.game == game]:
            lines += _game_lines(rules, of_game)
    return lines


def _game_lines(rules: RuleSet, rounds: list[MyRound]) -> list[str]:
    scores: dict[str, list[int]] = {kind: [] for kind in reversed(_KINDS)}
    for played in rounds:
        scores[next(kind for kind, applies in _KINDS.items() if applies(played))].append(played.score)
    own = scores.pop(_OWN_PLAY)
    return [
        f"{rules.title}: {counted(len(rounds), 'round')}",
        _kind_line(_OWN_PLAY, own) if own else f"  {_OWN_PLAY}: no rounds yet",
        f"  {_YARDSTICKS[rules.game]}",
        *(_kind_line(kind, of_kind) for kind, of_kind in scores.items() if of_kind),
    ]


def _kind_line(kind: str, scores: list[int]) -> str:
    perfect = scores.count(PERFECT)
    return (
        f"  {kind}: {counted(len(scores), 'round')}, mean {fmean(scores):.1f}, best {max(scores)}, "
        f"52 in {perfect:,} ({perfect / len(scores):.0%})"
    )
