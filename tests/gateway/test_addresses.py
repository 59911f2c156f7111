from ipaddress import ip_network

import pytest

from duelhall_server.gateway.addresses import client_address
from duelhall_server.gateway.rates import Buckets

PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.0/8")]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "expected"),
    [
        ("192.0.2.1", [], "192.0.2.1"),
        ("192.0.2.1", ["198.51.100.7"], "192.0.2.1"),
        ("127.0.0.1", [], "127.0.0.1"),
        ("127.0.0.1", ["198.51.100.7"], "198.51.100.7"),
        ("127.0.0.1", ["203.0.113.9, 198.51.100.7"], "198.51.100.7"),
        ("127.0.0.1", ["203.0.113.9", "198.51.100.7, 10.1.2.3"], "198.51.100.7"),
        ("127.0.0.1", ["203.0.113.9, unknown"], "127.0.0.1"),
        ("127.0.0.1", ["198.51.100.7:4711"], "198.51.100.7"),
        ("127.0.0.1", ["[2001:db8:0:1::5]:4711"], "2001:db8:0:1::/64"),
        ("::ffff:127.0.0.1", ["::ffff:198.51.100.7"], "198.51.100.7"),
        ("::ffff:192.0.2.1", [], "192.0.2.1"),
        ("2001:db8:0:1:aaaa::1", [], "2001:db8:0:1::/64"),
        ("fe80::1%eth0", [], "fe80::/64"),
        ("", ["198.51.100.7"], "local"),
    ],
)
def test_a_client_is_the_nearest_address_that_is_not_a_proxy(peer, forwarded_for, expected):
    assert client_address(peer, forwarded_for, PROXIES) == expected


def test_a_full_table_forgets_the_quietest_address_and_not_a_busy_one(monkeypatch):
    monkeypatch.setattr("duelhall_server.gateway.rates._MOST_KEYS", 3)
    buckets = Buckets(1)
    for key in ("busy", "quiet"):
        while buckets.take(key):
            pass
    for stranger in range(10):
        assert not buckets.take("busy")
        buckets.take(str(stranger))
    assert buckets.take("quiet")
