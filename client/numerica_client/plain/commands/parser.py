"""How a command is declared, and how a typed line finds it."""

import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from numerica_client.plain.context import BadLine, Context

Handler = Callable[..., Awaitable[None]]
"""Takes the context, and then each group of the command's `takes`."""
Condition = Callable[[Context], object]

# The word needs no space after it ("l2s3", "d7", "dK"), and a placing has no word at all.
_LINE = re.compile(r"(d(?=[atjqk]$)|[a-z]+|\?|) ?(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    usage: str
    summary: str
    takes: str
    """A regular expression for the rest of the line."""
    applies: Condition
    """Whether `help` lists it now. The room decides whether it is allowed."""
    offers: tuple[str, ...]
    """The actions that it takes. It is listed only while one of them is offered."""
    slow: bool
    """Whether the answer can take seconds."""
    handler: Handler

    def is_listed(self, context: Context) -> bool:
        return bool(self.applies(context) and (not self.offers or context.table.offer(*self.offers)))

    @property
    def help(self) -> str:
        return f"{self.usage}: {self.summary}"


@dataclass(frozen=True)
class ParsedLine:
    command: Command
    arguments: tuple[str | None, ...]


@dataclass
class Topic:
    title: str
    applies: Condition = lambda _: True
    commands: list[Command] = field(default_factory=list)

    def command(
        self,
        words: str,
        summary: str,
        *,
        usage: str = "",
        takes: str = "",
        applies: Condition = lambda _: True,
        offers: str = "",
        slow: bool = False,
    ) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            spellings = tuple(words.split(" "))
            actions = tuple(offers.split())
            self.commands.append(
                Command(spellings, usage or spellings[0], summary, takes, applies, actions, slow, handler)
            )
            return handler

        return declare

    def help(self, context: Context) -> list[str]:
        lines = [f"  {command.help}" for command in self.commands if command.is_listed(context)]
        return [f"{self.title}:", *lines] if lines and self.applies(context) else []


class Parser:
    def __init__(self, topics: Iterable[Topic]) -> None:
        self._commands = {word: command for topic in topics for command in topic.commands for word in command.words}

    def find(self, word: str) -> Command:
        if command := self._commands.get(word.lower()):
            return command
        guess = "".join(f" Did you mean {near}?" for near in get_close_matches(word.lower(), self._commands, 1, 0.75))
        guess = guess if word.isascii() else " Commands are typed in Latin letters."
        raise BadLine(f'"{word[:20]}" is not a command.{guess} Type help for the list.')

    def read(self, line: str) -> ParsedLine:
        parts = _LINE.fullmatch(line)
        assert parts
        word, rest = parts.groups()
        command = self.find(word if word or rest[0].isdigit() else rest)
        arguments = re.fullmatch(command.takes, rest, re.IGNORECASE | re.ASCII)
        if arguments is None:
            raise BadLine(f'"{line[:40]}" is not clear. {command.help}.')
        return ParsedLine(command, arguments.groups())
