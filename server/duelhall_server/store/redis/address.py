"""What a Redis URL says."""

import ssl
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import SSLConnection, parse_url
from redis.exceptions import RedisError

from duelhall_protocol.errors import DuelhallError

TIMEOUT_SECONDS = 5
REDIS_FAULTS = (RedisError, OSError)

_DEFAULT_PORT = 6379
_OPTIONS = ("db", "username", "password", "client_name")
_TLS_OPTIONS = (
    "ssl_ca_certs",
    "ssl_ca_path",
    "ssl_certfile",
    "ssl_keyfile",
    "ssl_password",
    "ssl_cert_reqs",
    "ssl_check_hostname",
)


class Endpoint(NamedTuple):
    """A host and a port, or a Unix socket's path and no port."""

    host: str
    port: int | None

    def __str__(self) -> str:
        if self.port is None:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class RedisAddress:
    """The endpoint that the URL names, and the credentials for it and for the rest of its cluster."""

    endpoint: Endpoint
    _has_tls: bool
    _options: dict[str, Any] = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        # No message quotes the URL: where it is malformed, any part of it may be the password.
        try:
            options: dict[str, Any] = dict(parse_url(url))
            parts = urlsplit(url)
            has_tls = options.pop("connection_class", None) is SSLConnection
            if parts.scheme == "unix":
                # redis-py's own reading of the path replaces any byte that is not UTF-8.
                del options["path"]
                endpoint = Endpoint(unquote(parts.path, errors="surrogateescape"), None)
            elif parts.fragment or not (parts.path.strip("/") or "0").isdigit():
                raise ValueError
            else:
                endpoint = Endpoint(options.pop("host", "localhost"), options.pop("port", _DEFAULT_PORT))
            known = _OPTIONS + _TLS_OPTIONS if parts.scheme == "rediss" else _OPTIONS
            if options.keys() - known:
                raise DuelhallError(
                    f"The Redis URL has an option that {parts.scheme}:// does not take. "
                    f"It takes: {', '.join(known)}."
                )
            if has_tls:
                # It checks the options, and reads no file yet.
                SSLConnection(**options)
        except (ValueError, KeyError, RedisError):
            raise DuelhallError(
                "The Redis URL cannot be read. It looks like redis://HOST:6379, rediss://HOST or unix:///PATH."
                "\nIn a password, write / as %2F, ? as %3F and # as %23."
            ) from None
        return cls(endpoint, has_tls, options)

    def tls_context(self) -> ssl.SSLContext | None:
        """It is made for each connection, so that a renewed certificate is read."""
        return SSLConnection(**self._options).ssl_context.get() if self._has_tls else None

    @property
    def login(self) -> list[tuple[str, ...]]:
        """The commands with which each connection begins."""
        username, password, name = map(self._options.get, ("username", "password", "client_name"))
        commands: list[tuple[str, ...]] = []
        if username:
            commands.append(("AUTH", username, password or ""))
        elif password:
            commands.append(("AUTH", password))
        if name:
            commands.append(("CLIENT", "SETNAME", name))
        if self.database:
            commands.append(("SELECT", str(self.database)))
        return commands

    @property
    def database(self) -> int:
        return int(self._options.get("db", 0))

    def without_password(self, text: str) -> str:
        password = self._options.get("password")
        return text.replace(password, "...") if password else text
