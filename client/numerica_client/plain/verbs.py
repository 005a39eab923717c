"""How a command is declared, and how a typed line finds it."""

import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from numerica_client.plain.sitting import Mistake, Sitting

Action = Callable[..., Awaitable[None]]
"""Takes the sitting, and then each group of the verb's `takes`."""
Condition = Callable[[Sitting], object]

# The word needs no space after it ("l2s3", "d7", "dK"), and a placing has no word at all.
_LINE = re.compile(r"(d(?=[atjqk]$)|[a-z]+|\?|) ?(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Verb:
    words: tuple[str, ...]
    usage: str
    summary: str
    takes: str
    """A regular expression for the rest of the line."""
    applies: Condition
    """Whether `help` lists it now. The room decides whether it is allowed."""
    slow: bool
    """Whether the answer can take seconds."""
    action: Action

    @property
    def help(self) -> str:
        return f"{self.usage}: {self.summary}"


@dataclass(frozen=True)
class Order:
    verb: Verb
    arguments: tuple[str | None, ...]


@dataclass
class Topic:
    title: str
    applies: Condition = lambda _: True
    verbs: list[Verb] = field(default_factory=list)

    def verb(
        self,
        words: str,
        summary: str,
        *,
        usage: str = "",
        takes: str = "",
        applies: Condition = lambda _: True,
        slow: bool = False,
    ) -> Callable[[Action], Action]:
        def declare(action: Action) -> Action:
            spellings = tuple(words.split(" "))
            self.verbs.append(Verb(spellings, usage or spellings[0], summary, takes, applies, slow, action))
            return action

        return declare

    def help(self, sitting: Sitting) -> list[str]:
        lines = [f"  {verb.help}" for verb in self.verbs if verb.applies(sitting)]
        return [f"{self.title}:", *lines] if lines and self.applies(sitting) else []


class Vocabulary:
    def __init__(self, topics: Iterable[Topic]) -> None:
        self._verbs = {word: verb for topic in topics for verb in topic.verbs for word in verb.words}

    def find(self, word: str) -> Verb:
        if verb := self._verbs.get(word.lower()):
            return verb
        guess = "".join(f" Did you mean {near}?" for near in get_close_matches(word.lower(), self._verbs, 1, 0.75))
        guess = guess if word.isascii() else " Commands are typed in Latin letters."
        raise Mistake(f'"{word[:20]}" is not a command.{guess} Type help for the list.')

    def read(self, line: str) -> Order:
        parts = _LINE.fullmatch(line)
        assert parts
        word, rest = parts.groups()
        verb = self.find(word if word or rest[0].isdigit() else rest)
        arguments = re.fullmatch(verb.takes, rest, re.IGNORECASE | re.ASCII)
        if arguments is None:
            raise Mistake(f'"{line[:40]}" is not clear. {verb.help}.')
        return Order(verb, arguments.groups())
