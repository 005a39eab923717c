"""This machine's addresses, in the order in which a guest is likely to reach them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

LOOPBACK = "127.0.0.1"

_HOME_NETWORKS = [ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_SHARED = ip_network("100.64.0.0/10")
"""Where mesh VPNs put their peers."""
_NOT_A_CABLE = re.compile(
    r"^(docker|br-|veth|virbr|vnet|vmnet|vboxnet|lx[cd]|incus|cni|flannel|cali|cilium|podman|kube|bridge\d|awdl|llw"
    r"|u?tun|tap|wg|zt|ppp|ipsec|nordlynx|proton|cscotun|gpd)"
    r"|vpn|tailscale|zerotier|wireguard|wintun|tunnel|vethernet|hyper-v virtual|virtualbox|vmware|\bwsl",
    re.IGNORECASE,
)


def own_addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> list[str]:
    """The best first. Empty on a machine with no network."""
    ranked = {}
    for adapter in ifaddr.get_adapters() if adapters is None else adapters:
        for ip in adapter.ips:
            address = ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            # A browser cannot open a link-local IPv6 address.
            if not (address.is_loopback or address.is_unspecified or (address.version == 6 and address.is_link_local)):
                virtual = any(_NOT_A_CABLE.search(name) for name in (adapter.nice_name, ip.nice_name))
                ranked[str(address)] = _rank(address, virtual)
    return sorted(ranked, key=ranked.__getitem__)


def _rank(address: IPv4Address | IPv6Address, virtual: bool) -> tuple[bool, bool, int, int]:
    home = next((place for place, network in enumerate(_HOME_NETWORKS) if address in network), len(_HOME_NETWORKS))
    return address.is_link_local, virtual or address in _SHARED, address.version, home
