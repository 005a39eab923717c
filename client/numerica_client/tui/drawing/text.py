"""Styles by their meaning, and text that is never read as markup."""

from textual.content import Content

HEADING = "bold $primary"
QUIET = "$quiet"
OUTLINE = "$chalk"
STRONG = "bold"
GOOD = "bold $success"
TROUBLE = "bold $error"
BLANK = Content()

Piece = str | Content | tuple[str, str]


def line(*pieces: Piece) -> Content:
    """Plain strings stay plain here, whereas a widget would read "[/b]" in one as a tag."""
    return Content.assemble(*pieces)


def fit(piece: Piece, width: int) -> Content:
    """Padded or cut to exactly that many cells."""
    return line(piece).truncate(width, ellipsis=True, pad=True) if width > 0 else BLANK


def short_name(name: str, width: int) -> str:
    """Cut before the number that tells "Ada 2" from "Ada"."""
    stem, _, number = name.rpartition(" ")
    if line(name).cell_length <= width or not (stem and number.isdecimal()) or len(number) + 3 > width:
        return name
    return f"{fit(stem, width - len(number) - 1).plain.rstrip()} {number}"


def centred(piece: Piece, width: int) -> Content:
    content = line(piece)
    return fit(content.pad_left(max(0, width - content.cell_length) // 2), width)


def spread(left: Piece, right: Piece, width: int) -> Content:
    """One piece at each end. The left one gives way."""
    end = line(right)
    return line(fit(left, width - end.cell_length - 1), " ", end)


def heading(title: str, width: int) -> Content:
    start = line((title, HEADING), " ")
    return line(start, ("─" * (width - start.cell_length), OUTLINE))


def beside(blocks: list[list[Content]], width: int) -> list[Content]:
    """Blocks of lines side by side, each centred in a slot of that width."""
    rows = range(max(map(len, blocks), default=0))
    return [line(*(centred(block[row] if row < len(block) else BLANK, width) for block in blocks)) for row in rows]
