"""The distance from par, shared out between a player's choices and the luck of the calls."""

from numerica_protocol.text import counted
from numerica_protocol.wire.study import ParSplit


def split_from_par(score: int, par: int, by_choices: float | None, by_placing_for: float) -> ParSplit:
    """The last two are expected points that moves gave away: None for a player who placed no counter.

    Luck is all the rest, so the parts add up exactly.
    """
    choices, placed_for = round(by_choices or 0), round(by_placing_for)
    luck = par - score - choices - placed_for
    sentences = [f"You were {_distance(score, par)} par, the expert's score."]
    if choices:
        sentences.append(f"With ordinary luck, your choices would lose {counted(choices, 'point')}.")
    elif by_choices is not None:
        sentences.append("Your choices would lose less than a point.")
    if placed_for:
        sentences.append(f"The moves made for you would lose {counted(placed_for, 'point')}.")
    sentences.append(_luck_in_words(luck, choices + placed_for))
    return ParSplit(choices=choices, placed_for=placed_for, luck=luck, text=" ".join(sentences))


def _distance(score: int, par: int) -> str:
    if score == par:
        return "level with"
    return f"{counted(abs(par - score), 'point')} {'below' if score < par else 'above'}"


def _luck_in_words(luck: int, lost: int) -> str:
    """The expert had the same calls, so luck that the moves do not explain is whose way those calls suited."""
    if not luck:
        return "Luck made no difference."
    if not lost:
        whose = "the expert's moves better than yours" if luck > 0 else "your moves better than the expert's"
        return f"The calls happened to suit {whose}."
    if luck > 0:
        return f"Unlucky calls cost you {luck} more."
    if -luck <= lost:
        return f"Lucky calls gave you {-luck} back."
    return "Lucky calls gave you that back, and suited your moves better than the expert's."
