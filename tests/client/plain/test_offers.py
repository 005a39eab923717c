"""Line mode lists what the room offers, and can take an action that it has never heard of."""

import dataclasses

import pytest

from numerica_client.plain.commands.help import TOPICS
from numerica_protocol.actions import offering
from numerica_protocol.actions.table import ACTIONS

COMMANDS = [command for topic in TOPICS for command in topic.commands if command.offers]


async def test_help_lists_exactly_what_is_offered(driver):
    ada = await driver.host(calling="box", partners="players", hints=True)
    people = [ada, await driver.join(ada), await driver.join(ada, "Cy", role="caller")]
    people.append(await driver.join(ada, "Di", role="watcher"))
    for step in ("lock", "start", "pause", "remove Di", "y"):
        await ada.type(step)
        for person in people[:3] if step != "remove Di" else ():
            await person.type("who Ada")  # Its answer comes after all that the room has said so far.
            lines = await person.type("help", "help host")
            offered = {offer.action for offer in person.table.offers}
            listed = [command for command in COMMANDS if f"  {command.help}" in lines]
            assert all(offered.intersection(command.offers) for command in listed)
            assert offered <= {action for command in listed for action in command.offers}


@pytest.fixture
def new_action(monkeypatch):
    renamed = [dataclasses.replace(each, name="dawdle") if each.name == "extra_time" else each for each in ACTIONS]
    monkeypatch.setattr(offering, "ACTIONS", renamed)
    offering._offers.cache_clear()
    yield
    offering._offers.cache_clear()


async def test_an_action_with_no_command_of_its_own_is_listed_and_works(new_action, driver):
    ada = await driver.host()
    bo = await driver.join(ada, "Mary Ann")
    assert "  do dawdle NAME, EXTRA TIME: Give extra time" in await ada.type("help")
    assert await ada.type("do dawdle Mary", "do dawdle Mary, 601") == [
        "Type it like this: do dawdle NAME, EXTRA TIME",
        "Extra time takes 0 to 600 seconds.",
    ]
    await ada.type("do dawdle Mary Ann, 15")
    await bo.hears("You have 15 seconds extra")


async def test_a_preset_is_told_in_players_words(driver):
    ada = await driver.host(beat=0.7, deal=4)
    assert await ada.type("preset quick", "preset box") == [
        "Setting changed: Time to place: 10 s; Pause between calls: 0.3 s; Wait for a lost player: 20 s.",
        "Setting changed: Calling: from a real box; Time to place: no limit; Pause between calls: 0.7 s; "
        "Wait for a lost player: 60 s; Deal: shuffled.",
    ]
    await ada.hears("This invite works only on this computer.")
