import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numerica_client.connection.invite import BadInvite, Invite

HOME = "http://192.168.1.20:5213/KWTBR"


@pytest.mark.parametrize(
    "typed",
    [
        HOME,
        "192.168.1.20:5213/KWTBR",
        "192.168.1.20/kwtbr",
        "HTTP://192.168.1.20:5213/KwTbR/",
        "  http:// 192.168.1.20 : 5213 / KWT BR \n",
        "192.168.1.20:5213 kwtbr",
        "http://192.168.1.20:5213 KWTBR",
        "ws://192.168.1.20:5213//KWTBR",
        "<http://192.168.1.20:5213/KWTBR>.",
        "“http://192.168.1.20:5213/KWTBR”",
        "http:\\\\192.168.1.20:5213\\KWTBR",
        "http://192.168.1.20:5213/KWTBR?utm_source=chat#key=secret",
        "\u200bhttp://192.168.1.20:5213/KWTBR\u00a0",
        "ｈｔｔｐ：／／１９２．１６８．１．２０：５２１３／ＫＷＴＢＲ",
    ],
)
def test_an_invite_is_read_as_people_paste_or_type_it(typed):
    assert str(Invite.read(typed)) == HOME


INVITES = {
    HOME: HOME,
    "192.168.1.20/kwtbr": HOME,
    "192.168.1.20:5213 KWTBR": HOME,
    "attic/KWTBR": "http://attic:5213/KWTBR",
    "attic.local:80/KWTBRBC": "http://attic.local/KWTBRBC",
    "[fd00::20]:5213/KWTBR": "http://[fd00::20]:5213/KWTBR",
    "example.org/Games/KWTBR": "https://example.org/Games/KWTBR",
    "https://example.org/bcdfg/KWTBR/": "https://example.org/bcdfg/KWTBR",
}


@pytest.mark.parametrize(
    "around",
    [
        *("«{}»", "„{}“", "「{}」。", "【{}】", "[{}]", "{{{}}}", "`{}`", "**{}**", "_{}_", "¿{}?", "({}).", "‹ {} ›"),
        *("{}?!", "{}:", "{}…", "{}、", "{}؟", "{}।", "{} 🎲", "{} now"),
        "Invite: {}",
        "Come and play at 8. {} is the link, and/or ask Gran.",
        "Rules at https://example.org/rules, game at {}. See you!",
        "numerica join {}",
        "[Our game]({})",
        "Hi all,\n\n> {}\n\nAda",
        "ここ、{}で遊ぼう",
    ],
)
def test_an_invite_is_found_among_punctuation_or_in_a_sentence(around):
    assert {typed: str(Invite.read(around.format(typed))) for typed in INVITES} == INVITES


def test_any_of_unicodes_quotes_and_brackets_may_stand_around_an_invite():
    signs = [sign for sign in map(chr, range(sys.maxunicode)) if unicodedata.category(sign) in ("Ps", "Pe", "Pi", "Pf")]
    for typed in HOME, "192.168.1.20/KWTBR":
        assert {str(Invite.read(f"{sign}{typed}{sign}")) for sign in signs} == {HOME}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("192. 168. 1. 20: 5213/KWTBR", HOME),
        (f"[{HOME}]({HOME})", HOME),
        (f"{HOME} or http://10.0.0.7:5213/KWTBR", HOME),
        (f"{HOME} thx", HOME),
        ("https://games. example. org/KWTBR", "https://games.example.org/KWTBR"),
        ("Come. 192.168.1.20/KWTBR", HOME),
        (f"{HOME} BC", f"{HOME}BC"),
        ("example. org/KWTBR", "https://example.org/KWTBR"),
        ("http:// games. example.org KWTBR", "http://games.example.org/KWTBR"),
        ("::1/~ada/games/KWTBR", "http://[::1]:5213/~ada/games/KWTBR"),
        ("attic/kwt br?from=chat/BCDFG", "http://attic:5213/KWTBR"),
        ("attic kwtbr", "http://attic:5213/KWTBR"),
        ("“::1/KWTBR”", "http://[::1]:5213/KWTBR"),
    ],
)
def test_spaces_and_second_links_do_not_change_the_room(typed, read):
    assert str(Invite.read(typed)) == read


