import pytest
from hypothesis import given
from hypothesis import strategies as st

from numerica_client.invite import BadInvite, Invite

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
