"""What a copy needs besides its code: the games, the web files and the bots' weights.

.ci/installed runs this against installed copies.
"""

import re
from http.client import HTTPConnection
from urllib.parse import urljoin

import pytest

from numerica_client.connection.invite import Invite
from numerica_protocol.deals import numbered_deal
from numerica_protocol.rules import RULE_SETS
from tests.support.commands import PATIENCE, Command


def fetch(invite, path):
    connection = HTTPConnection(invite.host, invite.port, timeout=PATIENCE)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == 200, path
        return response.read()
    finally:
        connection.close()


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_round_is_played_against_the_expert(tmp_path, rules):
    with Command(tmp_path, "solo", "--game", rules.game, "--deal", 1, "--bots", 1, "--level", "expert") as solo:
        solo.type("hint", *("s" if number in rules.must_stack else "1" for number in numbered_deal(rules, 1)), "done")
        solo.end_input()
        solo.expect(f"Hint: .*of {rules.perfect}")
        solo.expect(r"1\. Expert bot: ")
        solo.expect("Checked: ")
        assert solo.wait() == 0
    assert not (tmp_path / "play.log").exists(), "something went wrong behind the scenes"


def test_the_invite_is_a_page_and_all_that_it_names_is_served(tmp_path):
    with Command(tmp_path, "host", "--port", 0) as host:
        invite = Invite.read(host.invite())
        page = fetch(invite, f"/{invite.code}").decode()
        links = re.findall(r'<(?:script|link)\b[^>]*\b(?:src|href)="([^"]+)"', page)
        assert {link.partition("?")[0].rpartition(".")[2] for link in links} >= {"js", "css"}
        for link in links:
            assert fetch(invite, urljoin("/", link))
