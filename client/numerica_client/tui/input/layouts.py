"""Keys of keyboard layouts other than QWERTY."""

import os
import unicodedata

from textual import events

_BY_POSITION = {
    **dict(zip("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm", strict=True)),  # Russian
    "і": "s",  # Ukrainian
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True)),  # Greek
}
_AZERTY_DIGITS = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
_AZERTY_LOCALES = ("fr_FR", "fr_BE", "nl_BE")


def key_name(event: events.Key) -> str:
    """The name of the key as if it were typed on QWERTY without Caps Lock."""
    if not (character := _typed(event)) or character == " ":
        return event.key.lower()
    plain = unicodedata.normalize("NFKC", character).lower()
    if plain in _AZERTY_DIGITS and _has_azerty_locale():
        return _AZERTY_DIGITS[plain]
    return {" ": "space", "?": "question_mark"}.get(plain) or _BY_POSITION.get(plain, plain)


def why_unknown(event: events.Key) -> str:
    """Why a key that no screen knows did nothing. Empty for Shift and the like, which some terminals report."""
    if not (character := _typed(event)):
        return "That key does nothing here." * (event.key in ("enter", "backspace", "escape"))
    if character in _AZERTY_DIGITS:
        return f"{character} does nothing here. For a digit on an AZERTY keyboard, hold Shift."
    if not key_name(event).isascii():
        return f"{character} does nothing here. The keys are Latin letters: switch your layout."
    return f"{character.strip() or 'Space'} does nothing here."


def _typed(event: events.Key) -> str:
    """Textual gives Alt with a letter the letter's character too."""
    return (event.character or "") if event.is_printable and "+" not in event.key else ""


def _has_azerty_locale() -> bool:
    """Elsewhere these signs lie beside Enter or above other digits, and a slip would place a counter."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG", "")
    return locale.startswith(_AZERTY_LOCALES)
