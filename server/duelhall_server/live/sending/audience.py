"""This process's connections in one room, and how much each has been told."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from duelhall_protocol.codecs import Codec
from duelhall_protocol.frames import ClockFrame, Presence
from duelhall_protocol.requests import Ref
from duelhall_protocol.seats import VIEWERS, Viewer
from duelhall_server.faults import log_fault
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.live.sending.long_state import LONG_HISTORY, send_long_state
from duelhall_server.live.sending.peer import Peer, send_to_all
from duelhall_server.live.sending.states import send_seated, send_state, send_state_to_spectators
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.frames import Roster, StateFrames, chat_frame, clock_fields, seated_frame
from duelhall_server.rooms.room import ChatLine, Room
from duelhall_server.store.presence import Occupancy


@dataclass(slots=True)
class Member:
    viewer: Viewer
    client: str | None = None
    """A player's: the id that the client gave itself."""
    address: str | None = None
    """A spectator's, so that a full room's places can be shared among addresses."""
    entries_told: int = 0
    version_told: int = -1
    clock_told: Clock | None = None
    chat_told: int = 0
    presence_told: Presence | None = None


class Audience:
    __slots__ = ("_members", "_roster", "codecs", "players")

    def __init__(self) -> None:
        self._members: dict[Peer, Member] = {}
        self._roster: Roster | None = None
        self.players: Sequence[tuple[Peer, Member]] = ()
        self.codecs: Sequence[Codec | None] = (None, None)
        """By seat, for those that have a connection here."""

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[Peer]:
        """Iterates over a copy, so that a member can be removed during the loop."""
        return iter(list(self._members))

    def get(self, peer: Peer) -> Member | None:
        return self._members.get(peer)

    def is_watching(self, peer: Peer) -> bool:
        return peer in self._members and self._members[peer].viewer is None

    def remove(self, peer: Peer) -> bool:
        # Everyone is removed when Redis loses history, after which the room may have other players.
        self._roster = None
        member = self._members.pop(peer, None)
        if member and member.viewer is not None:
            self._list_players()
        return member is not None

    def _list_players(self) -> None:
        self.players = tuple(each for each in self._members.items() if each[1].viewer is not None)
        codecs = {member.viewer: peer.codec for peer, member in self.players}
        self.codecs = codecs.get(0), codecs.get(1)

    @property
    def occupancy(self) -> Occupancy:
        counts = Counter(member.viewer for member in self._members.values())
        return Occupancy(*(counts[viewer] for viewer in VIEWERS))

    def spectator_to_displace(self, newcomer_address: str | None) -> Peer | None:
        """The latest spectator of the address with the most, if losing its place evens the shares."""
        addresses = {peer: member.address for peer, member in self._members.items() if member.viewer is None}
        counts = Counter(addresses.values())
        for busiest, count in counts.most_common(1):
            if count > counts[newcomer_address] + 1:
                return next(peer for peer in reversed(addresses) if addresses[peer] == busiest)
        return None

    def admit(self, peer: Peer, member: Member, snapshot: Snapshot, ref: Ref) -> None:
        if (earlier := self._members.get(peer)) and earlier.viewer == member.viewer:
            # This connection has sent its request twice, and must not be sent the history twice.
            member.entries_told, member.chat_told = earlier.entries_told, earlier.chat_told
        self._members[peer] = member
        if earlier or member.viewer is not None:
            self._list_players()
        send_seated(peer, seated_frame(snapshot.room, member.viewer), ref)
        if snapshot.log_length - member.entries_told > LONG_HISTORY:
            send_long_state(peer, snapshot, member.viewer, member.entries_told)
        else:
            frames = StateFrames(snapshot.room, Roster.of(snapshot.room))
            send_state(peer, frames, member.viewer, snapshot.entries(member.entries_told), None)
        _note_state(member, snapshot)

    def acknowledge(self, peer: Peer, room: Room, line: ChatLine, ref: Ref) -> None:
        """Answer a member's `chat` with its line, after any that came before it."""
        if member := self._members.get(peer):
            for earlier in room.chat:
                if member.chat_told < earlier.number < line.number:
                    peer.send(chat_frame(earlier))
            peer.send(chat_frame(line), ref)
            member.chat_told = max(member.chat_told, line.number)

    def tell(self, snapshot: Snapshot, asker: Peer | None, ref: Ref) -> Sequence[Peer]:
        """Send everyone what they lack. The `asker` gets the state even if it has not changed.

        Returns the spectators whose view the game failed to give. The players' were tried before the commit.
        """
        untold = self._tell_state(snapshot, asker, ref)
        if snapshot.room.clock and snapshot.room.running:
            self._tell_time(snapshot.room)
        if snapshot.room.chat:
            self._tell_chat(snapshot.room.chat)
        return untold

    def _tell_state(self, snapshot: Snapshot, asker: Peer | None, ref: Ref) -> Sequence[Peer]:
        """Players are sent theirs first. Spectators who lack the same entries share one frame."""
        frames, version = None, snapshot.room.version
        spectators: dict[int, list[Peer]] = {}
        for peer, member in self._members.items():
            if member.version_told == version and peer is not asker:
                continue
            frames = frames or StateFrames(snapshot.room, self._roster_of(snapshot.room))
            if member.viewer is None:
                spectators.setdefault(member.entries_told, []).append(peer)
            else:
                entries = snapshot.entries(member.entries_told)
                send_state(peer, frames, member.viewer, entries, ref if peer is asker else None)
            _note_state(member, snapshot)
        for entries_told, peers in spectators.items():
            assert frames
            try:
                send_state_to_spectators(peers, frames, list(snapshot.entries(entries_told)))
            except Exception as error:
                log_fault(error)
                return [peer for peer in self._members if self.is_watching(peer)]
        return ()

    def _roster_of(self, room: Room) -> Roster:
        if self._roster is None and room.is_full:
            self._roster = Roster.of(room)
        return self._roster or Roster.of(room)

    def _tell_time(self, room: Room) -> None:
        behind = [peer for peer, member in self._members.items() if member.clock_told != room.clock]
        for peer in behind:
            self._members[peer].clock_told = room.clock
        if behind and room.clock:
            send_to_all(behind, ClockFrame(type="clock", clock=clock_fields(room.clock, room.running)))

    def _tell_chat(self, chat: Sequence[ChatLine]) -> None:
        unread: dict[int, list[Peer]] = {}
        for peer, member in self._members.items():
            if member.chat_told < chat[-1].number:
                unread.setdefault(member.chat_told, []).append(peer)
                member.chat_told = chat[-1].number
        for chat_told, peers in unread.items():
            for line in chat:
                if line.number > chat_told:
                    send_to_all(peers, chat_frame(line))

    def tell_presence(self, presence: Presence) -> None:
        unaware = [peer for peer, member in self._members.items() if member.presence_told != presence]
        for peer in unaware:
            self._members[peer].presence_told = presence
        send_to_all(unaware, presence)


def _note_state(member: Member, snapshot: Snapshot) -> None:
    member.entries_told = snapshot.log_length
    member.version_told, member.clock_told = snapshot.room.version, snapshot.room.clock
