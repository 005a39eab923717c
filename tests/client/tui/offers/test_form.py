from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.offers import Choice, Input, Offer, Range
from tests.support.screens import record_commands, sit

CAKES = [Choice(value="lemon", label="Lemon cake", help="Sharp."), Choice(value="plum", label="Plum cake")]
ASKS = [
    Input(name="slices", label="Slices", range=Range(least=1, most=3, whole=True)),
    Input(name="cake", label="Cake", choices=CAKES),
    Input(name="note", label="Note", kind="text"),
]


async def test_invented_actions_show_ask_and_are_sent(rooms, monkeypatch):
    ada = await rooms.host()
    bo = (await rooms.join(ada)).table.me.seat
    async with sit(ada) as me:
        await me.sees("Bo")
        sent = record_commands(ada, monkeypatch)
        bell = Offer(action="ring", label="Ring the [b]bell", command={"type": "ring", "loud": True})
        question = "Serve {name} {slices} of {cake}?"
        cake = Offer(action="serve", label="Serve", command={"type": "serve"}, seats=[bo], asks=ASKS, confirm=question)
        await me.press("m")
        ada._receive(m.Offers(offers=(bell, cake)))
        await me.click("Ring the [b]bell")
        await me.click("Bo")
        await me.click("Serve…")
        await me.answer("4")
        await me.sees("! Slices takes 1 to 3.")
        await me.answer("2")
        await me.click("Plum cake")
        await me.answer("Enjoy")
        await me.sees("Serve Bo 2 of Plum cake?", "► No")
        await me.press("y")
        await me.until(lambda: len(sent) == 2)
    assert sent == [
        {"type": "ring", "call": 0, "loud": True},
        {"type": "serve", "call": 0, "seat": bo, "slices": 2, "cake": "plum", "note": "Enjoy"},
    ]


async def test_a_question_closes_and_a_prompt_says_so_when_its_offer_is_withdrawn(rooms):
    ada = await rooms.host()
    bo, cy = await rooms.join(ada), await rooms.join(ada, "Cy")
    async with sit(ada) as me:
        await me.click("Bo")
        await me.click("Make host")
        await me.sees("Make Bo the host?")
        await bo.close()
        await me.sees('"Make host: Bo" is no longer possible.')
        await me.click("Cy")
        await me.click("Give extra time")
        await ada.ask(c.HandOver(role="host", seat=cy.table.me.seat))
        await me.sees('! "Give extra time: Cy" is no longer possible.')
        await me.press("escape")
        await me.sees("Waiting for Cy to start.")
        assert "Ways to play" not in me.text
