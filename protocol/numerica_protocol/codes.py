"""Room codes."""

# No vowels, so that no word is spelled, and nothing that is taken for a digit or for another letter.
ALPHABET = "BCDFGHJKMNPQRSTWXZ"
LENGTH = 5


def read_code(text: str) -> str:
    """A code as the server knows it, from however it was typed."""
    return "".join(text.split()).upper()


def is_code(code: str) -> bool:
    return len(code) == LENGTH and all(letter in ALPHABET for letter in code)
