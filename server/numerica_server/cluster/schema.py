"""Making or migrating the tables in PostgreSQL. The steps are in store/migrations.py."""

from numerica_server.cluster.database_connection import DatabaseConnection, DatabaseError
from numerica_server.cluster.database_url import DatabaseUrl, cannot_open
from numerica_server.store.migrations import check_version, steps

WAIT_SECONDS = 60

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
    migrations = "".join(
        STEP.format(version=version, statements="".join(f"{each};\n" for each in statements))
        for version, statements in enumerate(steps("postgres"))
    )
    try:
        await connection.run(MIGRATE.format(steps=migrations))
        [(version,)] = await connection.run("SELECT version FROM numerica.format")
        local_host = connection.local_host
    except DatabaseError as trouble:
        raise cannot_open(trouble.cause) from None
    finally:
        await connection.aclose()
    check_version("postgres", version, "The database")
    return local_host
