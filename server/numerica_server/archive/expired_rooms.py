"""Taking a match that has expired off the lists of those that can be gone on with. Its tallied rounds stay."""

from numerica_server.archive.long_codes import new_long_code
from numerica_server.store.base import Store

AT_ONCE = 200


async def unlist_expired_rooms(store: Store) -> None:
    """It is safe to cut short and repeat."""
    for table, key in (("open_seats", "seat"), ("club_rooms", "club")):
        expired = f"SELECT DISTINCT room FROM @{table} JOIN @rooms AS rooms ON rooms.code = room WHERE gone > 0"
        some = f"SELECT {key} FROM @{table} WHERE room = :room LIMIT {AT_ONCE}"
        for (room,) in await store.select(expired, {}):
            delete = f"DELETE FROM @{table} WHERE room = :room AND {key} IN ({some}) RETURNING 1"
            while len(await store.change(delete, {"room": room})) == AT_ONCE:
                pass
    # A past day's order is public and its attempt is in no table, so that day may as well be begun again.
    unranked = """SELECT room, challenge, entry FROM @rooms AS rooms JOIN @attempts AS attempts ON room = rooms.code
        LEFT JOIN @attempt_scores AS scores USING (challenge, entry)
        WHERE gone > 0 AND in_play AND coalesce(ranked, 0) = 0"""
    for room, challenge, entry in await store.select(unranked, {}):
        values = {"room": room, "challenge": challenge, "entry": entry, "new": new_long_code()}
        await store.change(
            """DELETE FROM @attempt_scores WHERE challenge = :challenge AND entry = :entry
            AND EXISTS (SELECT 1 FROM @attempts WHERE room = :room)""",
            values,
        )
        await store.change("UPDATE @attempts SET room = :new WHERE room = :room", values)
