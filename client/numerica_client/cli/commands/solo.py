"""`numerica solo`."""

from numerica_client.cli import options
from numerica_client.cli.setting_flags import read_settings, with_setting_flags

SOLO = {"beat": 0, "hints": True}


@with_setting_flags("game", "rounds", "deal", "daily")
def solo(
    deal_file: options.DealFile = None,
    name: options.Name = None,
    bots: options.Bots = 0,
    level: options.BotLevel = "club",
    resume: options.Resume = None,
    plain: options.Plain = False,
    **flags: str | bool | None,
) -> None:
    """Play by yourself or against bots, with hints and undo."""
    from numerica_client.cli.new_room import NewRoom
    from numerica_client.cli.own_room.run import Hosting, run_room

    settings = read_settings(flags, deal_file, SOLO)
    new_room = NewRoom(name, "player", settings, bots, level)
    run_room(Hosting("solo"), new_room, resume=resume, plain=plain)
