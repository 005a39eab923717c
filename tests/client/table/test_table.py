"""The table follows an honest server, and sees through one that is not."""

import json

import pytest
from pydantic import ValidationError

from numerica_client.table.table import Table
from numerica_protocol.deals import commitment
from numerica_protocol.wire import messages as m
from tests.support.stage import ORDER, play_out

OTHER_ORDER = [*ORDER[:2], ORDER[3], ORDER[2], *ORDER[4:]]
ESCAPES = "\x1b[2J\x07\x9b\u202e\r\n"


def messages_of(wire):
    frames, reader, at = [], json.JSONDecoder(), 0
    while at < len(wire.transcript):
        frame, at = reader.raw_decode(wire.transcript, at)
        frames += frame
    return frames


def table_after(messages, **options):
    welcome, *rest = m.read_frame(json.dumps(messages))
    table = Table(welcome, **options)
    for message in rest:
        table.apply(message)
    return table


class Round:
    """What Ada heard of a round, and what a resume would have told her on the tenth call and after the tally."""

    async def play(self, stage):
        ada = await stage.host()
        await ada.do("start")
        for call in range(1, 10):
            await ada.do("go_on", call=call)
        self.start = messages_of(ada)
        ada = await stage.resume(ada)
        await play_out(ada, 10)
        self.middle, *self.rest = messages_of(ada)
        self.after = messages_of(await stage.resume(ada))[0]
        self.opening, self.tally = (self.first(kind) for kind in ("round", "tally"))
        return self

    def first(self, kind):
        return next(message for message in self.heard if message["type"] == kind)

    @property
    def heard(self):
        return [*self.start, *self.rest]

    def call(self, order):
        for message in self.heard:
            if message["type"] == "call":
                message["number"] = order[message["index"] - 1]


@pytest.fixture
async def played(stage):
    return await Round().play(stage)


def test_an_honest_round_is_checked_with_or_without_resumes(played):
    assert table_after(played.heard).fairness == "checked"
    assert table_after([*played.start, played.middle, *played.rest, played.after]).fairness == "checked"
    assert table_after([*played.start, played.after]).fairness == "checked"


def test_a_commitment_that_i_never_saw_proves_nothing(played):
    assert table_after([played.after]).fairness == "unseen"


def call_other_numbers(played):
    played.call(OTHER_ORDER)


def reveal_other_numbers(played):
    played.call(OTHER_ORDER)
    played.tally.update(order=OTHER_ORDER, commitment=commitment(played.tally["salt"], OTHER_ORDER))


def commit_to_a_false_box(played):
    played.call(order := [*ORDER[:-1], 1])
    played.opening["commitment"] = commitment(played.tally["salt"], order)
    played.tally["order"] = order


def keep_the_salt(played):
    played.tally["salt"] = None


def commit_to_nothing(played):
    played.opening["commitment"] = None


def commit_afresh_in_a_welcome(played):
    reveal_other_numbers(played)
    played.middle["view"].update(calls=OTHER_ORDER[:10], commitment=played.tally["commitment"])
    played.start.append(played.middle)


def rewrite_the_calls_in_a_welcome(played):
    played.call(OTHER_ORDER)
    played.start.append(played.middle)


def ask_for_a_second_opinion(played):
    played.call(OTHER_ORDER)
    played.rest.append(played.after)


@pytest.mark.parametrize(
    "cheat",
    [
        call_other_numbers,
        reveal_other_numbers,
        commit_to_a_false_box,
        keep_the_salt,
        commit_to_nothing,
        commit_afresh_in_a_welcome,
        rewrite_the_calls_in_a_welcome,
        ask_for_a_second_opinion,
    ],
)
def test_a_cheating_server_is_caught(played, cheat):
    cheat(played)
    assert table_after(played.heard).fairness == "broken"


async def test_a_miscall_from_the_box_that_is_mended_while_i_am_away_is_no_cheating(stage):
    ada = await stage.host(calling="box", order=None)
    bo = await stage.join(ada)
    await ada.do("start")
    await ada.do("draw", number=9)
    await bo.next("call")
    await bo.drop()
    await ada.do("take_back", call=1)
    for call, number in enumerate(ORDER, 2):
        await ada.send("draw", number=number)
        await ada.send("go_on", call=call)
    await ada.next("tally")
    assert table_after([*messages_of(bo), *messages_of(await stage.resume(bo))]).fairness == "box"


def test_a_table_that_followed_every_message_is_the_one_that_a_welcome_gives(played):
    followed, welcomed = table_after(played.start), table_after([played.middle])
    for name in "board", "undoable", "calls", "call", "room", "me", "in_box", "offers", "can_rewind":
        assert getattr(followed, name) == getattr(welcomed, name), name


def test_the_clock_counts_down_from_what_the_server_said_was_left(played):
    now = [5000.0]
    played.middle["view"]["call"]["clock"], played.middle["view"]["me"]["extra_time"] = 10, 5
    table = table_after([played.middle], now=lambda: now[0])
    now[0] += 4
    assert table.seconds_left() == 11
    table.apply(m.Clock(clock=6, running=False))
    now[0] += 100
    assert table.seconds_left() == 11
    table.apply(m.Clock(clock=6, running=True))
    now[0] += 100
    assert table.seconds_left() == 0


def strings_in(value):
    """Each as its container and its key there."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, str):
            yield value, key
        elif isinstance(item, dict | list):
            yield from strings_in(item)


def texts_of(value):
    return [holder[key] for holder, key in strings_in(value)]


def test_no_string_from_a_rogue_server_can_write_to_a_terminal(played):
    messages = [
        *{message["type"]: message for message in [*played.heard, played.after]}.values(),
        {"type": "notice", "text": "Hello"},
        {"type": "chat", "seat": 1, "name": "Ada", "text": "Hello"},
        {"type": "error", "code": "limit", "message": "No.", "about": "chat"},
        {"type": "bye", "reason": "left", "message": "Goodbye.", "retry": False},
    ]
    played.after["invite"] = "http://games.example/KWTBR"
    cleaned = 0
    for message in messages:
        for holder, key in list(strings_in(message)):
            honest, holder[key] = holder[key], holder[key] + ESCAPES
            try:
                read = [each.model_dump(mode="json") for each in m.read_frame(json.dumps([message]))]
            except ValidationError:
                read = []
            holder[key] = honest
            cleaned += len(read)
            assert all(text.isprintable() for text in texts_of(read)), key
    assert cleaned > 20
