from types import SimpleNamespace
from unittest.mock import Mock

import ifaddr
import psutil
import pytest
from ifaddr import IP, Adapter

from numerica_client.cli.own_room.addresses import own_addresses


@pytest.fixture
def machine(monkeypatch):
    """Each interface is "NAME=ADDRESS". As on Windows, a name may have the adapter's description after a slash."""

    def set_up(*interfaces, down=()):
        adapters, states = [], {}
        for interface in interfaces:
            names, ip = interface.split("=")
            name, _, description = names.partition("/")
            adapters.append(Adapter(name, description or name, [IP((ip, 0, 0) if ":" in ip else ip, 24, name)]))
            states[name] = SimpleNamespace(isup=name not in down)
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return set_up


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
        ("Local Area Connection* 2/Microsoft Wi-Fi Direct Virtual Adapter #2=192.168.173.1", "Wi-Fi=10.0.0.23"),
        ("LAN-Verbindung* 2=192.168.137.1", "WLAN=10.0.0.23"),
        ("eth0=203.0.113.7", "eth1=10.0.0.7"),
        ("eth0=fd00::20", "eth0=192.168.1.20"),
        ("eth0=169.254.3.3", "tailscale0=100.101.102.103"),
    ],
)
def test_the_address_that_a_guest_can_reach_comes_first(machine, worse, better):
    machine(worse, better)
    assert own_addresses() == [better.split("=")[1], worse.split("=")[1]]


def test_addresses_that_no_guest_can_use_are_left_out(machine):
    machine("lo=127.0.0.1", "lo=::1", "eth0=fe80::1", "eth1=0.0.0.0")
    assert own_addresses() == []


def test_an_adapter_that_is_down_is_left_out(machine):
    machine("Ethernet/Realtek PCIe GbE=192.168.1.20", "Wi-Fi/Intel AX201=10.0.0.23", down=["Ethernet"])
    assert own_addresses() == ["10.0.0.23"]


def test_every_adapter_counts_where_their_state_cannot_be_asked(machine, monkeypatch):
    machine("wlan0=10.0.0.23")
    monkeypatch.setattr(psutil, "net_if_stats", Mock(side_effect=PermissionError))
    assert own_addresses() == ["10.0.0.23"]
