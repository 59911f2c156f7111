"""The addresses that a room's invite can name. This machine's are read from its network interfaces."""

import ipaddress
import socket
from collections.abc import Iterable
from enum import IntEnum

from duelhall_client.cli.hosting import wsl
from duelhall_client.library.ticket import Hosting, Ticket
from duelhall_client.presentation.context import Invitation
from duelhall_protocol.invites import ALL_INTERFACES, Address, Invite

_VPN_NAMES = ("tailscale", "wg", "tun", "utun", "tap", "zt", "ham", "nebula", "ppp", "nordlynx")
_VIRTUAL_NAMES = (
    "docker",
    "br-",
    "bridge",
    "virbr",
    "vmnet",
    "vboxnet",
    "lxc",
    "lxd",
    "cni",
    "podman",
    "flannel",
    # As Windows names them. Another "vEthernet" may be the computer's real network.
    "vethernet (wsl",
    "vethernet (default switch",
    "virtualbox",
    "vmware",
)
# Tailscale and similar VPNs use the range that is reserved for carrier-grade NAT.
_CARRIER_RANGE = ipaddress.ip_network("100.64.0.0/10")


class Reach(IntEnum):
    """From where an address can be reached. The one likeliest to work for a friend is first."""

    NETWORK = 0
    VPN = 1
    INTERNET = 2
    WSL = 3
    VIRTUAL = 4
    MACHINE = 5


_WORDS = {
    Reach.NETWORK: "on the same network",
    Reach.VPN: "on the same VPN",
    Reach.INTERNET: "from anywhere that your firewall allows",
    Reach.WSL: "on this computer only, since WSL has its own network. For a friend, host with --share",
    Reach.VIRTUAL: "from a container or virtual machine here",
    Reach.MACHINE: "on this machine only",
}


def interface_addresses() -> list[tuple[str, str]]:
    """The name and address of each interface that is up."""
    import psutil

    stats = psutil.net_if_stats()
    return [
        (name, address.address)
        for name, addresses in psutil.net_if_addrs().items()
        if name not in stats or stats[name].isup
        for address in addresses
        if address.family in (socket.AF_INET, socket.AF_INET6)
    ]


def _reach(
    interface: str, address: ipaddress.IPv4Address | ipaddress.IPv6Address, wsl_mode: str | None
) -> Reach:
    # WSL puts a private address on the loopback interface, for its name server.
    if address.is_loopback or (interface == "lo" and not address.is_global):
        return Reach.MACHINE
    if interface.lower().startswith(_VPN_NAMES) or address in _CARRIER_RANGE:
        return Reach.VPN
    if interface.lower().startswith(_VIRTUAL_NAMES):
        return Reach.VIRTUAL
    if wsl_mode not in (None, "mirrored", "bridged"):
        return Reach.WSL
    return Reach.INTERNET if address.is_global else Reach.NETWORK


def _words(reach: Reach, interface: str, wsl_mode: str | None) -> str:
    if reach == Reach.WSL:
        return _WORDS[reach]
    condition = ", if Windows's Hyper-V firewall lets the port in" if wsl_mode == "mirrored" else ""
    return f"{_WORDS[reach]}, through {interface}{condition}"


def invitations(hosting: Hosting, code: str, interfaces: Iterable[tuple[str, str]]) -> list[Invitation]:
    candidates, wsl_mode = [], wsl.networking_mode()
    for interface, text in interfaces:
        ip = ipaddress.ip_address(text)
        is_served = hosting.host in (ALL_INTERFACES, str(ip), "0.0.0.0" if ip.version == 4 else "::")
        if is_served and not ip.is_link_local:
            reach = _reach(interface, ip, wsl_mode)
            candidates.append((reach >= Reach.WSL, ip.version, reach, str(ip), interface))
    candidates.sort(key=lambda candidate: candidate[:3])
    # Loopback is worth showing only when there is nothing else.
    reachable = [candidate for candidate in candidates if candidate[2] != Reach.MACHINE]
    found = [
        Invitation(Invite(Address(host, hosting.port), code), _words(reach, interface, wsl_mode))
        for _, _, reach, host, interface in reachable
    ]
    if not found:
        own = local_address(hosting)
        found.append(
            Invitation(Invite(own, code), _WORDS[Reach.MACHINE if own.is_loopback else Reach.NETWORK])
        )
    if hosting.public_url:
        found.insert(
            0, Invitation(Invite(Address.parse(hosting.public_url), code), "through your public address")
        )
    return found


def invitations_for(ticket: Ticket, code: str) -> list[Invitation]:
    if ticket.hosting is None:
        return [Invitation(Invite(ticket.address, code), "wherever that server can be reached")]
    return invitations(ticket.hosting, code, interface_addresses())


def best_invitation(ticket: Ticket) -> Invitation:
    """The one that is likeliest to work for a friend. The ticket must have a room."""
    assert ticket.room
    return invitations_for(ticket, ticket.room)[0]


def local_address(hosting: Hosting) -> Address:
    """Where this machine finds its own server, whatever network it is on."""
    wildcards = {ALL_INTERFACES: "127.0.0.1", "0.0.0.0": "127.0.0.1", "localhost": "127.0.0.1", "::": "::1"}
    return Address(wildcards.get(hosting.host, hosting.host), hosting.port)
