"""A server's settings. Each is a flag of `duelhall serve` and a `DUELHALL_*` variable."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from duelhall_protocol.errors import DuelhallError, first_fault
from duelhall_protocol.invites import DEFAULT_PORT
from duelhall_protocol.names import MAX_NAME_LENGTH
from duelhall_protocol.text import MAX_CHAT_LENGTH

_DAY = 24 * 60 * 60
_FOR_EVER = 36_500 * _DAY
_PLENTY = 1_000_000_000


def _split(value: str | list[str]) -> list[str]:
    return (value if isinstance(value, str) else " ".join(map(str, value))).replace(",", " ").split()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DUELHALL_", env_ignore_empty=True, str_strip_whitespace=True
    )

    host: str = "127.0.0.1"
    port: int = Field(default=DEFAULT_PORT, ge=0, le=65535)
    workers: int = Field(default=1, ge=1, le=1024)
    tls_cert: Path | None = None
    tls_key: Path | None = None
    redis_url: str | None = Field(default=None, repr=False)
    key_prefix: str = Field(default="duelhall", pattern=r"^[\w.:-]+$")
    allow_origin: Annotated[list[str], NoDecode] = []
    trusted_proxy: Annotated[list[IPv4Network | IPv6Network], NoDecode] = []
    ping_seconds: float = Field(default=10, ge=0.1, le=_DAY)
    compression: Literal["on", "off"] = "on"
    keep_unjoined: int = Field(default=_DAY, ge=1, le=_FOR_EVER)
    keep_idle: int = Field(default=30 * _DAY, ge=1, le=_FOR_EVER)
    keep_finished: int = Field(default=7 * _DAY, ge=1, le=_FOR_EVER)
    abort_seconds: int = Field(default=120, ge=0, le=_DAY)

    max_connections: int = Field(default=20_000, ge=1, le=_PLENTY)
    seat_seconds: float = Field(default=30, gt=0, le=_DAY)
    max_message_bytes: int = Field(default=4096, ge=1024, le=_PLENTY)
    # A `create` with options is two deep, and the JSON parser gives up at about 200.
    max_nesting: int = Field(default=16, ge=2, le=100)
    # Clients, seat files and records hold to the protocol's lengths, so these can only be lowered.
    max_name_length: int = Field(default=MAX_NAME_LENGTH, ge=1, le=MAX_NAME_LENGTH)
    max_chat_length: int = Field(default=MAX_CHAT_LENGTH, ge=1, le=MAX_CHAT_LENGTH)
    max_queued_bytes: int = Field(default=1 << 20, ge=1 << 16, le=_PLENTY)
    max_spectators: int = Field(default=500, ge=0)
    rival_workers: int = Field(default=2, ge=1)
    max_rival_queue: int = Field(default=64, ge=0)
    max_redis_percent: int = Field(default=80, ge=1, le=100)
    long_match_moves: int = Field(default=500, ge=1, le=_PLENTY)

    no_rate_limits: bool = False
    connections_per_address: int = Field(default=512, ge=1, le=_PLENTY)
    messages_per_second: int = Field(default=200, ge=1, le=_PLENTY)
    address_messages_per_second: int = Field(default=1000, ge=1, le=_PLENTY)
    rooms_per_minute: int = Field(default=120, ge=1, le=_PLENTY)
    wrong_codes_per_minute: int = Field(default=20, ge=1, le=_PLENTY)
    lists_per_minute: int = Field(default=600, ge=1, le=_PLENTY)
    chat_per_minute: int = Field(default=20, ge=1, le=_PLENTY)
    stored_bytes_per_address: int = Field(default=1 << 26, ge=1 << 16, le=1 << 50)
    lobby_rooms_per_address: int = Field(default=5, ge=1, le=_PLENTY)
    max_moves: int = Field(default=20_000, ge=1, le=_PLENTY)

    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(default=None, ge=0, le=65535)
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("allow_origin", mode="before")
    @classmethod
    def _read_origins(cls, value: str | list[str]) -> list[str]:
        # As a browser spells them.
        return [origin.lower().rstrip("/") for origin in _split(value)]

    @field_validator("trusted_proxy", mode="before")
    @classmethod
    def _read_networks(cls, value: str | list[str]) -> list[IPv4Network | IPv6Network]:
        try:
            return [ip_network(network, strict=False) for network in _split(value)]
        except ValueError:
            raise ValueError("give addresses or networks, such as 127.0.0.1 or 10.0.0.0/8") from None

    @field_validator(
        "log_level", "log_format", "no_rate_limits", "compression", "host", "metrics_host", mode="before"
    )
    @classmethod
    def _tidy(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @classmethod
    def from_flags(cls, **flags: Any) -> Self:
        """A flag that was not given is None, and leaves the setting to its variable or default."""
        try:
            return cls(**{name: value for name, value in flags.items() if value is not None})
        except ValidationError as error:
            raise DuelhallError(f"A flag or DUELHALL_* variable is wrong: {first_fault(error)}.") from None
