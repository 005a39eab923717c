"""Finding an invite in what was pasted or typed: among quotes, punctuation, stray spaces or a whole sentence."""

import re
import unicodedata

from numerica_protocol.codes import PATTERN, is_code, read_code, split_punctuation
from numerica_protocol.text import tidy

_IPV4 = r"(?<![a-z\d./@-])\d{1,3}(?:\.\d{1,3}){3}"
_IPV6 = r"(?<![/@])\[[\da-f]*:[\w:.%]*\]"
_NAME_STARTS = r"(?<![\w.:/@%=-])"
_LABEL = r"[^\W_][\w-]*"
_PORT = r"(?::\d+)?"
_WITH_SCHEME = r"(?:https?|wss?)://[^\s/]+"
_WITHOUT_SCHEME = rf"(?:{_IPV4}|{_IPV6}|{_NAME_STARTS}{_LABEL}(?:(?:\.{_LABEL})+\.?|(?=:\d))){_PORT}"
_ONE_WORD = rf"{_NAME_STARTS}[a-z][\w-]*"
_PATH = r"(?:/[^\s/?#<>\"\[\]]*)*/"
_CODE = rf"(?P<code>{PATTERN})(?!/*[a-z\d])"

_INVITES = [
    re.compile(rf"(?P<server>{server}){_CODE}", re.IGNORECASE)
    for server in (
        _WITH_SCHEME + _PATH,
        _WITHOUT_SCHEME + _PATH,
        _ONE_WORD + _PATH,
        # An address, a space and a code, as when they are read aloud.
        _WITH_SCHEME + " ",
        _WITHOUT_SCHEME + " ",
        r"^[^\s/]+ (?=[a-z]+\W*$)",
    )
]
"""The surest form first."""
_LAST_SLASH = re.compile(rf"((?<!/)/{PATTERN})/ ", re.IGNORECASE)
_GAPS = [
    re.compile(r" ?: ?(?=/ ?/|\d{1,5}(?![\d.:]))| ?/ ?"),
    re.compile(r"(?<![\d.])\d{1,3}(?: ?\. ?\d{1,3}){3}(?!\.?\d)"),
    re.compile(rf"(?:^|(?<=//))[\w-]+(?: ?\. ?[a-z]+)+(?=/|:\d| (?i:{PATTERN})$)"),
]
"""Spaces that a phone's keyboard or a person puts around the signs of an address."""
_LONGEST = 2000
"""Only this much of a text is searched, so that pasting a whole document by mistake does not stall the search."""


def find_invite(text: str) -> str:
    """Just the invite, or else all of the text, so that reading it can say what is wrong."""
    text = _LAST_SLASH.sub(r"\1 ", _normalised(text)[:_LONGEST])
    for gaps in _GAPS:
        text = gaps.sub(lambda gap: gap[0].replace(" ", ""), text)
    start, slash, last = text.rpartition("/")
    # "KWTBR BC" is a long code with a space in it, and "KWTBR thx" a code and a word.
    if slash and is_code(read_code(last)) and (last.isupper() or last.islower()):
        text = f"{start}/{read_code(last)}"
    for pattern in _INVITES:
        for found in pattern.finditer(text):
            is_inside_a_path = "/" in text[: found.start()].rpartition(" ")[2]
            if not is_inside_a_path:
                return f"{found['server'].rstrip('/ ')}/{found['code']}"
    return text


def bare_address(text: str) -> str:
    """Without spaces, and without the quotes, brackets and punctuation around it."""
    before, address, after = split_punctuation(_normalised(text).replace(" ", ""))
    # Colons and square brackets can be part of an IPv6 address.
    if before.endswith("::") or after.startswith("::"):
        address = "::" * before.endswith("::") + address + "::" * after.startswith("::")
        before, after = before.removesuffix("::"), after.removeprefix("::")
    is_ipv6 = address.partition("/")[0].count(":") > 1
    opens = before.endswith("[") and (is_ipv6 or "]" not in after)
    address = "[" * opens + address
    return address + "]" * (after.startswith("]") and address.count("[") > address.count("]"))


def _normalised(text: str) -> str:
    # Keyboards for Chinese and Japanese type full-width letters and signs.
    return tidy(unicodedata.normalize("NFKC", text)).replace("\\", "/")
