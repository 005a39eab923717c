"""What the store says to the database. Each is a transaction by itself."""

from numerica_server.store import purging
from numerica_server.store.sql import WITH_EVENTS, in_dialect, upsert

# The fence. The lock lasts to the commit, so the lease cannot be ended, nor its epoch changed, under a write.
LEASED = "SELECT id FROM numerica.nodes WHERE id = %(id)s AND expires > clock_timestamp()"
AS_NODE = f"WITH me AS ({LEASED} FOR KEY SHARE)"
AS_WRITER = f"WITH me AS ({LEASED} AND epoch = %(epoch)s FOR KEY SHARE)"

CREATE = f"""{AS_NODE},
    made AS (
        INSERT INTO numerica.rooms (code, holder) SELECT unnest(%(codes)b::text[]), id FROM me
        ON CONFLICT DO NOTHING RETURNING code)
    SELECT ARRAY (SELECT code FROM made) FROM me"""
# Rooms that a rival is taking are skipped, so two nodes that take over together cannot deadlock.
# A node of an older release takes none, since a newer one may have written what it cannot read.
HOLD = f"""{AS_NODE}
    UPDATE numerica.rooms SET holder = me.id, used = now() FROM me
    WHERE code = ANY (ARRAY (
        SELECT code FROM numerica.rooms WHERE code = ANY (%(codes)b::text[]) AND holder IS NULL AND gone = 0
        FOR UPDATE SKIP LOCKED))
        AND (SELECT version FROM numerica.format) <= %(format)s
    RETURNING code"""
# An entry that follows none gets no number, and fails. A standby that took over may lack the latest commits.
APPEND = f"""{AS_WRITER},
    held AS (
        SELECT entry.* FROM me, unnest(%(codes)b::text[], %(numbers)b::integer[], %(events)b::bytea[],
            %(in_play)b::boolean[]) AS entry (code, number, events, in_play)
        WHERE me.id = (SELECT holder FROM numerica.rooms WHERE code = entry.code)),
    marked AS (
        UPDATE numerica.rooms SET in_play = (SELECT in_play FROM held WHERE code = rooms.code), used = now()
        WHERE code = ANY (ARRAY (SELECT code FROM held WHERE in_play IS NOT NULL)))
    INSERT INTO numerica.journal
    SELECT code, CASE number WHEN 1 THEN 1
        ELSE (SELECT number + 1 FROM numerica.journal WHERE code = held.code AND number = held.number - 1) END, events
    FROM held RETURNING code"""
_ARCHIVE = "".join(
    f", to_{table.name} AS ({upsert('postgres', table, where='new.code IN (SELECT code FROM held)')})"
    for table in WITH_EVENTS
)
APPEND_AND_ARCHIVE = APPEND.replace(
    "INSERT INTO numerica.journal", f"{in_dialect('postgres', _ARCHIVE)} INSERT INTO numerica.journal"
)
RELEASE = f"""{AS_WRITER}
    UPDATE numerica.rooms SET holder = NULL, used = now() FROM me
    WHERE code = ANY (%(codes)b::text[]) AND holder = me.id"""
NEW_EPOCH = "UPDATE numerica.nodes SET epoch = greatest(epoch, %(epoch)s) WHERE id = %(id)s"
HOLDERS = """
    SELECT code, holder, gone > 0, host, port, key, certificate
    FROM numerica.rooms LEFT JOIN numerica.nodes ON id = holder
    WHERE code = ANY (%(codes)b::text[]) AND (gone = 0 OR in_play)"""
READ = """
    SELECT asked.code, after, last, events
    FROM unnest(%(codes)b::text[], %(after)b::integer[]) AS asked (code, after), LATERAL (
        SELECT max(number) AS last, array_agg(events ORDER BY number) AS events FROM (
            SELECT number, events FROM numerica.journal WHERE code = asked.code AND number > after
            ORDER BY number LIMIT %(most)s::integer) AS entries) AS page
    WHERE last IS NOT NULL"""


def mark_gone(*, unfinished: bool) -> str:
    return in_dialect(
        "postgres",
        f"""UPDATE @rooms SET gone = {purging.ERASING}, used = now() WHERE code = ANY (ARRAY (
            SELECT code FROM @rooms AS rooms WHERE holder IS NULL AND {purging.may_go(unfinished=unfinished)}
                AND used <= now() - make_interval(secs => least(:seconds, 1e10))
            LIMIT {purging.MARKED_AT_ONCE} FOR UPDATE SKIP LOCKED)) RETURNING 1""",
    )
