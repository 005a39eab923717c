"""The home screen of a guest of `serve`."""

import re

import pytest

from tests.support.ssh import new_key

pytestmark = pytest.mark.slow


def test_a_guest_learns_plays_solo_and_comes_back_to_it_with_the_same_key(door, tmp_path):
    key = new_key(tmp_path / "key")
    with door.window("bo", key=key) as bo:
        bo.click("Learn", until="Step 1 of")
        bo.press("x", until="My clubs")
        bo.click("My puzzles", until="You have no puzzles yet")
        bo.click("Solo", until=r"Your name \[Bo\]:")
        bo.type("\r")
        bo.expect("Call 1 of 52")
        bo.press("m", until=r"New game[\s\S]*My games")
        bo.click("My games", until="Numerica in room")
        bo.press("q", until="► 1  Go on")
        bo.type("\x03")
        assert bo.wait() == 0
    with door.window("anybody", key=key) as bo:
        bo.click("Go on", until="Call 1 of 52")
        assert "Room " not in bo.text


def test_a_guest_plays_the_daily_and_hosts_a_room(door):
    with door.window("cy") as cy:
        cy.click("The daily", until="Nobody has finished yet")
        cy.click("Play", until=r"Your name \[Cy\]:")
        cy.type("\r")
        cy.expect("Call 1 of 52")
        cy.type("\x03")
        cy.expect("Go on|go on")
        cy.press("q", until=r"Go on +Numerica daily")
        for choice, shown in ("My challenges", "You have none yet"), ("My clubs", "You are in none yet"):
            cy.click(choice, until=shown)
            cy.press("q", until="A table across evenings")
        cy.click("Host", until=rf"ssh -p {door.ssh_port} \w+@")
        code = cy.expect(r"(\w+)@127")[1]
        with door.piped(code, "join", "--name", "Di"):
            cy.expect(r"\bDi\b")


def test_a_guest_with_no_key_makes_a_club_and_comes_back_to_it_by_ticket(door):
    with door.window("tess") as tess:
        tess.click("My clubs", until="Press n to make one")
        tess.press("n", until="What is it called")
        tess.type("Chess\r")
        tess.expect("What are you called")
        tess.type("Tess")
        tess.press("\r", until="You are an owner")
        tess.type("\x03")
        tess.expect("A table across evenings")
        tess.type("\x03")
        assert tess.wait() == 0
        user = re.search(r"(guest\.\w+)@", tess.received)[1]
    with door.window(user) as tess:
        tess.click("My clubs", until="Chess +an owner")
