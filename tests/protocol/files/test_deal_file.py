import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerica_protocol.deals import numbered_deal
from numerica_protocol.files.deal_file import LARGEST_DEAL_FILE, BadDealFile, read_order
from tests.support.games import CALCULATION, JUNIOR, NUMERICA, ZIGZAG

ORDER = numbered_deal(NUMERICA, 1)
WORDS = [str(number) for number in ORDER]
LETTERS = [CALCULATION.label(number) for number in ORDER]
COMMAS, LINES = ", ".join(WORDS), "\n".join(WORDS)
RANKS = [letter.replace("10", "T") for letter in LETTERS]


def cards(form, suits="CDHS", between=" ", ranks=RANKS):
    return between.join(form.format(rank=rank, suit=suits[place % 4]) for place, rank in enumerate(ranks))


def table(header, form, **changed):
    """A line for each call. `line7="..."` replaces one."""
    lines = [header, *(form.format(row=row, call=word) for row, word in enumerate(WORDS, 1))]
    return "\r\n".join(changed.get(f"line{number}", line) for number, line in enumerate(lines, 1))


FORMS = {
    "commas": COMMAS,
    "semicolons": ";".join(WORDS) + ";",
    "spaces": " ".join(WORDS),
    "tabs": "\t".join(WORDS),
    "no-break spaces": "\xa0".join(WORDS),
    "lines": LINES + "\n\n",
    "CRLF": "\r\n".join(WORDS),
    "CR": "\r".join(WORDS),
    "rows of 13": "\n".join(" ".join(WORDS[start : start + 13]) for start in range(0, 52, 13)),
    "letters": " ".join(LETTERS),
    "small letters": " ".join(LETTERS).lower(),
    "leading zeros": " ".join(word.zfill(2) for word in WORDS),
    "floats": "\n".join(f"{word}.0" for word in WORDS),
    "quoted cells": 'sep=;\n"' + '";"'.join(WORDS) + '"',
    "a JSON list": str(ORDER),
    "a title": f"Friday's deal\n{COMMAS}",
    "a title with numbers": f"A deal of 12 March, round 2\n\n{LINES}",
    "a title that is mostly numbers": f"12 3 2030\n{COMMAS}",
    "a label": f"Round 1: {COMMAS}.",
    "comments": f"# 7 of us played\n{COMMAS} # 3 made it",
    "a footer": f"{LINES}\nTotal 364",
    "numbered rows": "call,number\n" + "\n".join(f"{row},{word}" for row, word in enumerate(WORDS, 1)),
    "a numbered list": "\n".join(f"{row}. {word}" for row, word in enumerate(WORDS, 1)),
    "row numbers last": "\n".join(f"{word};{row}" for row, word in enumerate(WORDS, 1)),
    "a column of notes": "\n".join(f"{row},{word},checked" for row, word in enumerate(WORDS, 1)),
    "T for ten": " ".join(RANKS),
    "suit letters": cards("{rank}{suit}"),
    "small suit letters": cards("{rank}{suit}").lower(),
    "suit letters first": cards("{suit}{rank}", between=","),
    "suit signs": cards("{rank}{suit}", "♣♦♥♠", ranks=LETTERS),
    "hollow suit signs first": cards("{suit}{rank}", "♧♢♡♤", ranks=WORDS),
    "suits as emoji": cards("{rank}{suit}\ufe0f", "♣♦♥♠"),
    "suits lost to a code page": cards("{rank}{suit}", "♣♦♥♠").encode("cp1252", "replace").decode(),
    "suits apart": cards("{rank} {suit}", "♣♦♥♠", ", "),
    "suits in words": cards("{rank} of {suit}", ["clubs", "diamonds", "Hearts", "spades"], "\n"),
    "a column of suits first": "suit;rank\n" + cards("{suit};{rank}", between="\n"),
    "cards under a title": "Deal 7 as played\n" + cards("{rank}{suit}", between="\n"),
    "a title that could be a card": f"AS\n{COMMAS}",
    "a column of Ts for true": table("call,checked", "{call},T"),
    "many columns": table("round,call,time,number,note", '1,{row},20:{row:02},{call},"seen, twice"'),
    "rows counted from 0": ",number\n" + "\n".join(f"{row},{word}" for row, word in enumerate(WORDS)),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_order_is_read_as_people_type_it(form):
    assert read_order(FORMS[form].encode(), NUMERICA) == ORDER


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"])
def test_an_order_is_read_as_editors_save_it(encoding):
    assert read_order(f"Zoë’s deal\r\n{COMMAS}\r\n".encode(encoding), NUMERICA) == ORDER
    assert read_order(COMMAS.encode(encoding), NUMERICA) == ORDER


@pytest.mark.parametrize("form", ["{row},{call}", "{call};{row}", "{row}\t{call}\tAda Byron", '"{row}","{call}H",1,ok'])
@pytest.mark.parametrize("line", [2, 9, 30, 53])
@pytest.mark.parametrize("cell", ["x", "14", "0", "7.5", "7 7", "#N/A", "1O", "5X", "Mar-07", ""])
def test_a_bad_cell_is_named_by_its_line(form, line, cell):
    text = table("call", form, **{f"line{line}": form.replace("{call}H", "{call}").format(row=line - 1, call=cell)})
    with pytest.raises(BadDealFile) as raised:
        read_order(text.encode(), NUMERICA)
    assert str(raised.value).startswith(f'Line {line} has "{cell}"' if cell else f"Line {line} has an empty cell")


def test_rows_that_were_sorted_another_way_are_refused():
    header, *rows = table("call,number", "{row},{call}").splitlines()
    with pytest.raises(BadDealFile, match="Line 2 is out of order"):
        read_order("\n".join([header, *reversed(rows)]).encode(), NUMERICA)


def test_calculation_takes_its_48():
    order = numbered_deal(CALCULATION, 1)
    assert read_order(" ".join(map(CALCULATION.label, order)).encode(), CALCULATION) == order
    with pytest.raises(BadDealFile, match="less the four that start the stacks"):
        read_order(COMMAS.encode(), CALCULATION)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (COMMAS.replace("9", "7", 1).encode(), "five 7s and three 9s"),
        (f"Title\n{COMMAS.replace('13', '14', 1)}".encode(), 'Line 2 has "14"'),
        ("\n".join([*WORDS[:9], "x", *WORDS[10:]]).encode(), 'Line 10 has "x"'),
        ("\n".join(["x", *WORDS[1:]]).encode(), '51 counters in all.*Line 1, with "x", was skipped'),
        (b"1 2 3 \x1b[2J 4", 'Line 1 has "2J"'),
        (COMMAS.replace("13", "#REF!", 1).encode(), 'Line 1 has "#REF!"'),
        (f"Title\n{cards('{rank}{suit}').replace('9', '14', 1)}".encode(), 'Line 2 has "14[CDHS]"'),
        (COMMAS.replace("5", "S", 1).encode(), 'Line 1 has "S"'),
        (FORMS["rows of 13"].replace(" ", ",").replace(f",{WORDS[1]},", ",,", 1).encode(), "Line 1 has an empty cell"),
        (table("call,number", "{row},{call}").replace(",9", ",7", 1).encode(), "five 7s and three 9s"),
        (FORMS["rows of 13"].replace(" ", ",").removeprefix(WORDS[0]).encode(), "Line 1 has 12 calls, where the oth"),
        ("\ufdfa".encode() * 10_000, "no calls"),
        (b"", "no calls"),
        (b"Just words\n", "no calls"),
        (b"PK\x03\x04" + bytes(40), "Save it as plain text or CSV"),
        (b"\x7fELF\x00\x01\x02\x03\x04\x05", "not a text file"),
        (b"1 " * LARGEST_DEAL_FILE, "the limit is 64 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_says_what_is_off(data, complaint):
    with pytest.raises(BadDealFile, match=complaint) as raised:
        read_order(data, NUMERICA)
    assert str(raised.value).isprintable()


@settings(max_examples=50, deadline=None)
@given(st.binary() | st.text('0123456789AKTS♦",;:.# \n').map(str.encode))
def test_rubbish_is_always_refused_in_words(data):
    with pytest.raises(BadDealFile):
        read_order(data[:90], NUMERICA)


@pytest.mark.parametrize("rules", [JUNIOR, ZIGZAG], ids=repr)
@pytest.mark.parametrize("row", ["{call}, ", "{row}. {call}\n", "{call} good note\n", "Ada;{row};1;{call};note\n"])
def test_a_short_game_is_read_in_every_layout(rules, row):
    order = numbered_deal(rules, 1)
    text = "".join(row.format(row=index, call=call) for index, call in enumerate(order, 1))
    assert read_order(text.encode(), rules) == order


def test_a_number_that_the_game_lacks_is_named():
    with pytest.raises(BadDealFile, match=r'Line 1 has "9", which is not a number from 1 to 7\.'):
        read_order(" ".join(map(str, [9, *JUNIOR.box[1:]])).encode(), JUNIOR)
