"""Validated values that messages, seat files and records have in common."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from duelhall_protocol.invites import exact_code
from duelhall_protocol.names import clean_name
from duelhall_protocol.text import clean_action, clean_chat, clean_game_id

MAX_ACTION_LENGTH = 200
MAX_POST_LENGTH = 3600
"""The fan of the largest deck fits in it, and a request that holds it fits in 4,096 bytes."""
TOKEN_PATTERN = "^[A-Za-z0-9._~-]{32,128}$"

Name = Annotated[str, AfterValidator(clean_name)]
ChatText = Annotated[str, AfterValidator(clean_chat)]
Code = Annotated[str, AfterValidator(exact_code)]
GameId = Annotated[str, AfterValidator(clean_game_id)]
Action = Annotated[str, StringConstraints(max_length=MAX_ACTION_LENGTH), AfterValidator(clean_action)]
Token = Annotated[str, StringConstraints(pattern=TOKEN_PATTERN)]
Hex256 = Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$", to_lower=True)]
SeatNumber = Annotated[int, Field(ge=0, le=1, strict=True)]
