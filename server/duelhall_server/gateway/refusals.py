"""Answers a connection with an error, and counts it."""

from duelhall_protocol.requests import Ref
from duelhall_server.live.sending.peer import Peer, error_frame
from duelhall_server.meter import Meter


def refuse(peer: Peer, meter: Meter | None, code: str, message: str, ref: Ref = None) -> None:
    if meter:
        meter.count_refusal(code)
    peer.send(error_frame(code, message), ref)
