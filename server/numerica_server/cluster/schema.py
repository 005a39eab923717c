"""The tables, their version, and the way from each version to the next."""

from numerica_server.cluster.database_connection import DatabaseConnection, DatabaseError
from numerica_server.cluster.database_url import DatabaseUrl, cannot_open
from numerica_server.store.base import StoreError

WAIT_SECONDS = 60

MIGRATIONS: list[str] = [
    """
    CREATE TABLE numerica.nodes (
        id bigint PRIMARY KEY,
        epoch bigint NOT NULL DEFAULT 0,
        expires timestamptz NOT NULL,
        host text,
        port integer,
        key bytea,
        certificate bytea,
        -- This makes the epoch a key, so that changing it waits for the commits under way, and renewing does not.
        UNIQUE (id, epoch)
    );

    CREATE TABLE numerica.rooms (
        code text COLLATE "C" PRIMARY KEY,
        holder bigint REFERENCES numerica.nodes ON DELETE SET NULL,
        in_play boolean NOT NULL DEFAULT false,
        used timestamptz NOT NULL DEFAULT now()
    );
    CREATE INDEX rooms_held ON numerica.rooms (holder) WHERE holder IS NOT NULL;
    CREATE INDEX rooms_at_rest ON numerica.rooms (used) WHERE holder IS NULL AND NOT in_play;

    CREATE TABLE numerica.journal (
        code text COLLATE "C",
        number integer,
        -- UTF-8, whatever the database's encoding is.
        events bytea NOT NULL,
        PRIMARY KEY (code, number)
    );
    """,
    "-- Only the events differ: a server that reads up to 1 would misread a tally or a removal.",
]
"""Item N takes a database from version N to N + 1. Add to the end, and never change one that has been released.

Nodes of the release before go on running during a rolling upgrade, so a migration must leave their statements working.
"""

# One statement, so that a node which is stopped or cut off in the middle holds no lock. The lock's number is "NMRC".
MIGRATE = """
    DO $$ BEGIN
        PERFORM pg_advisory_xact_lock(1313690179);
        -- An administrator may have made the schema for a user who may not, and IF NOT EXISTS would still be refused.
        IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'numerica') THEN
            CREATE SCHEMA numerica;
        END IF;
        IF NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = 'numerica' AND tablename = 'format') THEN
            CREATE TABLE numerica.format AS SELECT 0 AS version;
        END IF;
        {steps}
    END $$"""
STEP = """
    IF (SELECT version FROM numerica.format) = {version} THEN
        {statements}
        UPDATE numerica.format SET version = version + 1;
    END IF;"""


async def prepare(database: DatabaseUrl) -> str | None:
    """Make or migrate the tables. Nodes that start together take turns, and the first does the work.

    Returns the address from which this machine reaches the database, or None for a Unix socket.
    """
    connection = DatabaseConnection(database, WAIT_SECONDS)
    steps = "".join(STEP.format(version=version, statements=each) for version, each in enumerate(MIGRATIONS))
    try:
        await connection.run(MIGRATE.format(steps=steps))
        [(version,)] = await connection.run("SELECT version FROM numerica.format")
        local_host = connection.local_host
    except DatabaseError as trouble:
        raise cannot_open(trouble.cause) from None
    finally:
        await connection.aclose()
    if version > len(MIGRATIONS):
        raise StoreError(
            f"The database has format {version}, and this Numerica reads up to {len(MIGRATIONS)}. "
            "It was left as it is: update Numerica."
        )
    return local_host
