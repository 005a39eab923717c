"""Room codes."""

import re
import unicodedata

# No vowels, so that no word is spelled, and nothing that is taken for a digit or for another letter.
ALPHABET = "BCDFGHJKMNPQRSTWXZ"
LENGTH, LONGEST = 5, 8
"""A code is longer only when a shorter one was found taken, so a large site never runs out."""
PATTERN = f"[{ALPHABET}]{{{LENGTH},{LONGEST}}}"
IN_WORDS = f"{LENGTH} to {LONGEST} of the letters {ALPHABET}"


def read_code(text: str) -> str:
    """A code as the server knows it, from however it was typed."""
    _, code, _ = split_punctuation("".join(unicodedata.normalize("NFKC", text).split()))
    return code.upper()


def split_punctuation(text: str) -> tuple[str, str, str]:
    """What comes before the first letter or digit, what is from there to the last one, and what comes after.

    Letters and digits are Unicode's categories L and N, so the ends hold any script's quotes, brackets and stops.
    """
    inner = [place for place, char in enumerate(text) if unicodedata.category(char)[0] in "LN"]
    start, end = (inner[0], inner[-1] + 1) if inner else (0, 0)
    return text[:start], text[start:end], text[end:]


def is_code(code: str) -> bool:
    return re.fullmatch(PATTERN, code) is not None
