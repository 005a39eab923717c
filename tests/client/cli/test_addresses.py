import pytest
from ifaddr import IP, Adapter

from numerica_client.cli.addresses import own_addresses


def machine(*interfaces):
    """Each is "NAME=ADDRESS"."""
    pairs = [interface.split("=") for interface in interfaces]
    return [Adapter(name, name, [IP((ip, 0, 0) if ":" in ip else ip, 24, name)]) for name, ip in pairs]


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ("docker0=172.17.0.1", "wlp3s0=172.20.10.4"),
        ("virbr0=192.168.122.1", "eth0=10.0.0.7"),
        ("br-4f2a=192.168.16.1", "br0=10.0.0.7"),
        ("tun0=192.168.8.2", "wlan0=10.0.0.7"),
        ("utun3=10.8.0.2", "en0=172.16.4.4"),
        ("wg0=10.0.0.2", "eth0=203.0.113.7"),
        ("mesh=100.101.102.103", "eth0=203.0.113.7"),
        ("vEthernet (WSL)=192.168.48.1", "Wi-Fi=10.0.0.7"),
        ("VirtualBox Host-Only Ethernet Adapter=192.168.56.1", "Ethernet=10.0.0.7"),
        ("eth0=203.0.113.7", "eth1=10.0.0.7"),
        ("eth0=fd00::20", "eth0=192.168.1.20"),
        ("eth0=169.254.3.3", "tailscale0=100.101.102.103"),
    ],
)
def test_the_address_that_a_guest_can_reach_comes_first(worse, better):
    assert own_addresses(machine(worse, better)) == [better.split("=")[1], worse.split("=")[1]]


def test_addresses_that_no_guest_can_use_are_left_out():
    assert own_addresses(machine("lo=127.0.0.1", "lo=::1", "eth0=fe80::1", "eth1=0.0.0.0")) == []
