"""Shares a full room's places for spectators among addresses."""

from collections import Counter

from duelhall_server.live.sending.peer import Peer


class SpectatorAddresses:
    __slots__ = ("_addresses",)

    def __init__(self) -> None:
        self._addresses: dict[Peer, str | None] = {}

    def add(self, peer: Peer, address: str | None) -> None:
        self._addresses[peer] = address

    def remove(self, peer: Peer) -> None:
        self._addresses.pop(peer, None)

    def to_displace(self, newcomer: str | None) -> Peer | None:
        """The latest spectator of the address with the most, if losing its place evens the shares."""
        counts = Counter(self._addresses.values())
        for greediest, count in counts.most_common(1):
            if count > counts[newcomer] + 1:
                return next(peer for peer in reversed(self._addresses) if self._addresses[peer] == greediest)
        return None
