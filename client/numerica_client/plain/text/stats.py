"""My stats in lines. Only rounds of my own play on an unknown order are set beside the game's yardstick."""

from statistics import fmean

from numerica_client.saved.stats import MyRound
from numerica_protocol.round_kinds import KINDS, OWN_PLAY, kind_of
from numerica_protocol.rules import RULE_SETS, RuleSet
from numerica_protocol.text import counted


def stats_lines(rounds: list[MyRound]) -> list[str]:
    """The installed games come first, in their usual order."""
    by_game: dict[RuleSet, list[MyRound]] = {rules: [] for rules in RULE_SETS.values()}
    for played in rounds:
        by_game.setdefault(played.rule_set, []).append(played)
    return [line for rules, of_game in by_game.items() if of_game for line in _game_lines(rules, of_game)]


def _game_lines(rules: RuleSet, rounds: list[MyRound]) -> list[str]:
    scores: dict[str, list[int]] = {kind: [] for kind in reversed(KINDS)}
    for played in rounds:
        scores[kind_of(rules, played.placed_for, played.assisted, played.hints, played.dealing)].append(played.score)
    own = scores.pop(OWN_PLAY)
    return [
        f"{rules.title}: {counted(len(rounds), 'round')}",
        _kind_line(rules, OWN_PLAY, own) if own else f"  {OWN_PLAY}: no rounds yet",
        *([f"  {rules.yardstick}"] if rules.yardstick else []),
        *(_kind_line(rules, kind, of_kind) for kind, of_kind in scores.items() if of_kind),
    ]


def _kind_line(rules: RuleSet, kind: str, scores: list[int]) -> str:
    perfect = scores.count(rules.perfect)
    return (
        f"  {kind}: {counted(len(scores), 'round')}, mean {fmean(scores):.1f}, best {max(scores)}, "
        f"{rules.perfect} in {perfect:,} ({perfect / len(scores):.0%})"
    )
