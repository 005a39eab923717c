"""People's own text: names and chat."""

import unicodedata
from collections.abc import Sequence

# Joiners and tags hold emoji and some scripts together. Other format characters can hide or reorder a line.
_JOINERS = frozenset("\u200c\u200d") | frozenset(map(chr, range(0xE0020, 0xE0080)))
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def printable(text: str) -> str:
    """The text as one line, without anything that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(char if _is_safe(char) else " " if char.isspace() else "" for char in text)


def _is_safe(char: str) -> bool:
    return char in _JOINERS or unicodedata.category(char) not in _UNSAFE


def tidy(text: str) -> str:
    return " ".join(printable(text).split())


def name_key(name: str) -> str:
    """The same for names that look the same, and empty for one that shows nothing."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if not _is_invisible(char))


def _is_invisible(char: str) -> bool:
    return char.isspace() or char in _JOINERS or char in _BLANKS or "\ufe00" <= char <= "\ufe0f"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """As in a sentence: "Ada, Bo and Cy"."""
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_line(place: int | None) -> str:
    if place is None:
        return ""
    return f"You are {'next' if place == 1 else f'number {place:,}'} in line for the expert."
