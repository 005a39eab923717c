"""Several nodes on one PostgreSQL. docs/scaling.md has the figures."""
