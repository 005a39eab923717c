import re

from numerica_protocol.deals import numbered_deal
from numerica_protocol.rules import NUMERICA
from tests.support.lines import leaflet_lines


async def test_a_round_is_hinted_reviewed_solved_and_saved(parlour, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ada = await parlour.host(piped=True, solo=True, deal=3, hints=True)
    await ada.type("start")
    assert await ada.type("review") == ["That is for when a round is over."]
    [hint] = await ada.type("h")
    assert re.fullmatch(r"Hint: 3 to column \d\. Chance of 52: \d\d?%\.", hint)
    await ada.type(*leaflet_lines(NUMERICA, numbered_deal(NUMERICA, 3))[0])
    await ada.hears("1. Ada: 13 + 8 + 8 + 6 = 35 (1 hint)")

    review = await ada.type("review")
    assert sum(line.count("%") for line in review if line.startswith("Calls ")) == 52
    assert re.fullmatch(r"At call \d+ you played .* \(\d+%\)\. Better: .* points more\)\.", review[-1])
    assert await ada.type("solve") == ["Yes, this deal could have made 52. Type solve moves to hear how."]
    solution = await ada.type("solve moves")
    assert (len(solution), "".join(solution).count("to stack")) == (52, 52)

    saved = await ada.type("save", "save CSV")
    assert saved == [f"Saved {next(tmp_path.glob(pattern))}" for pattern in ("*.json", "*.csv")]
    assert (await ada.type("b"))[-1] == "Stacks want nothing, 9, 9, 7. Score 35."


async def test_a_hint_that_is_not_allowed_is_refused(parlour):
    ada = await parlour.host()
    await ada.type("start", "hint")
    await ada.hears("Hints are off in this room.")
