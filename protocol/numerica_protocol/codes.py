"""Room codes."""

import re

# No vowels, so that no word is spelled, and nothing that is taken for a digit or for another letter.
ALPHABET = "BCDFGHJKMNPQRSTWXZ"
LENGTH, LONGEST = 5, 8
"""A code is longer only when a shorter one was found taken, so a large site never runs out."""
PATTERN = f"[{ALPHABET}]{{{LENGTH},{LONGEST}}}"
IN_WORDS = f"{LENGTH} to {LONGEST} of the letters {ALPHABET}"


def read_code(text: str) -> str:
    """A code as the server knows it, from however it was typed."""
    return "".join(text.split()).upper()


def is_code(code: str) -> bool:
    return re.fullmatch(PATTERN, code) is not None
