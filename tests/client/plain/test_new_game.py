"""A game that is only a file goes through a room and all that follows."""

import json

import pytest

from numerica_client.connection.connection import create_room
from numerica_client.plain.text.stats import stats_lines
from numerica_client.saved.stats import keep_stats, read_rounds
from numerica_protocol.deals import numbered_deal
from numerica_protocol.errors import NumericaError
from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import BadRecord, verify
from numerica_protocol.rules import RULE_SETS
from numerica_protocol.wire import parts
from numerica_protocol.wire.commands import AddBot
from tests.support.games import JUNIOR, NUMERICA, ZIGZAG
from tests.support.lines import leaflet_lines


@pytest.mark.parametrize("rules", [JUNIOR, ZIGZAG], ids=repr)
@pytest.mark.usefixtures("zigzag")
async def test_a_round_with_bots_is_hinted_reviewed_solved_saved_and_verified(driver, rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The client has no file for the game, and must take it from the server.
    monkeypatch.setattr(parts, "RULE_SETS", {"numerica": NUMERICA})
    ada = await driver.host(piped=True, game=rules.game, deal=1, hints=True)
    keeper = keep_stats(ada.connection, tmp_path)
    assert ada.table.rules is not rules
    for level in "leaflet", "club", "expert":
        await ada.connection.ask(AddBot(level=level))
    assert await ada.type("rules") == list(rules.text)

    lines, board = leaflet_lines(rules, numbered_deal(rules, 1))
    await ada.type("start", "hint")
    assert f"Chance of {rules.perfect}: " in await ada.hears("Hint: ")
    await ada.type(*lines)
    await ada.hears(f"Ada: {' + '.join(map(str, board.stacks))} = {board.score}")
    scores = {row.name: row.score for row in ada.table.tally.scores}
    assert (len(scores), scores["Expert bot"], ada.table.fairness) == (4, rules.perfect, "checked")
    assert f"Your chance of {rules.perfect} after each call:" in await ada.type("review")
    assert (await ada.type("solve"))[0].startswith(f"Yes, this deal could have made {rules.perfect}.")
    assert len(await ada.type("solve moves")) == rules.calls
    await ada.type("save")
    assert await keeper.close() is None
    assert stats_lines(read_rounds(tmp_path))[0] == f"{rules.title}: 1 round"

    monkeypatch.setattr(parts, "RULE_SETS", RULE_SETS)
    saved = next(tmp_path.glob(f"{rules.game}-*.json")).read_text(encoding="utf-8")
    verify(read_record(saved.encode()))
    forged = json.loads(saved)
    assert forged["version"] == 2
    forged["rules"]["sequences"][0].pop()
    with pytest.raises(BadRecord, match=f'not those of "{rules.game}"'):
        read_record(json.dumps(forged).encode())
    monkeypatch.delitem(RULE_SETS, rules.game)
    verify(read_record(saved.encode()))


async def test_a_server_refuses_a_game_that_it_does_not_have(server_url):
    with pytest.raises(NumericaError, match='There is no game "zigzag"'):
        await create_room(server_url, "Ada", game="zigzag")
