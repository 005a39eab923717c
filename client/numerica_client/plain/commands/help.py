"""All the commands, and `help`."""

from numerica_client.plain.commands.host import HOSTING, ROOM
from numerica_client.plain.commands.look import ASKING
from numerica_client.plain.commands.parser import Parser, Topic
from numerica_client.plain.commands.play import CALLING, PLAYING, WAITING
from numerica_client.plain.commands.quit import QUITTING
from numerica_client.plain.commands.study import STUDYING
from numerica_client.plain.context import Context

HELPING = Topic("Help")
_EVERYDAY = (PLAYING, CALLING, ASKING, STUDYING, ROOM, WAITING, QUITTING)


@HELPING.command("help ?", "the commands that apply now, or one of them", usage="help [COMMAND]", takes="(.+)?")
async def help_(context: Context, about: str | None) -> None:
    if about is None:
        context.say(*(line for topic in _EVERYDAY for line in topic.help(context)))
        if context.table.is_host:
            context.say("Type help host for settings, bots, seats and the rest of a host's commands.")
    elif about.lower() in ("host", "hosting"):
        context.say(*(HOSTING.help(context) or [PARSER.find("host").help]))
    else:
        context.say(PARSER.find(about).help)


TOPICS = (*_EVERYDAY, HOSTING, HELPING)
PARSER = Parser(TOPICS)
