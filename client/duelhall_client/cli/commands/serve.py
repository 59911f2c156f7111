"""`duelhall serve` and its flags. Each is the field of the same name in the server's settings."""

from typing import Annotated, Any

import typer

from duelhall_client.cli.context import home_folder


def _flag(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def serve(
    host: Annotated[
        str | None, _flag("ADDRESS", "The address to listen on, or `all`. Default: 127.0.0.1.")
    ] = None,
    port: Annotated[int | None, _flag("PORT", "Default: 8765. With 0, any that is free.")] = None,
    workers: Annotated[int | None, _flag("N", "Processes on the port. Use one a core. Default: 1.")] = None,
    tls_cert: Annotated[str | None, _flag("FILE", "Speak TLS, with this PEM certificate chain.")] = None,
    tls_key: Annotated[str | None, _flag("FILE", "The certificate's private key.")] = None,
    redis_url: Annotated[str | None, _flag("URL", "The Redis to use. Default: a private one.")] = None,
    key_prefix: Annotated[
        str | None, _flag("TEXT", "The start of every Redis key. Default: duelhall.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, _flag("ORIGIN", "A web origin that may connect. May be repeated.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None, _flag("NETWORK", "A proxy whose X-Forwarded-For counts. May be repeated.")
    ] = None,
    ping_seconds: Annotated[float | None, _flag("SECONDS", "Time between pings. Default: 10.")] = None,
    compression: Annotated[
        str | None, _flag("on|off", "Compress for the clients that offer it. Default: on.")
    ] = None,
    keep_unjoined: Annotated[
        int | None, _flag("SECONDS", "How long a room waits for a guest. Default: a day.")
    ] = None,
    keep_idle: Annotated[
        int | None, _flag("SECONDS", "How long an idle match lasts. Default: 30 days.")
    ] = None,
    keep_finished: Annotated[
        int | None, _flag("SECONDS", "How long a finished match lasts. Default: 7 days.")
    ] = None,
    abort_seconds: Annotated[
        int | None, _flag("SECONDS", "Time away before a player who never moved is a no-show. Default: 120.")
    ] = None,
    max_connections: Annotated[int | None, _flag("N", "In each process. Default: 20000.")] = None,
    seat_seconds: Annotated[float | None, _flag("SECONDS", "Time to enter a room. Default: 30.")] = None,
    max_message_bytes: Annotated[int | None, _flag("N", "From a client. Default: 4096.")] = None,
    max_nesting: Annotated[int | None, _flag("N", "Depth of a message. Default: 16.")] = None,
    max_name_length: Annotated[int | None, _flag("N", "Default, and at most: 40.")] = None,
    max_chat_length: Annotated[int | None, _flag("N", "Default, and at most: 500.")] = None,
    max_queued_bytes: Annotated[int | None, _flag("N", "For a slow reader. Default: 1048576.")] = None,
    max_spectators: Annotated[int | None, _flag("N", "In each room. Default: 500.")] = None,
    rival_workers: Annotated[int | None, _flag("N", "How many rivals may think at once. Default: 2.")] = None,
    max_rival_queue: Annotated[
        int | None, _flag("N", "Waiting turns at which new rival matches are refused. Default: 64.")
    ] = None,
    max_redis_percent: Annotated[
        int | None, _flag("N", "Of maxmemory, at which new rooms and chat are refused. Default: 80.")
    ] = None,
    long_match_moves: Annotated[
        int | None, _flag("N", "Moves that are taken even if storage is short. Default: 500.")
    ] = None,
    connections_per_address: Annotated[int | None, _flag("N", "Open at once. Default: 512.")] = None,
    messages_per_second: Annotated[int | None, _flag("N", "For each connection. Default: 200.")] = None,
    address_messages_per_second: Annotated[int | None, _flag("N", "For each address. Default: 1000.")] = None,
    rooms_per_minute: Annotated[int | None, _flag("N", "For each address. Default: 120.")] = None,
    wrong_codes_per_minute: Annotated[int | None, _flag("N", "For each address. Default: 20.")] = None,
    lists_per_minute: Annotated[int | None, _flag("N", "For each address. Default: 600.")] = None,
    chat_per_minute: Annotated[int | None, _flag("N", "For each seat. Default: 20.")] = None,
    stored_bytes_per_address: Annotated[
        int | None, _flag("N", "Its rooms in Redis. Default: 67108864.")
    ] = None,
    lobby_rooms_per_address: Annotated[
        int | None, _flag("N", "Open rooms that are listed first. Default: 5.")
    ] = None,
    max_moves: Annotated[int | None, _flag("N", "In one match. Default: 20000.")] = None,
    no_rate_limits: Annotated[
        bool | None,
        typer.Option("--no-rate-limits", help="Lift the rates and per-address caps, for benchmarks."),
    ] = None,
    metrics_port: Annotated[int | None, _flag("PORT", "Show Prometheus metrics there. Default: off.")] = None,
    metrics_host: Annotated[
        str | None, _flag("ADDRESS", "Their address, or `all`. Default: 127.0.0.1.")
    ] = None,
    log_level: Annotated[str | None, _flag("LEVEL", "debug, info, warning or error. Default: info.")] = None,
    log_format: Annotated[str | None, _flag("FORMAT", "text or json. Default: text.")] = None,
) -> None:
    """Run a server for others to play on, in the foreground.

    Each flag is also a variable: --redis-url is DUELHALL_REDIS_URL. In the limits, an address is a client's
    IP address.
    """
    flags = dict(locals())

    from duelhall_protocol.invites import listening_place
    from duelhall_server import logs, service
    from duelhall_server.settings import Settings

    settings = Settings.from_flags(**flags)

    def ready(bound_port: int) -> None:
        logs.announce(f"Serving on {listening_place(settings.host, bound_port)}. Ctrl+C stops.", settings)

    service.run(settings, home=home_folder(), on_ready=ready)
