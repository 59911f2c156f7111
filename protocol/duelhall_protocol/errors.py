"""Errors whose message is written for a person."""

from enum import StrEnum

from pydantic import ValidationError

from duelhall_protocol.text import excerpt


class DuelhallError(Exception):
    """Something went wrong, and `str(error)` says what, fit to show as it is."""


class ErrorCode(StrEnum):
    BAD_MESSAGE = "bad_message"
    UNKNOWN_GAME = "unknown_game"
    NO_SUCH_ROOM = "no_such_room"
    ROOM_FULL = "room_full"
    NOT_SEATED = "not_seated"
    STALE_PROMPT = "stale_prompt"
    ILLEGAL_ACTION = "illegal_action"
    NOT_OVER = "not_over"
    NO_REPLAY = "no_replay"
    NO_REVIEW = "no_review"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"
    REPLACED = "replaced"
    INTERNAL = "internal"


class Refusal(DuelhallError):
    """The server's "no". `code` is an `ErrorCode`, or one that a newer server added."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def first_fault(error: ValidationError) -> str:
    """Name the first bad field and its fault, but never its value, which may be a token."""
    fault = error.errors(include_input=False, include_url=False)[0]
    place = excerpt(".".join(str(step) for step in fault["loc"]))
    reason = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{place}: {reason}" if place else reason
