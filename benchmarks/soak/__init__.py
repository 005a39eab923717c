"""A server that is killed again and again. docs/hosting.md has the result."""
