"""All the commands, and `help`."""

from numerica_client.plain.asking import ASKING
from numerica_client.plain.hosting import HOSTING, ROOM
from numerica_client.plain.parting import PARTING
from numerica_client.plain.playing import CALLING, PLAYING, WAITING
from numerica_client.plain.sitting import Sitting
from numerica_client.plain.studying import STUDYING
from numerica_client.plain.verbs import Topic, Vocabulary

HELPING = Topic("Help")
_EVERYDAY = (PLAYING, CALLING, ASKING, STUDYING, ROOM, WAITING, PARTING)


@HELPING.verb("help ?", "the commands that apply now, or one of them", usage="help [COMMAND]", takes="(.+)?")
async def help_(sitting: Sitting, about: str | None) -> None:
    if about is None:
        sitting.say(*(line for topic in _EVERYDAY for line in topic.help(sitting)))
        if sitting.table.is_host:
            sitting.say("Type help host for settings, bots, seats and the rest of a host's commands.")
    elif about.lower() in ("host", "hosting"):
        sitting.say(*(HOSTING.help(sitting) or [VOCABULARY.find("host").help]))
    else:
        sitting.say(VOCABULARY.find(about).help)


TOPICS = (*_EVERYDAY, HOSTING, HELPING)
VOCABULARY = Vocabulary(TOPICS)
