"""Text from a file, however an editor or a spreadsheet saved it."""

import codecs
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO

PIECE = 2**16

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_WESTERN_LETTERS = ("àâçéèêëîïôùûüœ", "áéíóúñü", "äöüßéë", "åäöæøé", "áàâãçéêíóôõú")
_CODE_PAGES = [*(f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))), "gb18030", "big5hkscs", "mac-roman"]
"""Those in which spreadsheets save."""


def decode(data: bytes) -> str:
    """Never fails: what is not Unicode is read in the Windows code page, where digits and signs are the same."""
    try:
        return data.decode(_encoding(data))
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


class TextFile:
    """As `decode`, for a file that is too large to hold. It must be able to seek."""

    def __init__(self, file: BinaryIO) -> None:
        file.seek(0)
        head = file.read(PIECE)
        self._file, self._start, self._encoding, self._errors = file, 0, _encoding(head), "strict"
        try:
            deque(self.pieces(), maxlen=0)
        except UnicodeDecodeError:
            self._start = len(codecs.BOM_UTF8) * head.startswith(codecs.BOM_UTF8)
            self._encoding, self._errors = "cp1252", "replace"

    def pieces(self) -> Iterator[str]:
        """From the start. Only the latest reading may go on."""
        self._file.seek(self._start)
        return codecs.iterdecode(iter(partial(self._file.read, PIECE), b""), self._encoding, self._errors)


def decode_words(data: bytes) -> tuple[str, str | None]:
    """For text whose letters matter, such as names. With the code page, if one had to be guessed."""
    with suppress(UnicodeDecodeError):
        return data.decode(_encoding(data)), None
    data = data.removeprefix(codecs.BOM_UTF8)
    # A few names are too little for statistics, which take a Spanish ñ for a Polish ń.
    for page in ("Windows-1252", "MacRoman"):
        text = data.decode(page, errors="replace")
        if any({char for char in text.lower() if not char.isascii()} <= {*each, *"’\xa0"} for each in _WESTERN_LETTERS):
            return text, page
    import chardet  # Slow to import, and seldom needed.

    page = chardet.detect(data, include_encodings=_CODE_PAGES)["encoding"] or "Windows-1252"
    return data.decode(page, errors="replace"), page


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