@pytest.mark.parametrize(
    ("typed", "address"),
    [("«example.org».", "example.org"), ("[attic]", "attic:5213"), ("([::1])", "[::1]:5213"), ("::1", "[::1]:5213")],
)
def test_a_server_is_read_without_the_punctuation_around_it(typed, address):
    assert Invite.read_server(typed).address == address


@pytest.mark.parametrize(
    ("typed", "socket_url"),
    [
        ("[fd00::20]:5213/kwtbr", "ws://[fd00::20]:5213/ws"),
        ("fd00::20/KWTBR", "ws://[fd00::20]:5213/ws"),
        ("http://[::1]:80/KWTBR", "ws://[::1]/ws"),
        ("Attic.local/KWTBR", "ws://attic.local:5213/ws"),
        ("http://example.org/KWTBR", "ws://example.org/ws"),
        ("https://example.org/Games/KWTBR", "wss://example.org/Games/ws"),
        ("example.org/Games/KWTBR", "wss://example.org/Games/ws"),
        ("example.org:443/KWTBR", "wss://example.org/ws"),
        ("example.org:5213/KWTBR", "ws://example.org:5213/ws"),
        ("203.0.113.7/KWTBR", "ws://203.0.113.7:5213/ws"),
    ],
)
def test_the_socket_is_beside_the_invite(typed, socket_url):
    assert Invite.read(typed).socket_url == socket_url


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("", "is not an address"),
        ("KWTBR", "lacks the server's address"),
        ("“KWTBR”.", "lacks the server's address"),
        ("https://example.org/bcdfg/KWTB0", "is not a room code"),
        ("192.168.1.20:5213", "lacks the room code"),
        ("192.168.1.20:5213/KWTB", "is not a room code"),
        ("192.168.1.20:5213/KWTB0", "is not a room code"),
        ("192.168.1.20:99999/KWTBR", "is not an address"),
        ("192.168.1.20:0/KWTBR", "is not an address"),
        ("ftp://192.168.1.20/KWTBR", "is not an address"),
        ("http://[fd00::20/KWTBR", "is not an address"),
        ("attic..local/KWTBR", "is not an address"),
        ("\x1b[2J/KWTBR", "is not an address"),
    ],
)
def test_a_wrong_invite_says_what_is_wrong(typed, fault):
    with pytest.raises(BadInvite, match=fault) as refusal:
        Invite.read(typed)
    assert str(refusal.value).isprintable()


@given(st.text() | st.from_regex(r"(https?://)?[a-c1-3.:\[\]%@ ]{0,12}(/[a-c .]{0,3})?/KWTBR", fullmatch=True))
def test_any_text_is_refused_or_gives_an_invite_that_reads_back(text):
    try:
        invite = Invite.read(text)
    except BadInvite:
        return
    assert Invite.read(str(invite)) == invite


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("localhost/KWTBR", "http://127.0.0.1:5213/kwtbr", True),
        ("[::1]/KWTBR", "localhost/KWTBR", True),
        ("[FD00:0::20]/KWTBR", "fd00::20/KWTBR", True),
        ("attic.local./KWTBR", "ATTIC.local/KWTBR", True),
        ("attic/KWTBR", "cellar/KWTBR", False),
        ("attic/KWTBR", "attic:5214/KWTBR", False),
        ("attic/KWTBR", "attic/KWTBB", False),
        ("https://attic:5213/KWTBR", "http://attic:5213/KWTBR", False),
    ],
)
def test_the_same_room_is_known_however_it_is_spelled(one, other, same):
    assert Invite.read(one).same_room(Invite.read(other)) == same


@pytest.mark.parametrize(
    ("host", "nearby"),
    [("127.0.0.1", True), ("10.1.2.3", True), ("fd00::1", True), ("attic", True), ("example.org", False)],
)
def test_what_no_web_proxy_could_reach_is_nearby(host, nearby):
    assert Invite(host).is_nearby == nearby
