import pytest

from duelhall_client.cli.hosting.addresses import invitations
from duelhall_client.library.ticket import Hosting

LAPTOP = [
    ("lo", "127.0.0.1"),
    ("docker0", "172.17.0.1"),
    ("tailscale0", "100.101.102.103"),
    ("wlan0", "fe80::1%wlan0"),
    ("wlan0", "fd00::20"),
    ("wlan0", "192.168.1.20"),
    ("eth0", "169.254.3.4"),
]


def lines(interfaces=LAPTOP, host="all", **hosting):
    found = invitations(Hosting(host=host, port=8765, **hosting), "K7QF-2M9X", interfaces)
    return [
        invitation.line.removeprefix("duelhall join ").replace(":8765/K7QF-2M9X", "") for invitation in found
    ]


def test_the_likeliest_address_comes_first_and_the_vpn_is_offered():
    assert lines() == ["192.168.1.20", "100.101.102.103", "'[fd00::20]'", "172.17.0.1"]


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("0.0.0.0", ["192.168.1.20", "100.101.102.103", "172.17.0.1"]),
        ("100.101.102.103", ["100.101.102.103"]),
        ("localhost", ["127.0.0.1"]),
    ],
)
def test_only_addresses_that_are_listened_on_are_offered(host, expected):
    assert lines(host=host) == expected


def test_a_machine_with_no_network_says_so():
    (only,) = invitations(Hosting(host="all", port=8765), "K7QF-2M9X", LAPTOP[:1])
    assert (only.invite.address.host, only.reach) == ("127.0.0.1", "on this machine only")


def test_a_public_url_comes_first():
    assert lines(public_url="https://duel.example.org")[0] == "wss://duel.example.org/K7QF-2M9X"
