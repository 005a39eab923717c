from numerica_client.plain.commands.help import TOPICS
from tests.support.games import NUMERICA

FALLING = sorted(NUMERICA.box, reverse=True)


async def test_short_queries(driver):
    ada = await driver.host(solo=True, piped=True, order=FALLING)
    await ada.type("start", *"11213")
    assert await ada.type("c") == ["Column 1: 13, 13, 13.", "Column 2: 13.", "Column 3: 12.", "Column 4: empty."]
    assert await ada.type("c2", "w", "w1", "x", "calls", "n") == [
        "Column 2: 13.",
        "Stacks want 1, 1, 1, 1.",
        "Stack 1 wants 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13.",
        "46 counters in the box. Four of 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11. Two of 12.",
        "Called: 13, 13, 13, 13, 12, 12.",
        "Call 6 of 52: 12",
        "Place your 12: type 1 to 4.",
    ]
    assert (await ada.type("b"))[-1] == "Stacks want 1, 1, 1, 1. Score 0. In hand: 12."


async def test_a_watcher_sees_boards_but_no_answer_to_the_open_call(driver):
    ada = await driver.host(calling="leader", order=FALLING)
    di = await driver.join(ada, "Di", role="watcher")
    await ada.type("start", "d", "1", "d", "2")
    await di.sees(lambda table: table.standings and table.standings[0].board and table.standings[0].board.columns[0])
    assert (await di.type("look ad"))[:3] == ["Ada, as this call was made:", "Column 1: 13.", "Column 2: empty."]
    assert await di.type("t") == ["Standings as this call was made:", "1. Ada: 0"]
    assert await di.type("look Di") == ["Di has no board that you can see just now."]


async def test_a_player_can_look_at_every_board_but_no_answer_to_the_open_call(driver):
    ada = await driver.host(calling="leader", order=FALLING)
    bo = await driver.join(ada)
    assert await bo.type("look") == ["There are no boards yet."]
    await ada.type("start", "d", "1")
    await bo.hears("Call 1 of 52")
    lines = await bo.type("look")
    assert [line for line in lines if line.endswith(":")] == [
        f"{name}, as this call was made:" for name in ("Ada", "Bo")
    ]
    assert lines.count("Column 1: empty.") == 2


async def test_chat_stays_plain_text(driver):
    ada = await driver.host()
    bo = await driver.join(ada, "[/b]Bø")
    await bo.type("say Hi, \x1b[31mAda")
    await ada.hears("[/b]Bø says: Hi, [31mAda")
    assert await ada.type("say") == ["[/b]Bø says: Hi, [31mAda"]


async def test_help_lists_what_applies(driver):
    ada = await driver.host()
    di = await driver.join(ada, "Di", role="watcher")
    hosts, watchers = "\n".join(await ada.type("help")), "\n".join(await di.type("?"))
    for command in ("  1 to 4:", "  start:", "help host"):
        assert command in hosts
        assert command not in watchers
    assert "  look [NAME]:" in watchers
    assert "  lock: let nobody else in" in await ada.type("help host")
    assert await di.type("help undo") == ["u: undo my last move"]


async def test_a_line_that_means_nothing_is_reported_and_skipped(driver):
    ada = await driver.host(piped=True)
    assert await ada.type("", "# a remark", "stat", "5", "end", "\ufffd", "1" * 5000, "extra me 601") == [
        '"stat" is not a command. Did you mean start? Type help for the list.',
        '"5" is not clear. 1 to 4: place the called number in that column.',
        '"end" is not clear. end match: end with the scores so far.',
        '"\ufffd" is not a command. Commands are typed in Latin letters. Type help for the list.',
        "That line was skipped: the limit is 4,096 characters.",
        "seconds: Input should be less than or equal to 600.",
    ]


async def test_every_command_answers_in_any_phase(driver):
    words = [command.words[0] for topic in TOPICS if topic.title != "Going" for command in topic.commands]
    words = [word for word in words if word not in ("start", "hint", "h")]
    ada = await driver.host(calling="leader")
    di = await driver.join(ada, "Di", role="watcher")
    for step in ("who", "start", "d"):
        await ada.type(step)
        await di.sees(lambda table: (table.phase, table.calls) == (ada.table.phase, ada.table.calls))
        for word in words:
            await di.type(word)
            assert not di.running.done()
    assert len(di.lines) > 3 * len(words)


def test_no_word_has_two_meanings():
    words = [word for topic in TOPICS for command in topic.commands for word in command.words]
    assert len(words) == len(set(words))
