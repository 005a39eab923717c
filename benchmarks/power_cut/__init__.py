"""A server whose unsynced writes are dropped again and again. docs/hosting.md has the result."""
