"""Players, and the results that outlast their rooms. Its tables are in the same database as the journal."""
