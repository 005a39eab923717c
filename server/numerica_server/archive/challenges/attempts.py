"""Each player's one attempt. Its row says which room is theirs, and that room writes its score."""

import time

from numerica_protocol.errors import Refusal
from numerica_server.archive.challenges.challenge import Challenge, find_challenge, select_challenges
from numerica_server.archive.clubs.club import find_club
from numerica_server.archive.clubs.in_rooms import enrol
from numerica_server.archive.long_codes import is_long_code, new_long_code
from numerica_server.archive.stored import FINISHED, StoredBoard, StoredRow, read, read_name, write
from numerica_server.limits import Limits
from numerica_server.room.names import checked_name
from numerica_server.store.base import Store
from numerica_server.store.sql import ATTEMPT_SCORES, rows_json, upsert


async def enter(store: Store, limits: Limits, challenge: Challenge, player: str, typed_name: str) -> str:
    """The code of the player's room, which may not exist yet. Raises a Refusal if they cannot play."""
    challenge = await with_played_round(store, challenge, player)
    if refusal := challenge.why_not_playable:
        raise refusal
    who = player
    if challenge.club:
        club = await find_club(store, challenge.club, player)
        if club.member:
            who, typed_name = club.member.id, club.member.name
        elif club.takes_anybody:
            who = await enrol(store, limits, club, checked_name(typed_name, limits), player) or player
            challenge = await find_challenge(store, challenge.code, player)  # That member may have an attempt.
        else:
            club.need_inside()
    if challenge.mine is None:
        challenge = await _add(
            store, challenge, who, player, typed_name if who != player else checked_name(typed_name, limits)
        )
    elif not (challenge.is_open or challenge.mine.boards):
        # They opened a daily on its day and never began. That room has closed with the day.
        await store.change(
            "UPDATE @attempts SET room = :new, opened = :now WHERE room = :room AND opened < :closes",
            {"new": new_long_code(), "now": time.time(), "room": challenge.mine.room, "closes": challenge.closes},
        )
        challenge = await find_challenge(store, challenge.code, player)
    assert challenge.mine
    return challenge.mine.room


async def challenge_of_room(store: Store, room: str, player: str | None) -> Challenge | None:
    """If that room is an attempt."""
    where = "challenges.code = (SELECT challenge FROM @attempts WHERE room = :room)"
    found = await select_challenges(store, player, where, {"room": room}) if is_long_code(room) else []
    return found[0] if found else None


async def with_played_round(store: Store, challenge: Challenge, player: str) -> Challenge:
    """Whoever played the round that a challenge was made from has heard its calls, so that board is their attempt."""
    source, mine = challenge.terms.source, challenge.mine
    if not (source and challenge.is_open) or (mine and mine.boards):
        return challenge
    played = await board_in_round(store, player, *source)
    if played is None:
        return challenge
    name, board = played
    if player == challenge.maker:
        # A solo round is played before any name is asked for.
        name = await _present_name(store, player) or name
    mine = (await _add(store, challenge, player, player, name)).mine
    assert mine
    row = (
        challenge.code,
        mine.entry,
        FINISHED,
        1,
        board.score,
        time.time(),
        None,
        write([board._replace(team=None, counted=True)]),
    )
    await store.change(
        upsert(store.dialect, ATTEMPT_SCORES, replace=False), {ATTEMPT_SCORES.name: rows_json([("", row)])}
    )
    return await find_challenge(store, challenge.code, player)


async def _present_name(store: Store, player: str) -> str:
    found = await store.select(
        "SELECT name FROM @devices WHERE player = :player ORDER BY added, id", {"player": player}
    )
    return read_name(found[0][0]) if found else ""


async def board_in_round(store: Store, player: str, result: str, number: int) -> tuple[str, StoredBoard] | None:
    """With the name under which it was played."""
    found = await store.select(
        """SELECT name, mine.data, boards.data FROM @result_rows AS mine
        JOIN @result_boards AS boards ON boards.result = mine.result AND boards.seat = mine.seat
        WHERE player = :player AND mine.result = :result AND round = :round""",
        {"player": player, "result": result, "round": number},
    )
    for name, row, board in found:
        if read(StoredRow, row).was_in(number):
            return read_name(name), read(StoredBoard, board)
    return None


async def _add(store: Store, challenge: Challenge, who: str, player: str, name: str) -> Challenge:
    """Another server may take the same entry number, or make this player's attempt, in the same moment."""
    values = {"challenge": challenge.code, "who": who, "player": player, "name": write(name), "now": time.time()}
    for _ in range(100):
        await store.change(
            """INSERT INTO @attempts
            SELECT code, (SELECT coalesce(max(entry), 0) + 1 FROM @attempts WHERE challenge = :challenge),
                :who, :player, :name, :room, :now
            FROM @challenges WHERE code = :challenge AND closes > 0 ON CONFLICT DO NOTHING""",
            values | {"room": new_long_code()},
        )
        challenge = await find_challenge(store, challenge.code, player)
        if challenge.mine:
            return challenge
        if refusal := challenge.why_not_playable:  # It is being deleted.
            raise refusal
    raise Refusal("unavailable", "Too many are opening this challenge in the same moment. Try again.")
