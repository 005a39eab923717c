"""`numerica serve`: its flags. Each can also be set by a NUMERICA_* variable."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from numerica_client.connection.invite import DEFAULT_PORT
from numerica_client.door.setup import DoorLimits
from numerica_server.config import Config
from numerica_server.limits import Limits

KEEP_UNFINISHED_DAYS = 90


def _flag(name: str, help_text: str, **details: Any) -> Any:
    return typer.Option(f"--{name}", envvar=f"NUMERICA_{name.upper().replace('-', '_')}", help=help_text, **details)


def _limit(name: str, help_text: str, least: int = 1) -> Any:
    return _flag(name, help_text, min=least, metavar="N")


def serve(
    host: Annotated[str, _flag("host", "The address to listen on; 0.0.0.0 or :: for every one.")] = "127.0.0.1",
    port: Annotated[int, _flag("port", "0 picks a free one.", min=0, max=65535)] = DEFAULT_PORT,
    store: Annotated[
        str | None, _flag("store", "sqlite:PATH, postgresql://… or memory:. Default: SQLite in the data folder.")
    ] = None,
    public_url: Annotated[str | None, _flag("public-url", "The address that invites begin with.")] = None,
    allow_origin: Annotated[
        list[str] | None, _flag("allow-origin", "Let pages from this origin connect; * for any. May be repeated.")
    ] = None,
    trust_proxy: Annotated[
        list[str] | None, _flag("trust-proxy", "Believe X-Forwarded-For from this address or network. May be repeated.")
    ] = None,
    cert: Annotated[Path | None, _flag("cert", "A PEM certificate chain, to serve HTTPS and wss.")] = None,
    key: Annotated[Path | None, _flag("key", "Its private key.")] = None,
    keep_days: Annotated[
        float, _flag("keep-days", "Days for which a room with no unfinished match is kept.", min=0)
    ] = Config.keep_days,
    keep_unfinished_days: Annotated[
        float, _flag("keep-unfinished-days", "Days for which an abandoned match is kept; 0 for ever.", min=0)
    ] = KEEP_UNFINISHED_DAYS,
    keep_results_days: Annotated[
        float, _flag("keep-results-days", "Days for which a match's result is kept; 0 for ever.", min=0)
    ] = Config.keep_results_days,
    time_zone: Annotated[
        str, _flag("time-zone", "In which the daily's day turns, such as Europe/Paris.", metavar="ZONE")
    ] = "UTC",
    idle_seconds: Annotated[
        float, _flag("idle-seconds", "Seconds for which an empty room stays in memory.", min=0)
    ] = Config.idle_seconds,
    workers: Annotated[
        int | None,
        _limit(
            "workers", "Processes for bots, and as many each for hints and for reviews. By default one a core, up to 8."
        ),
    ] = Config.workers,
    metrics_port: Annotated[
        int | None, _flag("metrics-port", "Serve Prometheus metrics on this port.", min=0, max=65535)
    ] = None,
    metrics_host: Annotated[str, _flag("metrics-host", "The address to serve them on.")] = "127.0.0.1",
    ssh_port: Annotated[
        int | None, _flag("ssh-port", "Let guests join with ssh alone, on this port.", min=0, max=65535)
    ] = None,
    ssh_host: Annotated[str | None, _flag("ssh-host", "The address for that. Default: that of --host.")] = None,
    log_format: Annotated[Literal["text", "json"], _flag("log-format", "Of the log, on standard error.")] = "text",
    advertise: Annotated[
        str | None, _flag("advertise", "With PostgreSQL: where the other nodes reach this one.", metavar="HOST[:PORT]")
    ] = None,
    lease_seconds: Annotated[
        float,
        _flag("lease-seconds", "With PostgreSQL: seconds for which a silent node keeps its rooms.", min=2, max=600),
    ] = Config.lease_seconds,
    max_frame: Annotated[int, _limit("max-frame", "Bytes in a client's message.", 1024)] = Limits.max_frame,
    max_name: Annotated[int, _limit("max-name", "Characters in a name.", 12)] = Limits.max_name,
    max_chat: Annotated[int, _limit("max-chat", "Characters in a line of chat.")] = Limits.max_chat,
    max_rooms: Annotated[int, _limit("max-rooms", "Rooms in memory, past which none is opened.")] = Limits.max_rooms,
    max_seats: Annotated[int, _limit("max-seats", "Seats in a room.")] = Limits.max_seats,
    max_bots: Annotated[int, _limit("max-bots", "Bots in all running rooms.", 0)] = Limits.max_bots,
    max_bots_per_room: Annotated[int, _limit("max-bots-per-room", "Bots in a room.", 0)] = Limits.max_bots_per_room,
    max_strangers: Annotated[int, _limit("max-strangers", "Sockets with no seat yet.")] = Limits.max_strangers,
    hello_seconds: Annotated[int, _limit("hello-seconds", "Seconds to take a seat in.")] = Limits.hello_seconds,
    max_send_buffer: Annotated[
        int, _limit("max-send-buffer", "Unread bytes at which a socket is dropped.", 1024)
    ] = Limits.max_send_buffer,
    max_rooms_per_address: Annotated[
        int, _limit("max-rooms-per-address", "New rooms an hour from one address; 0 for any number.", 0)
    ] = Limits.max_rooms_per_address,
    max_guesses: Annotated[
        int, _limit("max-guesses", "Wrong codes and tokens a minute from one address; 0 for any number.", 0)
    ] = Limits.max_guesses,
    max_players_per_address: Annotated[
        int, _limit("max-players-per-address", "New players an hour from one address; 0 for any number.", 0)
    ] = Limits.max_players_per_address,
    max_requests: Annotated[
        int, _limit("max-requests", "API requests a minute from one address; 0 for any number.", 0)
    ] = Limits.max_requests,
    max_challenges: Annotated[
        int, _limit("max-challenges", "Open challenges that one player has made.", 0)
    ] = Limits.max_challenges,
    max_challenge_days: Annotated[
        int, _limit("max-challenge-days", "Days within which a challenge must close.")
    ] = Limits.max_challenge_days,
    max_clubs: Annotated[int, _limit("max-clubs", "Clubs that one player owns or is in.", 0)] = Limits.max_clubs,
    max_members: Annotated[int, _limit("max-members", "Members of a club.")] = Limits.max_members,
    message_burst: Annotated[
        int, _limit("message-burst", "Undos, chat lines, refusals and the like from a seat at once.", 50)
    ] = Limits.message_burst,
    message_rate: Annotated[int, _limit("message-rate", "The same, each second after that.")] = Limits.message_rate,
    ssh_max_sessions: Annotated[int, _limit("ssh-max-sessions", "SSH connections.")] = DoorLimits.max_sessions,
    ssh_max_sessions_per_address: Annotated[
        int, _limit("ssh-max-sessions-per-address", "SSH connections from one address.")
    ] = DoorLimits.max_sessions_per_address,
    ssh_idle_seconds: Annotated[
        int, _limit("ssh-idle-seconds", "Seconds with no key and no call, after which an SSH session ends.")
    ] = DoorLimits.idle_seconds,
    ssh_guests_per_worker: Annotated[
        int, _limit("ssh-guests-per-worker", "SSH guests whose screens one process draws.")
    ] = DoorLimits.guests_per_worker,
) -> None:
    """Run rooms for others, with no player of your own."""
    flags = dict(locals())
    from numerica_client.cli.run_server import run_server

    run_server(flags)
