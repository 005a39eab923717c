"""What to believe of a request: which page it came from, and from which address."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from websockets.datastructures import Headers

Network = IPv4Network | IPv6Network

_WITH_PORT = re.compile(r"([\d.]+):\d+|\[(.+)\](?::\d+)?")
"""As some proxies write a hop."""


def is_allowed_origin(headers: Headers, allowed: Sequence[str]) -> bool:
    """Programs send no Origin. A browser's must be the host that it asked for, or be listed."""
    origins = headers.get_all("Origin")
    if not origins or "*" in allowed:
        return True
    scheme, host = _origin(origins[0])
    ours = {_origin(f"{scheme}://{each}") for each in headers.get_all("Host")} | {_origin(each) for each in allowed}
    return len(origins) == 1 and bool(host) and (scheme, host) in ours


def _origin(url: str) -> tuple[str, str]:
    try:
        parts = urlsplit(url.strip().lower())
    except ValueError:
        return "", ""
    return parts.scheme, parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")


def client_address(peer: str, headers: Headers, proxies: Sequence[Network]) -> str:
    """The nearest hop that is not one of our proxies. An IPv6 client counts by its /64, which it can fill at will."""
    address = _address(peer)
    hops = [hop for header in headers.get_all("X-Forwarded-For") for hop in header.split(",")]
    while address and hops and any(address in proxy for proxy in proxies):
        if (forwarded := _address(hops.pop())) is None:
            break
        address = forwarded
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address) >> 64 << 64, 64)) if int(address) >> 64 else address)
    return str(address or peer)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    with_port = _WITH_PORT.fullmatch(text := text.strip())
    try:
        address = ip_address(with_port[1] or with_port[2] if with_port else text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
