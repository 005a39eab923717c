"""What the archive has to say before somebody is seated: their attempt at a challenge, and their place in a club."""

from numerica_protocol.codes import read_code
from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.settings import Settings
from numerica_server.archive.challenges import attempts
from numerica_server.archive.challenges.challenge import Challenge, look_for_challenge
from numerica_server.archive.clubs.club import Club, find_club, look_for_club
from numerica_server.archive.players import Device
from numerica_server.limits import Limits
from numerica_server.room import events as e
from numerica_server.room.seating import SOMEBODY_ELSES, Who
from numerica_server.store.base import Store

NEEDS_KEY = (
    "A challenge needs a player's key, to keep your one attempt. Update Numerica, or open the link in a browser."
)


async def to_own_attempt(store: Store, limits: Limits, hello: c.Join, device: Device | None) -> c.Join:
    """A join to a challenge becomes one to the player's own room. Any other stays as it is."""
    challenge = await look_for_challenge(store, hello.room, device.player if device else None)
    if challenge is None:
        return hello
    if hello.role != "player":
        raise Refusal("not_allowed", "A challenge is played alone, with nobody to call or watch. Join as a player.")
    if hello.bot:
        raise Refusal("not_allowed", "A challenge ranks people, so a bot cannot enter it. Seat the bot in a room.")
    if device is None:
        raise Refusal("no_key", NEEDS_KEY)
    return hello.model_copy(update={"room": await attempts.enter(store, limits, challenge, device.player, hello.name)})


async def in_attempt(store: Store, hello: c.Join, device: Device | None) -> tuple[Challenge, Who] | None:
    """None unless the room is an attempt. Raises a Refusal unless it is this player's, and can be played."""
    room, player = read_code(hello.room), device.player if device else None
    challenge = await attempts.challenge_of_room(store, room, player)
    if challenge is None:
        return None
    if not (challenge.mine and challenge.mine.room == room and hello.role == "player"):
        raise Refusal("not_allowed", SOMEBODY_ELSES)
    if refusal := challenge.why_not_playable:
        raise refusal
    terms, closes = challenge.terms, challenge.closes if challenge.is_open else None
    club = await look_for_club(store, challenge.club, player) if challenge.club else None
    if club:
        club.need_inside()
    opens = e.Attempting(challenge.code, challenge.mine.entry, terms.title, closes, terms.orders, terms.salts)
    return challenge, Who(
        _ids(device), name=club.member.name if club and club.member else None, owns_attempt=True, opens=opens
    )


def creation_of(challenge: Challenge, hello: c.Join) -> c.Create:
    terms = challenge.terms
    settings = Settings(
        game=terms.game, rounds=len(terms.orders), clock=terms.clock, hints=terms.hints, chat=False, count_absent=True
    )
    if terms.beat is not None:
        settings.beat = terms.beat
    return c.Create(name=hello.name, described=hello.described, settings=settings)


async def as_host(store: Store, hello: c.Create, device: Device | None) -> Who:
    if hello.settings.club is None:
        return Who(_ids(device))
    club = await find_club(store, hello.settings.club, device.player if device else None)
    club.need_host()
    hello.settings.club = club.code
    return _in_club(club, hello, device)._replace(opens=e.ClubNamed(club.name))


async def as_guest(store: Store, code: str | None, hello: c.Join, device: Device | None) -> Who:
    """`code` is that of the room's club. A club that has been deleted keeps nobody out."""
    club = await look_for_club(store, code, device.player if device else None) if code else None
    if club is None:
        return Who(_ids(device))
    if club.closed and hello.screen and not club.is_inside:
        return Who(kept_out=True)
    if club.closed:
        club.need_inside()
    return _in_club(club, hello, device)


async def is_members_only(store: Store, code: str | None) -> bool:
    club = await look_for_club(store, code, None) if code else None
    return club is not None and club.closed


def _in_club(club: Club, hello: c.Arrival, device: Device | None) -> Who:
    member = None if hello.screen else club.member
    return Who(_ids(device), member.id if member else None, member.name if member and club.closed else None)


def _ids(device: Device | None) -> tuple[str, ...]:
    return (device.player, *device.former) if device else ()
