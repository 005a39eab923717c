"""The distance from par, shared out between a player's choices and the luck of the calls."""

from numerica_protocol.text import counted
from numerica_protocol.wire.study import ParSplit


def split_from_par(score: int, par: int, by_choices: float, by_placing_for: float) -> ParSplit:
    """The last two are expected points that moves gave away. Luck is all the rest, so the parts add up exactly."""
    choices, placed_for = round(by_choices), round(by_placing_for)
    luck = par - score - choices - placed_for
    where = (
        f"{counted(abs(par - score), 'point')} {'below' if score < par else 'above'}" if score != par else "level with"
    )
    sentences = [
        f"You were {where} par, the expert's score.",
        f"With ordinary luck, your choices would lose {counted(choices, 'point')}."
        if choices
        else "Your choices lost nothing.",
        *[f"The moves made for you would lose {placed_for}."] * bool(placed_for),
        _luck_in_words(luck, is_alone=not (choices or placed_for)),
    ]
    return ParSplit(choices=choices, placed_for=placed_for, luck=luck, text=" ".join(sentences))


def _luck_in_words(luck: int, *, is_alone: bool) -> str:
    if luck > 0:
        return f"Unlucky calls cost you {luck}{' more' * (not is_alone)}."
    if luck < 0:
        return f"Lucky calls gave you {-luck}{' back' * (not is_alone)}."
    return "Luck made no difference."
