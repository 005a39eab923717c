import errno

import pytest

pytest.importorskip("psycopg")

from numerica_server.cluster import node_port
from numerica_server.config import Config
from numerica_server.net.listener import CannotListen, bind


async def test_a_node_advertises_what_it_is_told_to(start_node, postgres):
    await start_node(advertise="localhost")
    [(host, port)] = postgres.sql("SELECT host, port FROM numerica.nodes")
    assert host == "localhost"
    with pytest.raises(CannotListen, match="needs a port of its own"):
        await start_node(advertise=f"127.0.0.1:{port}")


@pytest.mark.parametrize("address", ["http://node1", "0.0.0.0", "[::]:5214", "node1:70000", "node1:", "fd00::5"])
async def test_an_address_that_cannot_be_dialled_is_refused(start_node, address):
    with pytest.raises(CannotListen, match="--advertise takes"):
        await start_node(advertise=address)


@pytest.mark.parametrize(
    ("advertise", "local_host", "listens_on", "advertised"),
    [
        (None, None, "127.0.0.1", "127.0.0.1"),
        (None, "192.0.2.5", "192.0.2.5", "192.0.2.5"),
        ("[2001:db8::5]", "192.0.2.5", "2001:db8::5", "2001:db8::5"),
        ("node1:5214", None, "", "node1"),
        ("203.0.113.5:5214", None, "", "203.0.113.5"),
    ],
    ids=["by a Unix socket", "towards the database", "IPv6", "a name", "behind a NAT"],
)
def test_where_a_node_listens(monkeypatch, advertise, local_host, listens_on, advertised):
    def pretend_to_bind(host, _):
        if host == "203.0.113.5":
            raise OSError(errno.EADDRNOTAVAIL, "not this machine's")
        hosts.append(host)
        return loopback

    hosts = []
    with bind("127.0.0.1", 0) as loopback:
        monkeypatch.setattr(node_port, "bind", pretend_to_bind)
        monkeypatch.setattr(node_port.socket, "getaddrinfo", lambda *_: [])
        _, info = node_port.open_port(Config(advertise=advertise), local_host)
    assert (hosts, info.host) == ([listens_on], advertised)
