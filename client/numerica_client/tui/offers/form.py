"""Taking any offer: ask for each of its inputs, ask its question, and send it."""

from collections.abc import Callable, Iterable
from functools import partial

from numerica_client.table.offers import question
from numerica_client.tui.offers.input_details import starting_value, with_details
from numerica_client.tui.offers.typed_values import how_to_type, read_tops, read_typed
from numerica_client.tui.room.session import Session
from numerica_client.tui.widgets.confirm import Confirm, Question
from numerica_client.tui.widgets.menu import Choice, Menu
from numerica_client.tui.widgets.prompt import Prompt
from numerica_client.wording import entry_sum
from numerica_protocol.errors import NumericaError
from numerica_protocol.inputs import shown
from numerica_protocol.wire.offers import Input, Offer
from numerica_protocol.wire.rows import Named

Values = dict[str, object]


def menu_label(offer: Offer) -> str:
    return offer.label + "…" * bool(offer.asks or offer.confirm)


class Form:
    """It looks its offer up again at every step, since the room goes on while a person answers."""

    def __init__(
        self, session: Session, offer: Offer, seat: Named | None = None, then: Callable[[], object] | None = None
    ) -> None:
        """`then` runs after a typed answer has been accepted."""
        self.session, self.seat, self._offer, self._then = session, seat, offer, then
        self.title = f"{offer.label}: {seat.name}" if seat else offer.label

    def current(self) -> Offer | None:
        return next((each for each in self.session.offers_about(self.seat) if each.action == self._offer.action), None)

    @property
    def offer(self) -> Offer:
        self._offer = self.current() or self._offer
        return self._offer

    def inputs(self) -> list[Input]:
        return [with_details(self.session.table, self.offer, self.seat, asked) for asked in self.offer.asks]

    def first_choice(self, asked: Input) -> int | None:
        """None where a slip of Enter would pick somebody or something for good."""
        values, wanted = [choice.value for choice in asked.choices], starting_value(self.session.table, self.offer)
        return None if self.offer.confirm else values.index(wanted) if wanted in values else 0

    async def send(self, values: Values) -> None:
        await self.session.connection.perform(self.offer, self.seat.seat if self.seat else None, **values)

    def open(self) -> None:
        self.go_on({})

    def go_on(self, values: Values) -> None:
        """Ask for the next input, or else finish."""
        missing = [each for each in self.inputs() if each.name not in values]
        if not missing:
            self._finish(values)
        elif not (asked := missing[0]).choices:
            self._ask_to_type(asked, values)
        elif missing[1:] and len(asked.choices) == 1 and not asked.range:
            self.go_on(values | {asked.name: asked.choices[0].value})
        else:
            choices, text = partial(self._choices, asked.name, values), self._about(asked)
            self.session.show(Menu(self.title, choices, text, self.first_choice(asked)), self._why_stale)

    def _finish(self, values: Values) -> None:
        send = partial(self.session.do, partial(self.send, values))
        if (text := self._question(values)) is None:
            send()
            return

        def why_stale() -> str:
            changed = f'"{self.title}" was cancelled, because the room has changed.'
            return self._why_stale() or changed * (text != self._question(values))

        self.session.show(Confirm(Question(self.offer.label, text, self.offer.label), send), why_stale)

    def _why_stale(self) -> str:
        return "" if self.current() else f'"{self.title}" is no longer possible.'

    def _question(self, values: Values) -> str | None:
        return question(self.offer, self.seat.name if self.seat else "", values)

    def _about(self, asked: Input, *more: str) -> str:
        label = "" if asked.label.lower() in self.title.lower() else f"{asked.label}."
        return " ".join(filter(None, [label, asked.help, *more]))

    def _choices(self, name: str, values: Values) -> Iterable[Choice]:
        for asked in self.inputs():
            if asked.name == name:
                for choice in asked.choices:
                    yield Choice(choice.label, partial(self.go_on, values | {name: choice.value}), help=choice.help)
                if asked.range:
                    yield Choice("Type a number…", partial(self._ask_to_type, asked, values))

    def _ask_to_type(self, asked: Input, earlier: Values) -> None:
        """The last input is sent from its prompt, so that a refused answer can be mended."""
        rules, values = self.session.table.rules, dict(earlier)
        is_last = len(earlier) + 1 == len(self.inputs())

        def check(typed: str) -> Question | None:
            if reason := self._why_stale():
                raise NumericaError(reason)
            values[asked.name] = read_typed(rules, asked, typed)
            text = self._question(values) if is_last else None
            if asked.kind == "tops":
                total = entry_sum(rules, (self.seat or self.session.table.me).name, read_tops(rules, typed))
                return Question("Is that right?", f"{total} {text or ''}", "Enter this score", "Change the numbers")
            return Question(self.offer.label, text, self.offer.label) if text else None

        async def accept(typed: str) -> None:
            if is_last:
                await self.send(values)

        then = self._then if is_last else partial(self.go_on, values)
        so_far = [shown(each, earlier[each.name]) for each in self.inputs() if each.name in earlier]
        text = self._about(asked, how_to_type(rules, asked))
        self.session.show(Prompt(", ".join([self.title, *so_far]), text, accept, then, check), self._why_stale)
