"""This machine's addresses, in the order in which a guest is likely to reach them."""

import re
from collections.abc import Container, Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr
import psutil

LOOPBACK = "127.0.0.1"

_HOME_NETWORKS = [ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_SHARED = ip_network("100.64.0.0/10")
"""Where mesh VPNs put their peers."""
_HOTSPOT = ip_network("192.168.137.1/32")
"""What Windows calls itself on its own hotspot, which runs on a Wi-Fi Direct adapter."""
_NOT_A_CABLE = re.compile(
    r"^(docker|br-|veth|virbr|vnet|vmnet|vboxnet|lx[cd]|incus|cni|flannel|cali|cilium|podman|kube|bridge\d|awdl|llw"
    r"|u?tun|tap|wg|zt|ppp|ipsec|nordlynx|proton|cscotun|gpd|p2p-)"
    r"|vpn|tailscale|zerotier|wireguard|wintun|tunnel|vethernet|hyper-v virtual|virtualbox|vmware|\bwsl"
    r"|wi-?fi direct|hosted network|bluetooth",
    re.IGNORECASE,
)


def own_addresses() -> list[str]:
    """The best first. Empty on a machine with no network."""
    return _ranked(ifaddr.get_adapters(), _adapters_down())


def _adapters_down() -> set[str]:
    """An adapter can keep its address while it is unplugged, and ifaddr does not say which are."""
    try:
        return {name for name, state in psutil.net_if_stats().items() if not state.isup}
    except OSError:  # Some sandboxes forbid asking.
        return set()


def _ranked(adapters: Iterable[ifaddr.Adapter], down: Container[str]) -> list[str]:
    ranked = {}
    for adapter in adapters:
        for ip in adapter.ips:
            if ip.nice_name in down:
                continue
            address = ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            # A browser cannot open a link-local IPv6 address.
            if not (address.is_loopback or address.is_unspecified or (address.version == 6 and address.is_link_local)):
                virtual = any(_NOT_A_CABLE.search(name) for name in (adapter.nice_name, ip.nice_name))
                ranked[str(address)] = _rank(address, virtual)
    return sorted(ranked, key=ranked.__getitem__)


def _rank(address: IPv4Address | IPv6Address, virtual: bool) -> tuple[bool, bool, int, int]:
    home = next((place for place, network in enumerate(_HOME_NETWORKS) if address in network), len(_HOME_NETWORKS))
    return address.is_link_local, virtual or address in _SHARED or address in _HOTSPOT, address.version, home
