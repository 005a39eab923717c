"""Who is playing at this terminal, and with which key."""

from contextlib import suppress
from pathlib import Path

from numerica_client.cli.terminal import account_name, warn
from numerica_client.connection.invite import Invite
from numerica_client.history.keys import key_for, recognise
from numerica_client.saved.players import Key, Players, PlayersFile
from numerica_client.saved.versioned import FileTrouble
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import tidy


def player_name(players: Players, given: str | None) -> str:
    """People who share a device are told apart by name. It is empty for an account that has none."""
    if given is not None:
        return tidy(given)
    return account_name() if players.current is None else players.current


def shown(name: str) -> str:
    return name or "the player with no name"


class Identity:
    """Nothing here stops a game: with no key, it is played as a guest."""

    def __init__(self, folder: Path, given: str | None) -> None:
        self.file, self._has_warned = PlayersFile(folder), False
        self._was_unanswered = False
        try:
            self._players = self.file.read()
        except FileTrouble as trouble:
            self._players = Players(players=[])
            self.report(trouble)
        self.name = player_name(self._players, given)
        self.is_chosen = given is not None or self._players.switched
        """Whether somebody said who plays, so that another person's saved seat will not do."""

    def name_as(self, part: str) -> str:
        """An account with no name of its own goes by its part in the game."""
        return self.name or part.capitalize()

    async def key_for(self, server: Invite) -> Key | None:
        try:
            return await key_for(self.file, self.name, server)
        except FileTrouble as trouble:
            self.report(trouble)
        except NumericaError:
            self._was_unanswered = True
        return None

    def saved_key(self, device: str | None) -> Key | None:
        """That of a saved seat, whoever it belongs to."""
        return next((key for player in self._players.players for key in player.keys if key.device == device), None)

    async def key_again(self, server: Invite, device: str | None) -> Key | None:
        if key := self.saved_key(device):
            with suppress(NumericaError):
                return (await recognise(server, [key])).key
        return None

    def seated(self, key: Key | None, *, has_archive: bool = True) -> None:
        """Only now is the name remembered, since a room may refuse one."""
        if self._was_unanswered and has_archive:
            self.report(NumericaError("The server could not be asked whether it knows you."))
        try:
            if key:
                self.file.keep(self.name, key.model_copy(update={"accepted": True}))
            self.file.choose(self.name)
        except FileTrouble as trouble:
            self.report(trouble)

    def report(self, trouble: NumericaError) -> None:
        if not self._has_warned:
            self._has_warned = True
            warn(f"This game will not be in your history. {trouble}")
