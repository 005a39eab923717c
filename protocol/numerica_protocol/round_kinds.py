"""How statistics sort a player's rounds. Only own play on an unknown order is set beside a game's yardstick."""

from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.settings import Dealing

OWN_PLAY = "Own play"
KINDS = ("Mostly placed for me", "Assisted by undoing a call", "With hints", "On deals that could be known", OWN_PLAY)


def kind_of(rules: RuleSet, placed_for: int, assisted: bool, hints: int, dealing: Dealing) -> str:
    """The first kind that fits."""
    fits = rules.is_most(placed_for), assisted, hints > 0, dealing not in ("shuffled", "box"), True
    return KINDS[fits.index(True)]
